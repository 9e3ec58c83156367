/* A partition as SVG. */
#pragma once

#include "base/document.h"
#include "outline/fills.h"

typedef struct {
    const MdlPicture *picture;
    const MdlPartition *partition;
    const MdlOutlines *outlines;
    const MdlFills *fills;
    const MdlDocument *document;
    gboolean drop_background;
} MdlDrawing;

/* The regions, grouped by colour. Free the text with g_free. */
char *mdl_svg_regions(const MdlDrawing *drawing, MdlSvgStyle style, GError **error);

/* The paint-by-number sheet. Free the text with g_free. */
char *mdl_svg_sheet(const MdlDrawing *drawing, GError **error);
