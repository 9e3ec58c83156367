#include "solver/survey.h"

#include "base/memory.h"
#include "base/rules.h"
#include "base/simd.h"
#include "solver/pieces.h"

#include <math.h>
#include <string.h>

/* The shares of lambda between which seeds merge within their tile. */
#define EARLY_FROM 0.016f
#define EARLY_TO 0.2f

/* Beyond this a tile counts as noise, whose edges would outweigh the picture. */
#define MOST_EDGES (MDL_PIECES_AREA / 4)

/* What one tile contributes. Its nodes count from 0, except in the seam. They wait in the graph's
 * own arrays, at a place with room for one per pixel, and `parent` holds their labels meanwhile. */
typedef struct {
    size_t place;
    uint32_t count;
    MdlEdge *edges, *seam; /* seam: across the tile's top and sides, to earlier pixels */
    uint32_t edge_count, seam_count;
} Part;

typedef struct {
    MdlSurvey *survey;
    const MdlField *field;
    gboolean seeds; /* `labels` holds links */
    uint32_t *labels;
    MdlMerging merging;
    Part *parts;
} Job;

static MdlTiling tiling_of(const MdlField *field)
{
    return (MdlTiling){field->width, field->height, MDL_PIECES_WIDTH, MDL_PIECES_HEIGHT, 0, 0};
}

MDL_INLINE void link_labels(const uint32_t *row, const uint32_t *above, int width,
                            uint8_t *restrict links)
{
    for (int x = 0; x < width; x++)
        links[x] = row[x] == above[x] ? MDL_LINK_NORTH : 0;
    for (int x = 1; x < width; x++)
        links[x] |= (row[x] == row[x - 1] ? MDL_LINK_WEST : 0) |
                    (row[x] == above[x - 1] ? MDL_LINK_NORTH_WEST : 0);
    for (int x = 0; x < width - 1; x++)
        links[x] |= row[x] == above[x + 1] ? MDL_LINK_NORTH_EAST : 0;
}

MDL_INLINE void link_tile(const Job *job, MdlRect tile, MdlPieces *pieces)
{
    size_t pitch = job->field->width;
    for (int y = 0; y < tile.height; y++) {
        const uint32_t *row = job->labels + (tile.y + y) * pitch + tile.x;
        uint8_t *restrict links = pieces->links + mdl_pieces_cell(0, y);
        if (job->seeds)
            for (int x = 0; x < tile.width; x++)
                links[x] = (uint8_t)row[x];
        else
            link_labels(row, row - (y ? pitch : 0), tile.width, links);
    }
}

static void *copy_of(const void *items, size_t count, size_t size)
{
    void *copy = g_try_malloc_n(MAX(count, 1), size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

/* Keeps the cheapest edges of a noisy tile. A missing edge only puts a merge off. */
static gboolean thin_edges(MdlGraph *graph, MdlMerging merging)
{
    if (graph->edge_count <= MOST_EDGES || isinf(merging.lambda))
        return TRUE;
    if (!mdl_graph_refresh(graph, merging))
        return FALSE;
    float dearest = 2 * merging.lambda;
    for (int round = 0; round < 8 && graph->edge_count > MOST_EDGES / 2; round++, dearest *= 0.7f) {
        size_t kept = 0;
        for (size_t i = 0; i < graph->edge_count; i++) {
            graph->edges[kept] = graph->edges[i];
            kept += graph->edges[i].lambda <= dearest;
        }
        graph->edge_count = kept;
    }
    return TRUE;
}

/* Makes the cheapest merges, which the tile's edge hardly sways; in noise, all of them. */
static gboolean merge_seeds(MdlGraph *graph, MdlMerging merging)
{
    MdlMerging early = {merging.lambda * EARLY_TO, merging.region_cost};
    return mdl_graph_refresh(graph, early) &&
           mdl_graph_merge(graph, early, merging.lambda * EARLY_FROM, 1) &&
           (graph->edge_count <= MOST_EDGES || mdl_graph_merge(graph, merging, early.lambda, 2));
}

/* `found` is the number of pieces before merging. */
MDL_INLINE void store_nodes(const Job *job, const Part *part, MdlRect tile, const MdlPieces *pieces,
                            uint32_t found)
{
    const MdlGraph *graph = &pieces->graph, *whole = &job->survey->graph;
    const uint32_t *map = graph->parent;
    size_t pitch = job->field->width, corner = tile.y * pitch + tile.x;
    memcpy(mdl_graph_node(whole, part->place), graph->nodes,
           sizeof(float) * graph->count * (graph->channels + 1));
    for (uint32_t piece = found; piece-- > 0;) {
        int cell = pieces->first_cell[piece] - mdl_pieces_cell(0, 0);
        size_t pixel = corner + cell / MDL_PIECES_PITCH * pitch + cell % MDL_PIECES_PITCH;
        job->survey->first[part->place + map[piece]] = (uint32_t)pixel;
        whole->parent[part->place + map[piece]] = job->labels[pixel];
    }
    for (int y = 0; y < tile.height; y++) {
        uint32_t *restrict labels = job->labels + corner + y * pitch;
        const uint16_t *ids = pieces->ids + mdl_pieces_cell(0, y);
        if (found == graph->count)
            for (int x = 0; x < tile.width; x++)
                labels[x] = ids[x];
        else
            for (int x = 0; x < tile.width; x++)
                labels[x] = map[ids[x]];
    }
}

MDL_VECTORIZED
static gboolean survey_tile(void *data, size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    MdlPieces *pieces = scratch;
    MdlGraph *graph = &pieces->graph;
    link_tile(job, tile, pieces);
    mdl_pieces_find(pieces, job->field, tile);
    uint32_t found = graph->count;
    if ((job->seeds && !merge_seeds(graph, job->merging)) || !thin_edges(graph, job->merging))
        return FALSE;
    mdl_graph_compact(graph);

    Part *part = &job->parts[index];
    part->place = 1 + (size_t)tile.y * job->field->width + (size_t)tile.x * tile.height;
    part->count = graph->count;
    part->edge_count = (uint32_t)graph->edge_count;
    part->edges = copy_of(graph->edges, graph->edge_count, sizeof(MdlEdge));
    store_nodes(job, part, tile, pieces, found);
    return part->edges != NULL;
}

/* Tallies the pair of (x, y) in tile `index` and a neighbour in another tile. Two pieces of one
 * label get a negative boundary, which marks them for joining. */
MDL_INLINE void tally_seam_pair(const Job *job, size_t index, int x, int y, int dx, int dy,
                                MdlEdgeTally *tally)
{
    const MdlField *field = job->field;
    if (x + dx < 0 || x + dx >= field->width || y + dy < 0)
        return;
    size_t pixel = (size_t)y * field->width + x, other = pixel + (ptrdiff_t)dy * field->width + dx;
    int toll = MIN(field->toll[pixel], field->toll[other]);
    if (!toll)
        return;
    size_t other_index =
        (unsigned)(y + dy) / MDL_PIECES_HEIGHT * mdl_tiling_columns(tiling_of(field)) +
        (unsigned)(x + dx) / MDL_PIECES_WIDTH;
    uint32_t a = job->labels[pixel], b = job->labels[other];
    float boundary = (dx && dy ? RULE_DIAGONAL : RULE_AXIAL) * MDL_WEIGHT_UNIT * (float)toll;
    const uint32_t *label = job->survey->graph.parent;
    gboolean joined = !job->seeds && label[job->parts[index].place + a] ==
                                         label[job->parts[other_index].place + b];
    const uint32_t *starts = job->survey->tile_starts;
    mdl_tally_add(tally, starts[index] + a, starts[other_index] + b, joined ? -1 : boundary);
}

static gboolean survey_seam(void *data, size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    MdlEdgeTally *tally = scratch;
    int right = tile.x + tile.width - 1;
    mdl_tally_reset(tally, 3 * (size_t)(tile.width + tile.height));
    tally_seam_pair(job, index, tile.x, tile.y, -1, 0, tally);
    for (int x = tile.x; x <= right; x++)
        for (int dx = -1; dx <= 1; dx++)
            tally_seam_pair(job, index, x, tile.y, dx, -1, tally);
    for (int y = tile.y + 1; y < tile.y + tile.height; y++) {
        tally_seam_pair(job, index, tile.x, y, -1, 0, tally);
        tally_seam_pair(job, index, tile.x, y, -1, -1, tally);
        tally_seam_pair(job, index, right, y, 1, -1, tally);
    }
    Part *part = &job->parts[index];
    part->seam_count = tally->count;
    part->seam = copy_of(tally->edges, tally->count, sizeof(MdlEdge));
    return part->seam != NULL;
}

static void clear_part(Part *part)
{
    g_clear_pointer(&part->edges, g_free);
    g_clear_pointer(&part->seam, g_free);
}

/* Moves the tiles' nodes and edges into the graph, joining pieces across the seams. */
static void gather_parts(const Job *job, size_t part_count)
{
    MdlSurvey *survey = job->survey;
    MdlGraph *graph = &survey->graph;
    size_t node_bytes = (graph->channels + 1) * sizeof(float);
    mdl_graph_reset(graph);
    memset(graph->nodes, 0, node_bytes);
    survey->first[0] = 0;
    for (size_t i = 0; i < part_count; i++) {
        const Part *part = &job->parts[i];
        uint32_t start = survey->tile_starts[i];
        memmove(mdl_graph_node(graph, start), mdl_graph_node(graph, part->place),
                part->count * node_bytes);
        memmove(survey->first + start, survey->first + part->place, part->count * sizeof(uint32_t));
        for (uint32_t node = start; node < start + part->count; node++)
            if (mdl_graph_node(graph, node)[graph->channels] == 0)
                graph->parent[node] = 0;
    }
    for (size_t i = 0; i < part_count; i++) {
        Part *part = &job->parts[i];
        uint32_t start = survey->tile_starts[i];
        for (const MdlEdge *edge = part->edges; edge < part->edges + part->edge_count; edge++)
            graph->edges[graph->edge_count++] =
                (MdlEdge){start + edge->a, start + edge->b, edge->boundary, 0};
        for (const MdlEdge *edge = part->seam; edge < part->seam + part->seam_count; edge++)
            if (edge->boundary < 0)
                mdl_graph_join(graph, edge->a, edge->b);
            else
                graph->edges[graph->edge_count++] = *edge;
        clear_part(part);
    }
}

static gboolean survey_parts(Job *job, size_t part_count, GError **error)
{
    MdlSurvey *survey = job->survey;
    MdlGraph *graph = &survey->graph;
    int channels = job->field->channels;
    MdlTiling tiling = tiling_of(job->field);
    /* Not mdl_alloc: only the pages in use are to cost anything, and huge ones would all be. */
    size_t room = job->field->pixels + 1;
    *graph = (MdlGraph){.channels = channels,
                        .count = 1,
                        .nodes = g_try_new(float, room *(channels + 1)),
                        .parent = g_try_new(uint32_t, room)};
    survey->first = g_try_new(uint32_t, room);
    if (!graph->nodes || !graph->parent || !survey->first)
        return mdl_out_of_memory(error);
    if (!mdl_tiles_run(tiling, survey_tile, job, mdl_pieces_size(channels), error))
        return FALSE;
    for (size_t i = 0; i < part_count; i++) {
        survey->tile_starts[i] = graph->count;
        graph->count += job->parts[i].count;
    }
    if (!mdl_tiles_run(tiling, survey_seam, job, sizeof(MdlEdgeTally), error))
        return FALSE;
    size_t edge_count = 0;
    for (size_t i = 0; i < part_count; i++)
        edge_count += job->parts[i].edge_count + job->parts[i].seam_count;
    graph->changed = MDL_NEW(uint8_t, graph->count, error);
    graph->edges = MDL_NEW(MdlEdge, edge_count, error);
    if (!graph->edges)
        return FALSE;
    gather_parts(job, part_count);
    return mdl_graph_refresh(graph, job->merging) || mdl_out_of_memory(error);
}

static gboolean run_survey(Job job, GError **error)
{
    size_t part_count = mdl_tiling_count(tiling_of(job.field));
    g_autofree Part *parts = job.parts = MDL_NEW(Part, part_count, error);
    job.survey->tile_starts = MDL_NEW(uint32_t, part_count, error);
    if (!job.survey->tile_starts)
        return FALSE;
    memset(parts, 0, part_count * sizeof *parts);
    gboolean done = survey_parts(&job, part_count, error);
    for (size_t i = 0; i < part_count; i++)
        clear_part(&parts[i]);
    return done;
}

gboolean mdl_survey_labels(MdlSurvey *survey, const MdlField *field, uint32_t *labels,
                           MdlMerging merging, GError **error)
{
    return run_survey((Job){survey, field, FALSE, labels, merging, NULL}, error);
}

gboolean mdl_survey_seeds(MdlSurvey *survey, const MdlField *field, uint32_t *links,
                          MdlMerging merging, GError **error)
{
    return run_survey((Job){survey, field, TRUE, links, merging, NULL}, error);
}

MDL_VECTORIZED
static gboolean relabel_tile(void *data, size_t index, MdlRect tile, G_GNUC_UNUSED void *scratch)
{
    const Job *job = data;
    const uint32_t *map = job->survey->graph.parent + job->survey->tile_starts[index];
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        uint32_t *restrict labels = job->labels + (size_t)y * job->field->width + tile.x;
        for (int x = 0; x < tile.width; x++)
            labels[x] = map[labels[x]];
    }
    return TRUE;
}

/* Replaces each region's first pixel by its rank among them, counting from 1. */
static gboolean rank_regions(uint32_t *first, uint32_t count, size_t pixels, GError **error)
{
    size_t words = pixels / 64 + 1;
    g_autofree uint64_t *taken = MDL_NEW(uint64_t, words, error);
    g_autofree uint32_t *before = MDL_NEW(uint32_t, words, error);
    if (!before)
        return FALSE;
    memset(taken, 0, words * sizeof *taken);
    for (uint32_t i = 0; i < count; i++)
        taken[first[i] / 64] |= UINT64_C(1) << first[i] % 64;
    uint32_t total = 0;
    for (size_t word = 0; word < words; word++) {
        before[word] = total;
        total += taken[word] ? __builtin_popcountll(taken[word]) : 0;
    }
    for (uint32_t i = 0; i < count; i++)
        first[i] = before[first[i] / 64] +
                   __builtin_popcountll(taken[first[i] / 64] << (63 - first[i] % 64));
    return TRUE;
}

static void sort_nodes(MdlGraph *graph, uint32_t *rank)
{
    for (uint32_t node = 0; node < graph->count; node++) {
        while (rank[node] != node) {
            uint32_t other = rank[node];
            float *here = mdl_graph_node(graph, node), *there = mdl_graph_node(graph, other);
            for (int c = 0; c <= graph->channels; c++) {
                float displaced = there[c];
                there[c] = here[c];
                here[c] = displaced;
            }
            rank[node] = rank[other];
            rank[other] = other;
        }
    }
}

gboolean mdl_survey_apply(MdlSurvey *survey, const MdlField *field, MdlRegions *regions,
                          GError **error)
{
    MdlGraph *graph = &survey->graph;
    uint32_t node_count = graph->count, *map = graph->parent, *rank = survey->first;
    graph->edge_count = 0;
    g_clear_pointer(&graph->edges, g_free);
    mdl_graph_compact(graph);
    for (uint32_t node = 1, seen = 0; node < node_count; node++) {
        uint32_t region = map[node];
        rank[region] = region > seen ? rank[node] : MIN(rank[region], rank[node]);
        seen = MAX(seen, region);
    }
    if (!rank_regions(rank + 1, graph->count - 1, field->pixels, error))
        return FALSE;
    for (uint32_t node = 0; node < node_count; node++)
        map[node] = rank[map[node]];
    sort_nodes(graph, rank);
    g_free(regions->colors);
    regions->count = graph->count - 1;
    regions->colors =
        g_renew(float, g_steal_pointer(&graph->nodes), (size_t)graph->count *(graph->channels + 1));
    Job job = {.survey = survey, .field = field, .labels = regions->labels};
    return mdl_tiles_run(tiling_of(field), relabel_tile, &job, 0, error);
}

void mdl_survey_clear(MdlSurvey *survey)
{
    g_free(survey->graph.nodes);
    g_free(survey->graph.parent);
    g_free(survey->graph.changed);
    g_free(survey->graph.edges);
    g_free(survey->first);
    g_free(survey->tile_starts);
    *survey = (MdlSurvey){0};
}
