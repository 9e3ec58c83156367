#include "backend/gl/card-regions.h"

#include "backend/gl/relaxer.h"

G_STATIC_ASSERT(SEED_SIDE == MDL_SEED_TILE);

/* The boundary cost rises from a share of lambda, so that cheap merges come first. */
#define FIRST_SEED_SHARE 0.03f
#define FIRST_REGION_SHARE 0.35f
#define ROUND_GROWTH 1.4f

/* The largest flat picture needs about half of MAX_ROUNDS. */
enum { MAX_ROUNDS = 96, ROUNDS_PER_LOOK = 2, EDGE_BYTES = 16 };

extern const char mdl_shader_pieces_comp[], mdl_shader_forest_comp[], mdl_shader_tally_comp[],
    mdl_shader_merge_comp[];
static const MdlGlShaders pieces_shader = {"pieces", .compute = mdl_shader_pieces_comp};
static const MdlGlShaders forest_shader = {"forest", .compute = mdl_shader_forest_comp};
static const MdlGlShaders tally_shader = {"tally", .compute = mdl_shader_tally_comp};
static const MdlGlShaders merge_shader = {"merge", .compute = mdl_shader_merge_comp};

static gboolean run_on_blocks(MdlWorkspace *work, int phase, GError **error)
{
    const MdlCardField *card = &work->card;
    size_t blocks =
        mdl_gl_groups(card->width, BLOCK_SIDE) * mdl_gl_groups(card->height, BLOCK_SIDE);
    return mdl_workspace_run(work, phase, blocks * GROUP_THREADS, card->channels + 1, error);
}

static gboolean find_pieces(MdlWorkspace *work, int phase, float tolerance, GError **error)
{
    if (!mdl_workspace_use(work, &pieces_shader, error))
        return FALSE;
    glUniform1f(UNIFORM_TOLERANCE, tolerance);
    return run_on_blocks(work, phase, error) && mdl_workspace_use(work, &forest_shader, error) &&
           (phase == PIECES_SEEDS || run_on_blocks(work, FOREST_SEAMS, error));
}

/* Needs the forest shader to be current. */
static gboolean rank_roots(MdlWorkspace *work, size_t members, GError **error)
{
    glUniform1i(UNIFORM_COUNT, (GLint)members);
    return mdl_workspace_run(work, FOREST_MARK, mdl_gl_groups(members, RANK_SPAN) * GROUP_THREADS,
                             RANK_SPAN / GROUP_THREADS, error) &&
           mdl_workspace_run(work, FOREST_SCAN, GROUP_THREADS, 1, error);
}

/* Regions count label 0 among them. */
static gboolean sum_regions(MdlWorkspace *work, size_t regions, GError **error)
{
    size_t color_bytes = mdl_workspace_color_bytes(work, regions);
    if (!mdl_gl_storage_reserve(work->gpu, &work->sums, 2 * color_bytes, error) ||
        !mdl_gl_storage_reserve(work->gpu, &work->colors, color_bytes, error) ||
        !mdl_gl_storage_reserve(work->gpu, &work->choices, regions * sizeof(uint32_t[2]), error))
        return FALSE;
    mdl_gl_storage_zero(&work->sums, 0, 2 * color_bytes);
    return mdl_workspace_use(work, &tally_shader, error) && run_on_blocks(work, TALLY_SUMS, error);
}

/* Lists the edges in card.spare, which has to grow if the first try finds too many. */
static gboolean list_edges(MdlWorkspace *work, GError **error)
{
    MdlGlBuffer *list = &work->card.spare;
    size_t bytes = EDGE_BYTES;
    do {
        if (!mdl_gl_storage_reserve(work->gpu, list, bytes, error))
            return FALSE;
        mdl_gl_storage_bind(BINDING_NEW_EDGES, list);
        mdl_gl_storage_zero(&work->ledger, COUNTER_EDGES * sizeof(uint32_t), sizeof(uint32_t));
        glUniform1i(UNIFORM_COUNT, (GLint)(list->capacity / EDGE_BYTES));
        if (!run_on_blocks(work, TALLY_EDGES, error) || !mdl_workspace_read_counters(work, error))
            return FALSE;
        bytes = MAX((size_t)work->counters[COUNTER_EDGES], 1) * EDGE_BYTES;
    } while (bytes > list->capacity);
    return mdl_gl_storage_reserve(work->gpu, &work->card.relaxed, bytes, error) &&
           mdl_gl_storage_reserve(work->gpu, &work->table, bytes / 2, error);
}

typedef struct {
    size_t regions;
    size_t edges; /* at most */
    int number;
    float lambda;
} Round;

/* The work for one edge. Its reads and atomic writes are scattered, which makes them dear. */
static int scattered_samples(const MdlWorkspace *work)
{
    return 4 * (work->card.channels + 1);
}

/* Brings the regions and edges up to date with the last joins, and finds each edge's price. */
static gboolean price_edges(MdlWorkspace *work, Round round, GError **error)
{
    const MdlGlBuffer *lists[] = {&work->card.spare, &work->card.relaxed};
    size_t threads = MAX(round.regions, round.edges);
    int samples = scattered_samples(work);
    glUniform1i(UNIFORM_ROUND, round.number);
    glUniform1f(UNIFORM_LAMBDA, round.lambda);
    glUniform1i(UNIFORM_TABLE_SIZE, (GLint)(2 * round.edges));
    mdl_gl_storage_bind(BINDING_EDGES, lists[round.number % 2]);
    mdl_gl_storage_bind(BINDING_NEW_EDGES, lists[1 - round.number % 2]);
    if (!mdl_workspace_run(work, MERGE_GATHER, threads, samples, error) ||
        !mdl_workspace_run(work, MERGE_FUSE, threads, samples, error) ||
        !mdl_workspace_run(work, MERGE_PRICE, round.edges, samples, error))
        return FALSE;
    mdl_gl_storage_bind(BINDING_EDGES, lists[1 - round.number % 2]);
    return TRUE;
}

static gboolean run_rounds(MdlWorkspace *work, Round round, MdlMerging merging, GError **error)
{
    if (!mdl_gl_program_use(work->gpu, &merge_shader, work->card.channels, error))
        return FALSE;
    mdl_gl_storage_bind(BINDING_CHOICES, &work->choices);
    mdl_gl_storage_bind(BINDING_TABLE, &work->table);
    glUniform1i(UNIFORM_COUNT, (GLint)round.regions);
    glUniform1f(UNIFORM_REGION_COST, merging.region_cost);
    while (price_edges(work, round, error)) {
        if (round.number % ROUNDS_PER_LOOK == ROUNDS_PER_LOOK - 1) {
            if (!mdl_workspace_read_counters(work, error))
                return FALSE;
            round.edges = work->counters[COUNTER_EDGES + 1 - round.number % 2];
            if (round.number >= MAX_ROUNDS ||
                (round.lambda >= merging.lambda && !work->counters[COUNTER_PENDING]))
                return TRUE;
        }
        if (!mdl_workspace_run(work, MERGE_CHOOSE, round.edges, 1, error) ||
            !mdl_workspace_run(work, MERGE_JOIN, round.edges, scattered_samples(work), error))
            return FALSE;
        round.lambda = MIN(round.lambda * ROUND_GROWTH, merging.lambda);
        round.number++;
    }
    return FALSE;
}

static gboolean renumber(MdlWorkspace *work, size_t regions, GError **error)
{
    return mdl_workspace_use(work, &forest_shader, error) && rank_roots(work, regions, error) &&
           mdl_workspace_run(work, FOREST_COLORS, regions, work->card.channels + 1, error) &&
           mdl_workspace_run(work, FOREST_RELABEL, work->card.pixels, 1, error);
}

static gboolean merge_pieces(MdlWorkspace *work, MdlMerging merging, float first_share,
                             GError **error)
{
    if (!rank_roots(work, work->card.pixels, error) || !mdl_workspace_read_counters(work, error))
        return FALSE;
    size_t regions = work->counters[COUNTER_ROOTS] + 1;
    if (!sum_regions(work, regions, error) || !list_edges(work, error))
        return FALSE;
    Round first = {regions, work->counters[COUNTER_EDGES], 0, merging.lambda * first_share};
    return run_rounds(work, first, merging, error) && renumber(work, regions, error);
}

gboolean mdl_card_regions_seed(MdlWorkspace *work, const MdlSeeding *seeding, MdlProgress progress,
                               GError **error)
{
    MdlCardField *card = &work->card;
    return mdl_gl_storage_reserve(work->gpu, &card->relaxed,
                                  card->pixels * card->channels * sizeof(float), error) &&
           mdl_gl_compute_relaxer.relax(work->gpu, card, seeding->sweeps, seeding->sweep_count,
                                        mdl_progress_part(progress, 0, 0.5), error) &&
           find_pieces(work, PIECES_SEEDS, seeding->tolerance, error) &&
           merge_pieces(work, (MdlMerging){seeding->lambda, 0}, FIRST_SEED_SHARE, error);
}

gboolean mdl_card_regions_merge(MdlWorkspace *work, MdlMerging merging, GError **error)
{
    return find_pieces(work, PIECES_LABELS, 0, error) &&
           merge_pieces(work, merging, FIRST_REGION_SHARE, error);
}
