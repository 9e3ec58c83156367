/* An entry for the name of a file to write, and a button to browse. Unlike GIMP's own, it takes
 * each keystroke, and an empty entry means no file. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *mdl_file_editor_new(GObject *config, const char *property);
GtkWidget *mdl_file_editor_entry(GtkWidget *editor);
