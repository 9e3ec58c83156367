/* Boundary moves on the CPU. They keep the regions' colours, and may leave a region in pieces or
 * empty. */
#pragma once

#include "base/solver.h"

/* Moves single pixels to a neighbouring region until none gains by it. */
gboolean mdl_move_pixels(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error);

/* Lets each region in turn expand into the band around it, by a minimum cut. */
gboolean mdl_move_bands(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error);
