#include "bridge/trap.h"

#include "base/simd.h"

#include <glib.h>
#include <math.h>

enum { FAR = 255, BAND = 512 };

MDL_INLINE uint8_t one_more(uint8_t gap)
{
    return (uint8_t)(gap + (gap < FAR));
}

MDL_VECTORIZED
static void measure_band(const int16_t *levels, size_t stride, int width, int height, int level,
                         uint8_t *gaps)
{
    for (int x = 0; x < width; x++)
        gaps[x] = levels[x] == level ? 0 : FAR;
    for (int y = 1; y < height; y++) {
        uint8_t *row = gaps + y * stride;
        const uint8_t *above = row - stride;
#pragma omp simd
        for (int x = 0; x < width; x++) {
            uint8_t gap = one_more(above[x]);
            row[x] = levels[y * stride + x] == level ? 0 : gap;
        }
    }
    for (int y = height - 2; y >= 0; y--) {
        uint8_t *row = gaps + y * stride;
#pragma omp simd
        for (int x = 0; x < width; x++)
            row[x] = MIN(row[x], one_more(row[stride + x]));
    }
}

void mdl_trap_measure(const int16_t *levels, int width, int height, int level, uint8_t *gaps)
{
#pragma omp parallel for
    for (int left = 0; left < width; left += BAND)
        measure_band(levels + left, width, MIN(BAND, width - left), height, level, gaps + left);
}

void mdl_trap_reach(const uint8_t *gaps, int width, int radius, uint8_t *reached)
{
    /* How many pixels of this row, from its own on, a disc covers to one side at each gap. */
    uint8_t spans[FAR + 1] = {0};
    for (int gap = 0; gap <= radius; gap++)
        spans[gap] = (uint8_t)(1 + sqrt(radius * radius - gap * gap));
    for (int x = 0, end = 0; x < width; x++) {
        end = MAX(end, x + spans[gaps[x]]);
        reached[x] = x < end;
    }
    for (int x = width - 1, end = width; x >= 0; x--) {
        end = MIN(end, x - spans[gaps[x]]);
        reached[x] |= x > end;
    }
}
