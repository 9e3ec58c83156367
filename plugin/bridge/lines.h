/* Boundaries drawn through Cairo. */
#pragma once

#include "outline/outlines.h"

#include <cairo.h>

typedef struct {
    const MdlOutlines *outlines;
    gboolean frame;
    double width;
} MdlLines;

/* Strokes in black what lies between the rows `top` and `bottom`; `data` is an MdlLines. */
void mdl_draw_lines(cairo_t *cairo, double top, double bottom, const void *data);
