/* GIMP's palettes as lists of inks, and back. */
#pragma once

#include "outline/fills.h"

#include <libgimp/gimp.h>

/* Puts the palette's colours, in its order, before the inks that `params` has. */
gboolean mdl_palette_read(GimpPalette *palette, MdlParams *params, GError **error);

/* Always a new palette: GIMP numbers its name if that is taken. */
GimpPalette *mdl_palette_save(const char *name, const MdlFills *fills, GError **error);
