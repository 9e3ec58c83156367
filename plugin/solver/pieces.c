#include "solver/pieces.h"

#include "base/picture.h"
#include "base/rules.h"
#include "base/simd.h"
#include "mincut/strand.h"
#include "solver/flags.h"

enum { WIDTH = MDL_PIECES_WIDTH, PITCH = MDL_PIECES_PITCH };

/* By the bit number of an MDL_LINK. */
static const int link_dx[4] = {-1, -1, 0, 1}, link_dy[4] = {0, -1, -1, -1};
static const float link_length[4] = {RULE_AXIAL, RULE_DIAGONAL, RULE_AXIAL, RULE_DIAGONAL};

size_t mdl_pieces_size(int channels)
{
    return sizeof(MdlPieces) +
           (sizeof(uint64_t) + sizeof(float)) * MDL_PIECES_AREA * (channels + 1);
}

void mdl_tally_reset(MdlEdgeTally *tally, size_t most_edges)
{
    unsigned bits =
        MIN(g_bit_storage(2 * most_edges), g_bit_storage(G_N_ELEMENTS(tally->slots) - 1));
    tally->count = 0;
    tally->shift = 32 - bits;
    memset(tally->slots, 0, sizeof *tally->slots << bits);
}

/* Numbers the runs of row y from `runs` on, and returns the new total. */
MDL_INLINE uint32_t number_runs(MdlPieces *pieces, int y, int width, uint32_t runs)
{
    int first = mdl_pieces_cell(0, y);
    uint8_t starts[WIDTH + 8];
    uint16_t list[WIDTH + 1];
    for (int x = 0; x < width; x++)
        starts[x] = ~pieces->links[first + x] & MDL_LINK_WEST;
    int count = mdl_flags_list(starts, width, 0, list);
    list[count] = (uint16_t)(8 * width);
    for (int i = 0; i < count; i++, runs++) {
        pieces->first_cell[runs] = (uint16_t)(first + list[i] / 8);
        pieces->parent[runs] = runs;
        /* What this writes past the run's end, the next run puts right. */
        for (int x = list[i] / 8; x < list[i + 1] / 8; x += MDL_STRAND)
            MDL_FOR_LANES (lane)
                pieces->ids[first + x + lane] = (uint16_t)runs;
    }
    return runs;
}

/* Unites the runs of row y with those above, passing over links that others imply. */
MDL_INLINE void unite_runs(MdlPieces *pieces, int y, int width)
{
    const uint8_t *links = pieces->links + mdl_pieces_cell(0, y);
    const uint16_t *ids = pieces->ids + mdl_pieces_cell(0, y);
    uint8_t needed[WIDTH + 8];
    uint16_t list[3 * WIDTH];
    for (int x = 0; x < width; x++) {
        uint8_t here = links[x], left = links[x - 1], above = links[x - PITCH];
        uint8_t west = here & MDL_LINK_WEST ? left & MDL_LINK_NORTH : 0;
        uint8_t north = above & MDL_LINK_WEST ? MDL_LINK_NORTH & ~west : MDL_LINK_NORTH;
        needed[x] = here & MDL_LINK_NORTH ? north : here & ~MDL_LINK_WEST;
    }
    int count = mdl_flags_list(needed, width, 0, list);
    for (int i = 0; i < count; i++) {
        int x = list[i] / 8;
        uint32_t a = mdl_forest_root(pieces->parent, ids[x]);
        uint32_t b = mdl_forest_root(pieces->parent, ids[x - PITCH + link_dx[list[i] % 8]]);
        pieces->parent[MAX(a, b)] = MIN(a, b);
    }
}

/* Turns `parent` into a map from runs to pieces, and returns the number of pieces. */
MDL_INLINE uint32_t number_pieces(MdlPieces *pieces, uint32_t runs)
{
    uint32_t *map = pieces->parent, count = 0;
    for (uint32_t run = 0; run < runs; run++) {
        gboolean first = map[run] == run;
        pieces->first_cell[count] = pieces->first_cell[run];
        map[run] = first ? count : map[map[run]];
        count += first;
    }
    return count;
}

/* Adds row y to the sums of its pieces, and renames its pixels from runs to pieces. Each pixel
 * overwrites its run's running total, so the loop has no branch. A row fits 32 bits. */
MDL_INLINE void sum_row(int channels, MdlPieces *pieces, const MdlField *field, size_t first, int y,
                        int width)
{
    uint16_t *ids = pieces->ids + mdl_pieces_cell(0, y);
    const uint16_t *samples = field->samples + first;
    const uint8_t *weight = field->weight + first;
    size_t plane = field->pixels;
    int stride = channels + 1, first_run = ids[0], runs = ids[width - 1] - first_run + 1;
    uint32_t totals[(WIDTH + 1) * (MDL_MAX_CHANNELS + 1)], total[MDL_MAX_CHANNELS + 1];
    memset(total, 0, stride * sizeof *total);
    memset(totals, 0, stride * sizeof *totals);
    /* Many planes at once would evict one another from the cache. */
    int together = channels <= 3 ? channels : 1;
    for (int c = 0; c < channels - together; c++) {
        uint32_t sum = 0;
        for (int x = 0; x < width; x++)
            totals[(size_t)(ids[x] - first_run + 1) * stride + c] = sum +=
                (uint32_t)weight[x] * samples[c * plane + x];
    }
    for (int x = 0; x < width; x++) {
        uint32_t *after = totals + (size_t)(ids[x] - first_run + 1) * stride;
        for (int c = channels - together; c < channels; c++)
            after[c] = total[c] += (uint32_t)weight[x] * samples[c * plane + x];
        after[channels] = total[channels] += weight[x];
        ids[x] = (uint16_t)pieces->parent[ids[x]];
    }
    for (int run = 0; run < runs; run++) {
        uint64_t *sums = pieces->sums + (size_t)pieces->parent[first_run + run] * stride;
        for (int c = 0; c < stride; c++)
            sums[c] += totals[(run + 1) * stride + c] - totals[run * stride + c];
    }
}

MDL_INLINE void tally_row(MdlPieces *pieces, const MdlField *field, size_t first, int y, int width)
{
    const uint16_t *ids = pieces->ids + mdl_pieces_cell(0, y);
    const uint8_t *toll = field->toll + first;
    uint8_t apart[WIDTH + 8] = {0}, within = y ? 0xff : MDL_LINK_WEST;
    uint16_t list[4 * WIDTH];
    for (int x = 0; x < width; x++)
        apart[x] = within & ((ids[x] != ids[x - 1] ? MDL_LINK_WEST : 0) |
                             (ids[x] != ids[x - PITCH - 1] ? MDL_LINK_NORTH_WEST : 0) |
                             (ids[x] != ids[x - PITCH] ? MDL_LINK_NORTH : 0) |
                             (ids[x] != ids[x - PITCH + 1] ? MDL_LINK_NORTH_EAST : 0));
    apart[0] &= ~(MDL_LINK_WEST | MDL_LINK_NORTH_WEST);
    apart[width - 1] &= ~MDL_LINK_NORTH_EAST;
    int count = mdl_flags_list(apart, width, 0, list);
    for (int i = 0; i < count; i++) {
        int x = list[i] / 8, link = list[i] % 8, other = x + link_dx[link];
        int pair_toll = MIN(toll[x], toll[other + link_dy[link] * field->width]);
        if (pair_toll)
            mdl_tally_add(&pieces->tally, ids[x], ids[other + link_dy[link] * PITCH],
                          link_length[link] * MDL_WEIGHT_UNIT * (float)pair_toll);
    }
}

MDL_INLINE void measure(int channels, MdlPieces *pieces, const MdlField *field, MdlRect tile,
                        uint32_t count)
{
    size_t stride = channels + 1;
    memset(pieces->sums, 0, count * stride * sizeof *pieces->sums);
    mdl_tally_reset(&pieces->tally, 4 * (size_t)count); /* 8-connected pieces: under 4 edges each */
    for (int y = 0; y < tile.height; y++) {
        size_t first = (size_t)(tile.y + y) * field->width + tile.x;
        sum_row(channels, pieces, field, first, y, tile.width);
        if (count > 1)
            tally_row(pieces, field, first, y, tile.width);
    }
    float *nodes = (float *)(pieces->sums + MDL_PIECES_AREA * stride);
    for (size_t i = 0; i < count * stride; i += stride) {
        const uint64_t *sums = pieces->sums + i;
        double scale = MDL_SAMPLE_UNIT / (double)MAX((int64_t)sums[channels], 1);
        for (int c = 0; c < channels; c++)
            nodes[i + c] = (float)((double)(int64_t)sums[c] * scale);
        nodes[i + channels] = (float)(int64_t)sums[channels] * MDL_WEIGHT_UNIT;
    }
    pieces->graph = (MdlGraph){channels,           count,           nodes,
                               pieces->parent,     pieces->changed, pieces->tally.edges,
                               pieces->tally.count};
}

MDL_VECTORIZED
void mdl_pieces_find(MdlPieces *pieces, const MdlField *field, MdlRect tile)
{
    uint32_t runs = 0;
    for (int y = 0; y < tile.height; y++) {
        runs = number_runs(pieces, y, tile.width, runs);
        if (y > 0)
            unite_runs(pieces, y, tile.width);
    }
    MDL_FOR_CHANNELS(field->channels, measure, pieces, field, tile, number_pieces(pieces, runs));
    mdl_graph_reset(&pieces->graph);
}
