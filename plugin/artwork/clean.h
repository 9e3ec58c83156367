#pragma once

#include "inks/palette.h"

/* Finds whether artwork has nothing to restore: hard edges between exactly flat colours. */
gboolean mdl_artwork_is_clean(const MdlField *field, gboolean *clean, GError **error);

/* Labels the draft by its exact colours, which become the inks of the empty `palette`. If they
 * are too many for that, the draft gets tidy regions with free colours instead. */
gboolean mdl_artwork_keep(MdlDraft *draft, MdlPalette *palette, GError **error);
