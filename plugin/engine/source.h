/* A picture as the engine reads it: in short spans, with wild float values tamed. */
#pragma once

#include "base/picture.h"
#include "base/tiles.h"

/* The most pixels in one read. */
#define MDL_SPAN 256

typedef struct {
    const MdlPicture *picture;
    float low, high; /* 0 and 1, unless float samples lie outside them */
    float peak;      /* no sample that is read has a greater magnitude */
} MdlSource;

MdlSource mdl_source_open(const MdlPicture *picture);

/* Reads interleaved floats within low..high, and each pixel's coverage. A pixel with a NaN or an
 * infinity reads as black with the least coverage, so that its neighbours take it over. */
void mdl_source_read(const MdlSource *source, size_t first, int count, float *pixels,
                     uint8_t *coverage);

/* Splits a picture into tiles whose rows are spans. */
static inline MdlTiling mdl_span_tiling(int width, int height)
{
    return (MdlTiling){width, height, MDL_SPAN, 64, 0, 0};
}
