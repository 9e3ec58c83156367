#pragma once

#include "artwork/window.h"

/* Adds the inks that only thin lines, small text or dots show: colours that explain what
 * `unexplained`, from mdl_artwork_unblend, says that the present inks do not. */
gboolean mdl_artwork_find_strokes(MdlArt *art, const MdlField *field, const float *unexplained,
                                  GError **error);

/* Gives the inks with few flat pixels the mean chroma of all that lie inside their shapes: the very
 * middle of a small shape is where chroma's ringing adds up. */
void mdl_artwork_average_small_inks(MdlArt *art, const MdlField *field, const uint32_t *labels);
