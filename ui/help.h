#pragma once

#include <gtk/gtk.h>

/* Opens a window on the jobs, the preview and every setting. It needs no file and no network. */
GtkWidget *mdl_help_button_new(void);
