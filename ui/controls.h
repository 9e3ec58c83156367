/* The column of settings: the jobs, the main ones, and the rest in folds. Each is bound to the
 * config's property of its name. */
#pragma once

#include "base/params.h"

#include <libgimp/gimpui.h>

GtkWidget *mdl_controls_new(GObject *config, GimpImage *image, GtkWidget *jobs,
                            GtkWidget *swatches);

/* Hides the settings that have no effect beside these, and unfolds those that the job features. */
void mdl_controls_follow(GtkWidget *controls, const MdlParams *params, gboolean overlay);
