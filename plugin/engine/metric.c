#include "engine/metric.h"

#include "base/simd.h"
#include "engine/color.h"

#include <string.h>

MdlMetric mdl_metric_stored(const MdlSource *source)
{
    return (MdlMetric){.low = source->low, .span = source->high - source->low};
}

static void to_perceptual(const MdlPicture *picture, float *pixels, int count,
                          G_GNUC_UNUSED const void *data)
{
    float linear[3 * MDL_SPAN];
    mdl_color_to_linear(&picture->space, picture->channels, pixels, count, linear);
    mdl_color_to_perceptual(linear, count, picture->channels, pixels);
}

MdlMetric mdl_metric_perceptual(const MdlSource *source)
{
    if (source->picture->channels != 1 && source->picture->channels != 3)
        return mdl_metric_stored(source);
    /* Room for any gamut, and for light up to about 16 times white. */
    return (MdlMetric){.transform = to_perceptual, .low = -1, .span = 4};
}

typedef struct {
    const MdlMetric *metric;
    const MdlSource *source;
    MdlField *field;
} Job;

MDL_INLINE void store_planes(int channels, const Job *job, const float *restrict pixels,
                             size_t first, int count)
{
    float low = job->metric->low, scale = 65535 / job->metric->span;
    uint16_t *samples = job->field->samples + first;
    const uint8_t *weight = job->field->weight + first;
    size_t plane = job->field->pixels;
    for (int c = 0; c < channels; c++) {
#pragma omp simd
        for (int x = 0; x < count; x++) {
            /* Zero where nothing shows, so that a hidden colour cannot even sway rounding. */
            int shown = -(weight[x] != 0);
            float value = (pixels[x * channels + c] - low) * scale + 0.5f;
            samples[c * plane + x] = (uint16_t)((int)CLAMP(value, 0, 65535.0f) & shown);
        }
    }
}

/* Full detail divides the cost of a boundary by 16, evenly on a scale of ratios. */
MDL_INLINE void lower_tolls(const uint8_t *restrict detail, int count, uint8_t *restrict toll)
{
    for (int x = 0; x < count; x++) {
        float root = 1 - (float)detail[x] * (0.5f / 255);
        int lowered = (int)((float)toll[x] * root * root * root * root + 0.5f);
        toll[x] = (uint8_t)MAX(lowered, toll[x] != 0);
    }
}

MDL_VECTORIZED
static gboolean fill_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    const MdlPicture *picture = job->source->picture;
    MdlField *field = job->field;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        size_t first = (size_t)y * field->width + tile.x;
        mdl_source_read(job->source, first, tile.width, scratch, field->weight + first);
        if (job->metric->transform)
            job->metric->transform(picture, scratch, tile.width, job->metric->data);
        MDL_FOR_CHANNELS(field->channels, store_planes, job, scratch, first, tile.width);
        if (picture->coverage)
            memcpy(field->toll + first, picture->coverage + first, tile.width);
        else
            memset(field->toll + first, 255, tile.width);
        if (picture->detail)
            lower_tolls(picture->detail + first, tile.width, field->toll + first);
    }
    return TRUE;
}

MdlField *mdl_metric_field(const MdlMetric *metric, const MdlSource *source, GError **error)
{
    const MdlPicture *picture = source->picture;
    g_autoptr(MdlField) field =
        mdl_field_new(picture->width, picture->height, picture->channels, error);
    Job job = {metric, source, field};
    if (!field || !mdl_tiles_run(mdl_span_tiling(field->width, field->height), fill_tile, &job,
                                 sizeof(float) * MDL_SPAN * field->channels, error))
        return NULL;
    return g_steal_pointer(&field);
}
