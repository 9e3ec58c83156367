/* Editors for the arguments that are GIMP's objects. Unlike GIMP's own, they offer "None". */
#pragma once

#include <libgimp/gimpui.h>

GtkWidget *mdl_palette_editor_new(GObject *config, const char *property);

/* Offers the layers and channels of `image`. */
GtkWidget *mdl_drawable_editor_new(GObject *config, const char *property, GimpImage *image);
