/* The result: which region each pixel lies in, and what each region looks like. */
#pragma once

#include "base/params.h"
#include "base/picture.h"

/* The label of pixels with no coverage. */
#define MDL_OUTSIDE 0u

typedef struct {
    int width, height, channels;
    uint32_t *labels; /* 1..count in raster order of first pixel; regions are 8-connected */
    uint32_t count;
    float *colors;          /* label * channels, encoded as the picture is; MDL_OUTSIDE is black */
    MdlBackendKind backend; /* the one that did the work */
} MdlPartition;

void mdl_partition_free(MdlPartition *partition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlPartition, mdl_partition_free)
