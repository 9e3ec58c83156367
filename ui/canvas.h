/* The picture in the preview, which the pointer and the keys zoom, pan and split.
 *
 * Signals: "shown" (MdlScene *, GError *) when a scene has been drawn or could not be,
 * "zoomed" (double scale), and "picked" (const uint8_t sRGB[3], or NULL if the user gave up). */
#pragma once

#include "ui/scene.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(MdlCanvas, mdl_canvas, MDL, CANVAS, GtkDrawingArea)

/* Shows the source until it gets a scene. */
GtkWidget *mdl_canvas_new(const MdlSnapshot *source);
void mdl_canvas_set_scene(MdlCanvas *canvas, MdlScene *scene);

void mdl_canvas_zoom_in(MdlCanvas *canvas);
void mdl_canvas_zoom_out(MdlCanvas *canvas);
void mdl_canvas_zoom_to_fit(MdlCanvas *canvas);
void mdl_canvas_zoom_to_pixels(MdlCanvas *canvas);

/* Shows the source to the left of a line that can be dragged. */
void mdl_canvas_set_split(MdlCanvas *canvas, gboolean split);

/* Shows the source, until a click picks a colour from it. */
void mdl_canvas_set_picking(MdlCanvas *canvas, gboolean picking);
