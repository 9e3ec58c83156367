/* A stack's region may reach past a member's edge, and the black out there must not tint it. */
#pragma once

#include "bridge/snapshot.h"

/* Fits each member's share of the colours, ramps and found inks to the pixels that it has. */
gboolean mdl_own_colors_fit(const MdlSnapshot *snapshot, MdlPartition *partition, GError **error);
