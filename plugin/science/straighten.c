#include "science/straighten.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "base/simd.h"
#include "engine/source.h"

#include <string.h>

enum { RADIUS = 2 };

/* A Gaussian of one pixel, scaled so that its products charge a straight boundary its length. */
static const float bell[] = {0.0917f, 0.411f, 0.678f, 0.411f, 0.0917f};
#define ALL_VOTES 2.38f

/* Over lambda. One pixel can only dent a boundary, which this measure of length charges little. */
#define STRAIGHTEN_FACTOR 5.0f

typedef struct {
    const MdlField *field;
    const MdlRegions *regions;
    float lambda;
    uint32_t *result;
} Job;

MDL_INLINE float misfit_of(int channels, const Job *job, int x, int y, uint32_t label)
{
    const MdlField *field = job->field;
    size_t pixel = (size_t)y * field->width + x;
    const float *ramps = job->regions->ramps;
    const float *color = job->regions->colors + (size_t)label * (channels + 1);
    float distance2 = 0;
    for (int c = 0; c < channels; c++) {
        float difference = field->samples[c * field->pixels + pixel] * MDL_SAMPLE_UNIT - color[c];
        if (ramps)
            difference -=
                mdl_ramp_offset(ramps + label * mdl_ramp_length(channels), c, (float)x, (float)y);
        distance2 += difference * difference;
    }
    return distance2 * field->weight[pixel] * MDL_WEIGHT_UNIT;
}

/* How much shorter the boundary gets if the pixel takes `label`. */
MDL_INLINE float length_saved(const Job *job, int x, int y, uint32_t label)
{
    const MdlField *field = job->field;
    const uint32_t *labels = job->regions->labels;
    size_t pixel = (size_t)y * field->width + x;
    float saved = bell[RADIUS] * bell[RADIUS] * field->toll[pixel]; /* undoes its own vote */
    for (int v = MAX(y - RADIUS, 0); v <= MIN(y + RADIUS, field->height - 1); v++) {
        for (int u = MAX(x - RADIUS, 0); u <= MIN(x + RADIUS, field->width - 1); u++) {
            size_t other = (size_t)v * field->width + u;
            int vote = (labels[other] == label) - (labels[other] == labels[pixel]);
            saved += bell[v - y + RADIUS] * bell[u - x + RADIUS] *
                     (float)(vote * MIN(field->toll[pixel], field->toll[other]));
        }
    }
    return saved * MDL_WEIGHT_UNIT;
}

MDL_INLINE void straighten_row(int channels, const Job *job, MdlRect tile, int y)
{
    int width = job->field->width;
    size_t first = (size_t)y * width;
    const uint32_t *row = job->regions->labels + first;
    const uint32_t *above = y > 0 ? row - width : row,
                   *below = y + 1 < job->field->height ? row + width : row;
    memcpy(job->result + first + tile.x, row + tile.x, tile.width * sizeof *row);
    for (int x = tile.x; x < tile.x + tile.width; x++) {
        uint32_t own = row[x],
                 offers[] = {above[x], below[x], row[MAX(x - 1, 0)], row[MIN(x + 1, width - 1)]};
        if (!((offers[0] ^ own) | (offers[1] ^ own) | (offers[2] ^ own) | (offers[3] ^ own)) ||
            !own)
            continue;
        float best = 0, misfit = misfit_of(channels, job, x, y, own);
        for (uint32_t i = 0, tried = own; i < G_N_ELEMENTS(offers); i++) {
            if (offers[i] == own || offers[i] == tried || !offers[i])
                continue;
            tried = offers[i];
            float rise = misfit_of(channels, job, x, y, tried) - misfit;
            if (rise < job->lambda * ALL_VOTES)
                rise -= job->lambda * length_saved(job, x, y, tried);
            if (rise < best) {
                best = rise;
                job->result[first + x] = tried;
            }
        }
    }
}

MDL_VECTORIZED
static gboolean straighten_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile,
                                G_GNUC_UNUSED void *scratch)
{
    const Job *job = data;
    for (int y = tile.y; y < tile.y + tile.height; y++)
        MDL_FOR_CHANNELS(job->field->channels, straighten_row, job, tile, y);
    return TRUE;
}

gboolean mdl_regions_straighten(const MdlField *field, MdlRegions *regions, float lambda,
                                GError **error)
{
    g_autofree uint32_t *result = MDL_NEW(uint32_t, field->pixels, error);
    Job job = {field, regions, lambda * STRAIGHTEN_FACTOR, result};
    if (!result || !mdl_tiles_run(mdl_span_tiling(field->width, field->height), straighten_tile,
                                  &job, 0, error))
        return FALSE;
    g_free(regions->labels);
    regions->labels = g_steal_pointer(&result);
    return TRUE;
}
