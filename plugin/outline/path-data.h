/* Outlines as the text of an SVG path's `d` attribute. */
#pragma once

#include "outline/pen.h"

#include <glib.h>
#include <stdint.h>

typedef struct {
    GString *text;
    int64_t x, y, start_x, start_y; /* in hundredths of a pixel */
    char command;                   /* the last one written, or 0 */
} MdlPathData;

/* A pen that appends one path's data to `text`, in any locale. `path` holds its state. */
MdlPen mdl_path_data_pen(MdlPathData *path, GString *text);
