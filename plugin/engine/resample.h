/* Between a field and a copy that is smaller by a whole factor. */
#pragma once

#include "base/solver.h"

/* Averages blocks. A boundary there stands for `factor` times its length and a pixel for
 * factor^2 pixels, so the same energy needs lambda / factor. */
MdlField *mdl_field_shrink(const MdlField *field, int factor, GError **error);

/* Replaces the labels of the shrunk field by labels for `field`, with rounded outlines. */
gboolean mdl_regions_enlarge(MdlRegions *regions, const MdlField *field, int factor,
                             GError **error);
