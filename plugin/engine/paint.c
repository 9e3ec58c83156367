#include "engine/paint.h"

#include "base/simd.h"

enum { SPAN = 256 };

MDL_INLINE void look_up(int channels, const float *colors, const uint32_t *labels, size_t count,
                        float *restrict pixels)
{
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < channels; c++)
            pixels[i * channels + c] = colors[(size_t)labels[i] * channels + c];
}

void mdl_paint_rows(const MdlPartition *partition, int top, int rows, MdlSampleType type,
                    void *samples)
{
    const uint32_t *labels = partition->labels + (size_t)top * partition->width;
    size_t total = (size_t)rows * partition->width, channels = partition->channels;
#pragma omp parallel for
    for (size_t first = 0; first < total; first += SPAN) {
        float pixels[SPAN * MDL_MAX_CHANNELS];
        size_t count = MIN(SPAN, total - first);
        MDL_FOR_CHANNELS(partition->channels, look_up, partition->colors, labels + first, count,
                         pixels);
        mdl_samples_from_floats(pixels, count * channels, type,
                                (char *)samples + first * channels * mdl_sample_size(type));
    }
}
