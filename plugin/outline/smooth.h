#pragma once

#include "outline/subpixel.h"

/* Moves all vertices and nodes to smooth sub-pixel positions, each boundary without regard to the
 * others, and flags corners and straight edges. */
gboolean mdl_smooth(MdlOutlines *outlines, const MdlEvidence *evidence, GError **error);
