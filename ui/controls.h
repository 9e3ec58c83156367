/* A widget for each row of the parameter table, bound to the property of that name. */
#pragma once

#include "base/params.h"

#include <gtk/gtk.h>

GtkWidget *mdl_controls_new(GObject *config);

/* Hides the settings that do not affect `mode`. */
void mdl_controls_show_mode(GtkWidget *controls, MdlMode mode);
