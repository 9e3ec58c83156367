#include "pipeline/paint.h"

#include "base/ramp.h"
#include "base/simd.h"

enum { SPAN = 256 };

MDL_INLINE void look_up(int channels, const float *colors, const uint32_t *labels, size_t count,
                        float *restrict pixels)
{
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < channels; c++)
            pixels[i * channels + c] = colors[(size_t)labels[i] * channels + c];
}

MDL_INLINE void add_ramps(int channels, const MdlPartition *partition, size_t first, size_t count,
                          float *restrict pixels)
{
    int x = (int)(first % partition->width), y = (int)(first / partition->width);
    for (size_t i = 0; i < count; i++) {
        const float *ramp =
            partition->ramps + partition->labels[first + i] * mdl_ramp_length(channels);
        for (int c = 0; c < channels; c++)
            pixels[i * channels + c] += mdl_ramp_offset(ramp, c, (float)x, (float)y);
        if (++x == partition->width) {
            x = 0;
            y++;
        }
    }
}

void mdl_paint_label(const MdlPartition *partition, uint32_t label, size_t pixel, float *color)
{
    int channels = partition->channels;
    size_t x = pixel % partition->width, y = pixel / partition->width;
    look_up(channels, partition->colors, &label, 1, color);
    for (int c = 0; c < channels && partition->ramps; c++)
        color[c] += mdl_ramp_offset(partition->ramps + label * mdl_ramp_length(channels), c,
                                    (float)x, (float)y);
}

size_t mdl_paint_first_blend(const MdlPartition *partition, size_t pixel)
{
    size_t low = 0, high = partition->blend_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (partition->blends[middle].pixel < pixel)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void blend_edges(const MdlPartition *partition, size_t first, size_t count, float *pixels)
{
    size_t end = mdl_paint_first_blend(partition, first + count);
    for (size_t i = mdl_paint_first_blend(partition, first); i < end; i++) {
        MdlBlend blend = partition->blends[i];
        float own[MDL_MAX_CHANNELS], other[MDL_MAX_CHANNELS];
        mdl_paint_label(partition, partition->labels[blend.pixel], blend.pixel, own);
        mdl_paint_label(partition, blend.label, blend.pixel, other);
        for (int c = 0; c < partition->channels; c++)
            pixels[(blend.pixel - first) * partition->channels + c] +=
                blend.share * (other[c] - own[c]);
    }
}

void mdl_paint_rows(const MdlPartition *partition, int top, int rows, MdlSampleType type,
                    void *samples)
{
    size_t start = (size_t)top * partition->width, total = (size_t)rows * partition->width;
    int channels = partition->channels;
#pragma omp parallel for
    for (size_t done = 0; done < total; done += SPAN) {
        float pixels[SPAN * MDL_MAX_CHANNELS];
        size_t first = start + done, count = MIN(SPAN, total - done);
        MDL_FOR_CHANNELS(channels, look_up, partition->colors, partition->labels + first, count,
                         pixels);
        if (partition->ramps)
            MDL_FOR_CHANNELS(channels, add_ramps, partition, first, count, pixels);
        blend_edges(partition, first, count, pixels);
        mdl_samples_from_floats(pixels, count * channels, type,
                                (char *)samples + done * channels * mdl_sample_size(type));
    }
}
