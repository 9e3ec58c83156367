/* Lines and text on new layers, through Cairo. */
#pragma once

#include "base/progress.h"

#include <libgimp/gimp.h>

/* Draws in sRGB, from the layer's corner. It is called for each band of the layer, and need draw
 * only what lies between the rows `top` and `bottom`. */
typedef void (*MdlDrawFunc)(cairo_t *cairo, double top, double bottom, const void *data);

/* Fills a new layer that has alpha. */
gboolean mdl_drawing_write(GimpLayer *layer, MdlDrawFunc draw, const void *data,
                           MdlProgress progress, GError **error);
