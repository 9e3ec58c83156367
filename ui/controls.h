/* A widget for each argument, bound to the property of that name, in folding groups. */
#pragma once

#include "base/params.h"

#include <libgimp/gimpui.h>

GtkWidget *mdl_controls_new(GObject *config, GimpImage *image);

/* Hides the settings that do not affect `mode`. */
void mdl_controls_show_mode(GtkWidget *controls, MdlMode mode);
