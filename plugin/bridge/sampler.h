/* Averages a member's pixels, or a view's, over a grid of square cells. */
#pragma once

#include "bridge/view.h"

typedef struct {
    double left, top; /* in the picture's pixels */
    double step;      /* the side of a cell, likewise */
    int width, height;
} MdlGrid;

/* Receives one row of cells, each its channels and then its alpha, on any thread. */
typedef void (*MdlCellsFunc)(int row, float *cells, void *data);

/* Reads `view`, or if that is NULL the member itself. Of each cell it reads at most `most_rows`
 * rows, which bounds the time on a large picture. */
gboolean mdl_sample_grid(const MdlMember *member, const MdlView *view, MdlGrid grid, int most_rows,
                         MdlCellsFunc take, void *data, GError **error);
