#include "engine/extent.h"

#include "base/simd.h"

#include <math.h>
#include <string.h>

enum { GROUP = 16, LANES = GROUP * MDL_MAX_CHANNELS };

/* Bounds for each sample of a group of pixels, so that one loop serves any channel count. */
typedef struct {
    float low[LANES], high[LANES];
} Lanes;

MDL_VECTORIZED
static void widen_by_span(const MdlSource *source, size_t first, int count, Lanes *lanes)
{
    int channels = source->picture->channels, length = count * channels, faint = 0;
    float pixels[MDL_SPAN * MDL_MAX_CHANNELS];
    uint8_t coverage[MDL_SPAN];
    mdl_source_read(source, first, count, pixels, coverage);
    for (int x = 0; x < count; x++)
        faint |= coverage[x] <= 1;
    /* A NaN loses every comparison. Broken pixels have a coverage of 1, but so may sound ones. */
    for (int x = 0; faint && x < count; x++) {
        float *pixel = pixels + x * channels;
        if (coverage[x] == 1)
            mdl_picture_read(source->picture, first + x, 1, pixel);
        for (int c = 0; c < channels; c++)
            pixel[c] = coverage[x] && isfinite(pixel[c])
                           ? CLAMP(pixel[c], source->low, source->high)
                           : NAN;
    }
    for (int start = 0; start < length; start += GROUP * channels) {
        int end = MIN(GROUP * channels, length - start);
        for (int i = 0; i < end; i++) {
            lanes->low[i] = MIN(pixels[start + i], lanes->low[i]);
            lanes->high[i] = MAX(pixels[start + i], lanes->high[i]);
        }
    }
}

MdlExtent mdl_source_extent(const MdlSource *source)
{
    int channels = source->picture->channels;
    size_t pixels = (size_t)source->picture->width * source->picture->height;
    Lanes empty;
    for (int i = 0; i < LANES; i++) {
        empty.low[i] = INFINITY;
        empty.high[i] = -INFINITY;
    }
    MdlExtent extent;
    memcpy(extent.low, empty.low, sizeof extent.low);
    memcpy(extent.high, empty.high, sizeof extent.high);
#pragma omp parallel
    {
        Lanes lanes = empty;
#pragma omp for nowait
        for (size_t first = 0; first < pixels; first += MDL_SPAN)
            widen_by_span(source, first, (int)MIN(MDL_SPAN, pixels - first), &lanes);
#pragma omp critical
        for (int i = 0; i < GROUP * channels; i++) {
            extent.low[i % channels] = MIN(extent.low[i % channels], lanes.low[i]);
            extent.high[i % channels] = MAX(extent.high[i % channels], lanes.high[i]);
        }
    }
    for (int c = 0; c < channels; c++)
        if (extent.low[c] > extent.high[c])
            extent.low[c] = extent.high[c] = 0;
    return extent;
}
