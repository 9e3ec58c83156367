/* A region's ramp as SVG gradients.
 *
 * A gradient varies along one direction, but a ramp's channels each have their own. So the ramp is
 * split along its two principal directions, and the weaker gradient is laid translucently over the
 * stronger, with both steepened to make up for the mixing. That is exact unless a colour clips. */
#pragma once

#include "outline/outlines.h"

typedef struct {
    int count;              /* 0 for a flat region */
    double overlay_opacity; /* of the second */
} MdlGradients;

/* Appends up to `most` gradients, 1 or 2, with the ids "gLABEL-0" and "gLABEL-1". */
MdlGradients mdl_gradients_append(GString *svg, const MdlPicture *picture,
                                  const MdlPartition *partition, const MdlOutlines *outlines,
                                  uint32_t label, int most);
