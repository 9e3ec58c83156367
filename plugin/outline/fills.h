/* A partition's regions grouped by ink, or without inks by equal sRGB colour. */
#pragma once

#include "outline/outlines.h"

#define MDL_NO_FILL UINT32_MAX

typedef struct {
    char name[8];           /* sRGB, as "#rrggbb" */
    uint8_t rgb[3];         /* likewise */
    const float *color;     /* in the partition, so encoded as the picture is */
    const uint32_t *labels; /* its regions, in rising order */
    uint32_t label_count;   /* 0 for an unused ink */
    size_t area;            /* in pixels */
} MdlFill;

typedef struct {
    MdlFill *fills; /* fill i is ink i; without inks they are in order of first region */
    uint32_t count;
    uint32_t *fill_of;   /* per label; MDL_NO_FILL for MDL_OUTSIDE */
    uint32_t background; /* has most of the picture's border; MDL_NO_FILL if transparency has */
    uint32_t *labels;    /* what the fills' labels point into */
} MdlFills;

/* Only the picture's colour space is read. Of other than one or three channels, the first three
 * (or the first of two) stand for the colour. The partition must outlive the result. */
MdlFills *mdl_fills_new(const MdlPicture *picture, const MdlPartition *partition, GError **error);
void mdl_fills_free(MdlFills *fills);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlFills, mdl_fills_free)

/* The closed loops of all the fill's regions. */
void mdl_outlines_draw_fill(const MdlOutlines *outlines, const MdlFill *fill, const MdlPen *pen);

/* One colour of the picture in 8-bit sRGB. */
void mdl_color_to_srgb(const MdlPicture *picture, const float *color, uint8_t rgb[3]);
