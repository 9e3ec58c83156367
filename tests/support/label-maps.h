/* Partitions made without the solver, each with a picture that could be its source. */
#pragma once

#include "outline/svg.h"

typedef struct {
    MdlPicture *picture;
    MdlPartition *partition;
    MdlOutlines *outlines; /* these two are set by label_map_trace */
    MdlFills *fills;
} LabelMap;

/* The ink at a point, from 1 to 7, or 0 for transparency. */
typedef int (*InkFunc)(double x, double y, const void *data);

/* The labels are those at the pixels' centres; each pixel mixes `samples` squared points. */
LabelMap label_map_draw(int width, int height, int samples, InkFunc ink_at, const void *data);

/* Noise, cells or tangled stripes of up to `side` pixels a side. The picture may be misleading. */
LabelMap label_map_random(GRand *random, int side, gboolean transparency);

MdlDrawing label_map_trace(LabelMap *map, double tolerance);

/* SVG path data for a region's loops. Free it with g_free. */
char *label_map_region_data(const LabelMap *map, uint32_t label);

void label_map_clear(LabelMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LabelMap, label_map_clear)
