#pragma once

#include "inks/palette.h"

/* Hands the draft, whose labels are the `found` inks, over in the inks that `params` allows. The
 * shapes stay as they were restored, however unlike their colours the user's inks are. */
gboolean mdl_artwork_limit(MdlDraft *draft, const MdlPalette *found, const MdlParams *params,
                           GError **error);
