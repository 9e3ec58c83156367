/* Shows the whole picture, scaled to fit, above a line of status. */
#pragma once

#include "bridge/thumbnail.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(MdlPreview, mdl_preview, MDL, PREVIEW, GtkBox)

GtkWidget *mdl_preview_new(void);
void mdl_preview_set_picture(MdlPreview *preview, const MdlThumbnail *thumbnail);
void mdl_preview_set_status(MdlPreview *preview, const char *text, gboolean busy);
