#pragma once

#include "artwork/window.h"

/* Adds the inks that only thin lines, small text or dots show: colours that explain what
 * `unexplained`, from mdl_artwork_unblend, says that the present inks do not. */
gboolean mdl_artwork_find_strokes(MdlArt *art, const MdlField *field, const float *unexplained,
                                  GError **error);
