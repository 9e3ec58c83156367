#pragma once

#include "artwork/window.h"
#include "base/backend.h"

/* Sets the inks of areas that are wide enough to be flat inside. `flat_share` gets the share of
 * the picture that is flat and shows one of them. */
gboolean mdl_artwork_find_plateaus(MdlArt *art, const MdlField *field, MdlBackend *backend,
                                   float *flat_share, GError **error);
