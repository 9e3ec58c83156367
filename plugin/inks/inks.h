/* Limited colours: the user's own, or found by their cost in the energy. */
#pragma once

#include "base/partition.h"
#include "engine/draft.h"

/* Fails with MDL_ERROR_ARGUMENT if the ink list is malformed or does not suit the picture. */
gboolean mdl_inks_check(const MdlPicture *picture, const MdlParams *params, GError **error);

/* An MdlModeFunc, whose labels are inks. */
gboolean mdl_artwork_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error);

/* Turns the draft's regions into inks. */
gboolean mdl_inks_assign(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error);

/* Enforces the least area and width on a full-size draft of inks, and fills the partition's
 * labels, count, colours and inks. */
gboolean mdl_inks_finish(MdlDraft *draft, const MdlParams *params, MdlPartition *partition,
                         GError **error);

/* Dissolves the regions of a full-size draft that have no room for a disc `width` pixels across,
 * and leaves them connected and in raster order. */
gboolean mdl_regions_widen(MdlDraft *draft, int width, GError **error);
