#pragma once

#include "outline/network.h"

/* What the outlines are drawn from. */
typedef struct {
    const MdlPicture *picture;
    const MdlPartition *partition;
    const uint32_t *labels; /* the traced ones */
} MdlEvidence;

/* Moves each of the boundary's vertices across its pixel edge, to where the mix of colours on
 * either side puts the true edge, and flags the crisp ones. Returns from 0, if the positions are
 * known to a whole pixel only, to 1 for a clean anti-aliased edge. */
double mdl_subpixel_place(MdlOutlines *outlines, const MdlBoundary *boundary,
                          const MdlEvidence *evidence);
