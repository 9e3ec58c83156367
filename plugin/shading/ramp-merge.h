/* Merging where each region is flat or a ramp, whichever costs less. */
#pragma once

#include "base/solver.h"

typedef struct {
    MdlMerging merging;
    float ramp_cost;     /* charged once per ramp */
    gboolean keep_steps; /* a ramp may not replace a step that flat merging would keep */
} MdlRampCosts;

/* Merges while that lowers the energy. Needs labels only, and leaves connected regions, numbered in
 * raster order, with their means and ramps. */
gboolean mdl_ramps_merge(const MdlField *field, MdlRegions *regions, MdlRampCosts costs,
                         GError **error);
