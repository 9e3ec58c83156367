/* Finds a boundary's corners and straight edges. */
#pragma once

#include "outline/network.h"
#include "outline/polygon.h"

/* One boundary, while it is being shaped. */
typedef struct {
    MdlVertex *vertices;
    MdlPoint *points; /* where the vertices are */
    uint32_t last;    /* if the boundary is closed, this vertex repeats the first */
    gboolean closed;
    double slack; /* how far the points may be from the true edge, in pixels */
    MdlSide *sides;
    uint32_t side_count;
} MdlChain;

/* Flags and moves the corners where clean pixel-aligned edges meet. */
void mdl_corners_keep_crisp(MdlChain *chain);

/* Fits the sides, sharpens the corners between them, and flags and flattens straight edges. */
void mdl_corners_find(MdlChain *chain);

/* The line that a side follows near its start (0) or its end (1). */
MdlLine mdl_chain_end_line(const MdlChain *chain, const MdlSide *side, int end);
