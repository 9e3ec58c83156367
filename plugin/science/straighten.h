#pragma once

#include "base/solver.h"

/* Length on eight neighbours is the same for every staircase between two points, so noise alone
 * picks among them. This lets each boundary pixel choose again, once, with length measured over
 * 5 x 5 pixels. It keeps the regions' colours, and may leave a region in pieces or empty. */
gboolean mdl_regions_straighten(const MdlField *field, MdlRegions *regions, float lambda,
                                GError **error);
