#pragma once

#include "outline/network.h"

/* Fits all smoothed boundaries, each without regard to the others. Then, until nothing collides,
 * splits the pieces that do, and puts back the vertices of those that cannot be split. That ends,
 * since nothing collides at home. */
gboolean mdl_fit_untangled(MdlOutlines *outlines, MdlProgress progress, GError **error);
