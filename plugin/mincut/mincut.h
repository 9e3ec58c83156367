/* The minimum cut of a sparse set of nodes on a small 8-connected grid. */
#pragma once

#include <stdint.h>

#ifndef MDL_CUT_PITCH
#define MDL_CUT_PITCH 64
#endif
#define MDL_CUT_CELLS (MDL_CUT_PITCH * MDL_CUT_PITCH)

/* From a cell to its neighbours. Direction 7 - d is the reverse of d. */
static const int mdl_cut_step[8] = {
    -MDL_CUT_PITCH - 1, -MDL_CUT_PITCH, -MDL_CUT_PITCH + 1, -1, 1,
    MDL_CUT_PITCH - 1,  MDL_CUT_PITCH,  MDL_CUT_PITCH + 1,
};

typedef struct {
    /* The problem, for nodes only; solving consumes it. Both ends of an arc hold the same
     * capacity, at most 16383, and an arc to a cell that is no node has none. */
    int16_t capacity[MDL_CUT_CELLS][8];
    int32_t excess[MDL_CUT_CELLS]; /* from the source if positive, to the sink if negative */

    /* The answer: whether a node can still reach the sink, which is the same for every maximum
     * flow. */
    uint8_t sink_side[MDL_CUT_CELLS];

    /* Working state. It starts zeroed, and solving leaves it fit for the next problem. */
    uint8_t tree[MDL_CUT_CELLS], parent[MDL_CUT_CELLS], queued[MDL_CUT_CELLS];
    uint8_t open[2][MDL_CUT_CELLS];
    uint16_t depth[MDL_CUT_CELLS], active[MDL_CUT_CELLS], orphans[MDL_CUT_CELLS];
    uint32_t stamp[MDL_CUT_CELLS];
} MdlCut;

/* `nodes` are cell indices off the grid's rim. Returns the value of the maximum flow. */
int32_t mdl_cut_solve(MdlCut *cut, const uint16_t *nodes, int count);
