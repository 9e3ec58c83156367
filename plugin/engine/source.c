#include "engine/source.h"

#include "base/simd.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gboolean counts(const MdlPicture *picture, size_t pixel, float value)
{
    return isfinite(value) && (!picture->coverage || picture->coverage[pixel]);
}

/* Fields have 16 bits, so a few stray values must not stretch the range far past the bulk. */
static void ignore_strays(MdlSource *source)
{
    enum { PROBES = 4093, STRAYS_PER_THOUSAND = 2, HEADROOM = 32 };
    const MdlPicture *picture = source->picture;
    uint64_t total = (uint64_t)picture->width * picture->height * picture->channels;
    float values[PROBES];
    size_t count = 0;
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        uint64_t i = probe * 2654435761u % total;
        values[count] = ((const float *)picture->samples)[i];
        count += counts(picture, i / picture->channels, values[count]);
    }
    if (count == 0)
        return;
    qsort(values, count, sizeof *values, mdl_compare_floats);
    size_t strays = count * STRAYS_PER_THOUSAND / 1000;
    float low = MIN(values[strays], 0), high = MAX(values[count - 1 - strays], 1);
    source->low = MAX(source->low, low - HEADROOM * (high - low));
    source->high = MIN(source->high, high + HEADROOM * (high - low));
}

MdlSource mdl_source_open(const MdlPicture *picture)
{
    if (picture->type != MDL_SAMPLE_FLOAT)
        return (MdlSource){picture, 0, 1, 1};
    const float *samples = picture->samples;
    size_t pixels = (size_t)picture->width * picture->height;
    float low = 0, high = 0;
#pragma omp parallel for reduction(min : low) reduction(max : high)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        for (int c = 0; c < picture->channels; c++) {
            float value = samples[pixel * picture->channels + c];
            if ((value < low || value > high) && counts(picture, pixel, value)) {
                low = MIN(low, value);
                high = MAX(high, value);
            }
        }
    }
    /* Colour conversions leave white a hair above 1, which should not change the partition. The
     * outer limit keeps squares finite. */
    const float hair = 1e-5f, limit = 1e15f;
    MdlSource source = {picture, low > -hair ? 0 : MAX(low, -limit),
                        high < 1 + hair ? 1 : MIN(high, limit), 0};
    ignore_strays(&source);
    source.peak = CLAMP(MAX(high, -low), 1 / limit, MAX(source.high, -source.low));
    return source;
}

MDL_VECTORIZED
void mdl_source_read(const MdlSource *source, size_t first, int count, float *pixels,
                     uint8_t *coverage)
{
    const MdlPicture *picture = source->picture;
    mdl_picture_read(picture, first, count, pixels);
    if (picture->coverage)
        memcpy(coverage, picture->coverage + first, count);
    else
        memset(coverage, 255, count);
    if (picture->type != MDL_SAMPLE_FLOAT)
        return;
    int length = count * picture->channels, broken = 0;
    for (int i = 0; i < length; i++)
        broken |= !isfinite(pixels[i]);
    for (int i = 0; broken && i < length; i++) {
        if (!isfinite(pixels[i])) {
            size_t pixel = i / picture->channels;
            memset(pixels + pixel * picture->channels, 0, picture->channels * sizeof *pixels);
            coverage[pixel] = MIN(coverage[pixel], 1);
        }
    }
    float low = source->low, high = source->high;
    for (int i = 0; i < length; i++)
        pixels[i] = CLAMP(pixels[i], low, high);
}
