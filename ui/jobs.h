#pragma once

#include <libgimp/gimpui.h>

/* A button for each preset, above a line on the current one. `area` is what is partitioned. */
GtkWidget *mdl_jobs_new(GObject *config, GimpImage *image, GeglRectangle area);
