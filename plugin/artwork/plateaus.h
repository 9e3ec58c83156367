#pragma once

#include "artwork/window.h"
#include "base/backend.h"

/* Sets the inks of areas that are wide enough to be flat inside. Sets none if the picture is not
 * flat art. */
gboolean mdl_artwork_find_plateaus(MdlArt *art, const MdlField *field, MdlBackend *backend,
                                   GError **error);
