/* Draws the visible part of a picture at the screen's resolution. Any thread may do so. */
#pragma once

#include "ui/scene.h"

#include <cairo.h>

/* In the screen's own pixels. */
typedef struct {
    int width, height;
    double x, y;       /* of the picture's corner; whole numbers */
    double scale;      /* per pixel of the picture */
    int density;       /* per pixel of the window: 2 on a fine screen */
    const Babl *space; /* the monitor's, or NULL for sRGB */
} MdlViewport;

gboolean mdl_viewport_equal(const MdlViewport *a, const MdlViewport *b);

/* Where the whole picture lies. */
cairo_rectangle_t mdl_viewport_place(const MdlViewport *viewport, const MdlSnapshot *source);

/* A surface of the viewport's size with the scene, or if that is NULL the source. Of a stack it
 * shows the first member. */
cairo_surface_t *mdl_frame_draw(const MdlViewport *viewport, const MdlSnapshot *source,
                                const MdlScene *scene, GError **error);
