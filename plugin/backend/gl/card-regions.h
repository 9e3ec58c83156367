/* Finds regions on the card and merges them. Both calls leave them connected, numbered in raster
 * order, and coloured with their means. */
#pragma once

#include "backend/gl/workspace.h"
#include "base/solver.h"

gboolean mdl_card_regions_seed(MdlWorkspace *work, const MdlSeeding *seeding, MdlProgress progress,
                               GError **error);

gboolean mdl_card_regions_merge(MdlWorkspace *work, MdlMerging merging, GError **error);
