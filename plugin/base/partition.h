/* The result: which region each pixel lies in, and what each region looks like. */
#pragma once

#include "base/params.h"
#include "base/picture.h"

/* The label of pixels with no coverage. */
#define MDL_OUTSIDE 0u

/* A pixel on a smoothed edge, `share` of which has another region's colour. */
typedef struct {
    uint32_t pixel, label;
    float share;
} MdlBlend;

typedef struct {
    int width, height, channels;
    uint32_t *labels; /* 1..count in raster order of first pixel; regions are 8-connected */
    uint32_t count;
    float *colors; /* label * channels, encoded as the picture is; MDL_OUTSIDE is black */
    float *ramps;  /* NULL, or how the colours vary: see ramp.h */

    int ink_count;   /* 0 unless the colours are limited; given inks count even if unused */
    float *inks;     /* ink * channels, encoded as the picture is */
    uint8_t *ink_of; /* per label */

    MdlBlend *blends; /* for anti-aliasing, in order of pixel; a pixel may have several */
    size_t blend_count;

    double noise,
        bits; /* `denoise` only: the noise's standard deviation, and the description's length */
    MdlBackendKind backend; /* the one that did the work */
} MdlPartition;

void mdl_partition_free(MdlPartition *partition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlPartition, mdl_partition_free)
