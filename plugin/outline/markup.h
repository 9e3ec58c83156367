/* What every SVG file needs. Nothing here depends on the locale. */
#pragma once

#include "base/document.h"

#include <glib.h>

/* Starts a file whose view box is `width` by `height` pixels of the document. */
GString *mdl_markup_begin(const MdlDocument *document, int width, int height);

/* Appends ` name="value"`, with up to four decimals. */
void mdl_markup_number(GString *svg, const char *name, double value);

/* Ends the file and returns its text. */
char *mdl_markup_end(GString *svg);
