/* A linear colour ramp over a region. Its floats are a centre in pixel indices, where the region
 * has its plain colour, and then each channel's change per pixel along x and along y. A flat
 * region's slopes are 0. */
#pragma once

#include <stddef.h>

enum { MDL_RAMP_X, MDL_RAMP_Y, MDL_RAMP_SLOPES };

static inline size_t mdl_ramp_length(int channels)
{
    return MDL_RAMP_SLOPES + 2 * (size_t)channels;
}

/* What to add to the region's colour in `channel` at pixel (x, y). */
static inline float mdl_ramp_offset(const float *ramp, int channel, float x, float y)
{
    const float *slope = ramp + MDL_RAMP_SLOPES + 2 * (size_t)channel;
    return slope[0] * (x - ramp[MDL_RAMP_X]) + slope[1] * (y - ramp[MDL_RAMP_Y]);
}
