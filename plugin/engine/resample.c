#include "engine/resample.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "base/simd.h"
#include "base/tiles.h"

#include <string.h>

/* In small pixels. */
enum { TILE_WIDTH = 64, TILE_HEIGHT = 16 };

typedef struct {
    const MdlField *field;
    int factor;
    MdlField *small;
    const uint32_t *small_labels;
    uint32_t *labels;
} Job;

static MdlTiling small_tiling(const MdlField *field, int factor)
{
    return (MdlTiling){(field->width + factor - 1) / factor,
                       (field->height + factor - 1) / factor,
                       TILE_WIDTH,
                       TILE_HEIGHT,
                       0,
                       0};
}

/* The pixels of the large field under a rectangle of the small one. */
static MdlRect enlarged(const Job *job, MdlRect small)
{
    int x = small.x * job->factor, y = small.y * job->factor;
    return (MdlRect){x, y, MIN(small.width * job->factor, job->field->width - x),
                     MIN(small.height * job->factor, job->field->height - y)};
}

/* Sums bytes times samples, or bytes alone, over each block of one row of blocks. */
MDL_INLINE void sum_blocks(const Job *job, MdlRect area, const uint8_t *bytes,
                           const uint16_t *samples, uint32_t *restrict columns, uint64_t *sums)
{
    memset(columns, 0, area.width * sizeof *columns);
    for (int y = area.y; y < area.y + area.height; y++) {
        size_t first = (size_t)y * job->field->width + area.x;
        for (int x = 0; x < area.width; x++)
            columns[x] += (uint32_t)bytes[first + x] * (samples ? samples[first + x] : 1);
    }
    for (int x = 0; x < area.width; sums++) {
        *sums = 0;
        for (int end = MIN(x + job->factor, area.width); x < end; x++)
            *sums += columns[x];
    }
}

MDL_VECTORIZED
static gboolean shrink_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    const MdlField *field = job->field;
    MdlField *small = job->small;
    uint64_t weights[TILE_WIDTH] = {0}, sums[TILE_WIDTH] = {0};
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        MdlRect area = enlarged(job, (MdlRect){tile.x, y, tile.width, 1});
        size_t first = (size_t)y * small->width + tile.x;
        sum_blocks(job, area, field->weight, NULL, scratch, weights);
        sum_blocks(job, area, field->toll, NULL, scratch, sums);
        for (int x = 0; x < tile.width; x++) {
            /* Rounded up, so that whatever shows is in a block that shows. */
            uint32_t block = area.height * MIN(job->factor, area.width - x * job->factor);
            small->weight[first + x] = (uint8_t)(((uint32_t)weights[x] + block - 1) / block);
            small->toll[first + x] = (uint8_t)(((uint32_t)sums[x] + block - 1) / block);
        }
        for (int c = 0; c < field->channels; c++) {
            sum_blocks(job, area, field->weight, field->samples + c * field->pixels, scratch, sums);
            for (int x = 0; x < tile.width; x++)
                small->samples[c * small->pixels + first + x] =
                    (uint16_t)((sums[x] + weights[x] / 2) / MAX(weights[x], 1));
        }
    }
    return TRUE;
}

MdlField *mdl_field_shrink(const MdlField *field, int factor, GError **error)
{
    g_assert(factor <= 256); /* a column's sum fits 32 bits */
    MdlTiling tiling = small_tiling(field, factor);
    g_autoptr(MdlField) small = mdl_field_new(tiling.width, tiling.height, field->channels, error);
    Job job = {.field = field, .factor = factor, .small = small};
    if (!small ||
        !mdl_tiles_run(tiling, shrink_tile, &job, sizeof(uint32_t) * TILE_WIDTH * factor, error))
        return NULL;
    return g_steal_pointer(&small);
}

/* The quadratic B-spline's weights for the three nearest small pixels. */
static void spline_weights(int offset, int factor, float *weights)
{
    float t = ((float)offset + 0.5f) / (float)factor;
    weights[0] = 0.5f * (1 - t) * (1 - t);
    weights[2] = 0.5f * t * t;
    weights[1] = 1 - weights[0] - weights[2];
}

/* Gives each pixel of a block the label with the most weight among the nine around the block. */
static void vote_block(const Job *job, MdlRect block, const uint32_t *around)
{
    int first_alike[9];
    for (int i = 0; i < 9; i++)
        for (first_alike[i] = 0; around[first_alike[i]] != around[i];)
            first_alike[i]++;
    for (int y = 0; y < block.height; y++) {
        float down[3], across[3], votes[9][3] = {{0}};
        spline_weights(y, job->factor, down);
        for (int i = 0; i < 9; i++)
            votes[first_alike[i]][i % 3] += around[i] ? down[i / 3] : 0;
        uint32_t *labels = job->labels + (size_t)(block.y + y) * job->field->width + block.x;
        for (int x = 0; x < block.width; x++) {
            spline_weights(x, job->factor, across);
            float most = 0;
            for (int i = 0; i < 9; i++) {
                float vote =
                    votes[i][0] * across[0] + votes[i][1] * across[1] + votes[i][2] * across[2];
                labels[x] = vote > most ? around[i] : labels[x];
                most = MAX(most, vote);
            }
        }
    }
}

MDL_INLINE void enlarge_row(const Job *job, MdlRect row)
{
    MdlTiling small = small_tiling(job->field, job->factor);
    MdlRect area = enlarged(job, row);
    size_t pitch = job->field->width;
    uint32_t *labels = job->labels + area.y * pitch + area.x;
    const uint32_t *source = job->small_labels + (size_t)row.y * small.width + row.x;
    for (int x = 0; x < area.width; source++)
        for (int end = MIN(x + job->factor, area.width); x < end; x++)
            labels[x] = *source;
    for (int y = 1; y < area.height; y++)
        memcpy(labels + y * pitch, labels, area.width * sizeof *labels);

    for (int x = row.x; x < row.x + row.width; x++) {
        uint32_t around[9], mixed = 0;
        for (int i = 0; i < 9; i++) {
            around[i] = job->small_labels[(size_t)CLAMP(row.y + i / 3 - 1, 0, small.height - 1) *
                                              small.width +
                                          CLAMP(x + i % 3 - 1, 0, small.width - 1)];
            mixed |= around[i] ^ around[0];
        }
        if (mixed)
            vote_block(job, enlarged(job, (MdlRect){x, row.y, 1, 1}), around);
    }
    const uint8_t *weight = job->field->weight + area.y * pitch + area.x;
    for (int y = 0; y < area.height; y++, labels += pitch, weight += pitch)
        for (int x = 0; x < area.width; x++)
            labels[x] = weight[x] ? labels[x] : 0;
}

MDL_VECTORIZED
static gboolean enlarge_tile(void *job, G_GNUC_UNUSED size_t index, MdlRect tile,
                             G_GNUC_UNUSED void *scratch)
{
    for (int y = tile.y; y < tile.y + tile.height; y++)
        enlarge_row(job, (MdlRect){tile.x, y, tile.width, 1});
    return TRUE;
}

gboolean mdl_regions_enlarge(MdlRegions *regions, const MdlField *field, int factor, GError **error)
{
    size_t stride = mdl_ramp_length(field->channels);
    for (size_t i = 0; regions->ramps && i < (regions->count + 1) * stride; i++) {
        float *value = &regions->ramps[i], scale = (float)factor;
        *value = i % stride < MDL_RAMP_SLOPES ? (*value + 0.5f) * scale - 0.5f : *value / scale;
    }
    g_autofree uint32_t *small_labels = regions->labels;
    regions->labels = MDL_NEW(uint32_t, field->pixels, error);
    Job job = {field, factor, NULL, small_labels, regions->labels};
    return regions->labels &&
           mdl_tiles_run(small_tiling(field, factor), enlarge_tile, &job, 0, error);
}
