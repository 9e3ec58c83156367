#pragma once

#include "outline/network.h"

/* Marks as hit the pieces that cross or touch another, or that passed over another's knot on their
 * way from home. Pairs of which neither is fresh are taken to be sound. */
gboolean mdl_collisions_mark(MdlOutlines *outlines, GError **error);
