/* The inks as swatches. Pinning, changing and picking edit the `inks` and `colors` settings. */
#pragma once

#include "ui/canvas.h"

G_DECLARE_FINAL_TYPE(MdlSwatches, mdl_swatches, MDL, SWATCHES, GtkBox)

/* Colours are picked from `canvas`. */
GtkWidget *mdl_swatches_new(GObject *config, MdlCanvas *canvas);

/* The given inks come first, and then those that the result found. */
void mdl_swatches_set_given(MdlSwatches *swatches, const MdlParams *params);
void mdl_swatches_set_found(MdlSwatches *swatches, const MdlInkList *found);
