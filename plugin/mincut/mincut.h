/* The minimum cut of a small 8-connected grid. */
#pragma once

#include "mincut/strand.h"

#include <stdbool.h>

#define MDL_CUT_PITCH 64
#define MDL_CUT_CELLS (MDL_CUT_PITCH * MDL_CUT_PITCH)
#define MDL_STRANDS (MDL_CUT_CELLS / MDL_STRAND)

/* Planes have a margin, so that they do not all compete for the same cache sets. */
#define MDL_CUT_PLANE (MDL_CUT_CELLS + 96)

#define MDL_FOR_DIRECTIONS(d) _Pragma("GCC unroll 8") for (int(d) = 0; (d) < 8; (d)++)

/* From a cell to its neighbours. Direction 7 - d is the reverse of d. */
static const int mdl_cut_step[8] = {
    -MDL_CUT_PITCH - 1, -MDL_CUT_PITCH, -MDL_CUT_PITCH + 1, -1, 1,
    MDL_CUT_PITCH - 1,  MDL_CUT_PITCH,  MDL_CUT_PITCH + 1,
};

/* The height of a cell that cannot reach the sink. */
#define MDL_CUT_OFF 0x3fff

/* Only the listed strands are read. Within them, a cell that is no node has no excess and no
 * capacity, and no node has capacity towards it. A cell's excess and its capacities must add up to
 * less than 32768. */
typedef struct {
    int16_t margin[96];
    int16_t excess[MDL_CUT_PLANE]; /* from the source if positive, to the sink if negative */
    int16_t capacity[8][MDL_CUT_PLANE];
    int16_t height[MDL_CUT_PLANE];
    uint16_t strands[MDL_STRANDS]; /* their first cells; not in the first or last row */
    int strand_count;
} MdlCut;

/* Reorders the strands, and sends as much excess to the sink as will go. Returns false if that was
 * all of it, so that leaving the source on its own is a minimum cut. Otherwise the heights are as
 * below. */
bool mdl_cut_solve(MdlCut *cut);

/* Sets each height to the distance from the sink, or to MDL_CUT_OFF. After solving, the cells
 * that are cut off are the same for every maximum flow, and are a minimum cut's source side. */
void mdl_cut_measure_heights(MdlCut *cut);
