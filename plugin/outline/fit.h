/* Lines and cubics through a boundary's vertices. No cubic has a loop. */
#pragma once

#include "outline/network.h"

/* Fits all of a smoothed boundary. */
void mdl_fit_boundary(const MdlOutlines *outlines, MdlBoundary *boundary);

/* Fits the piece from `knot` anew, as at least two pieces if `split` is set. */
void mdl_fit_again(const MdlOutlines *outlines, const MdlBoundary *boundary, MdlVertex *knot,
                   gboolean split);
