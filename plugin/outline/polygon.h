/* A coarse polygon through a boundary's points, which shows its corners and straight edges. */
#pragma once

#include "outline/geometry.h"

#include <stdint.h>

typedef struct {
    MdlPoint center, direction;
} MdlLine;

typedef struct {
    uint32_t first, last; /* points */
    MdlLine line;
    double length;
    double bow;        /* how far the points bulge to the left, by a fitted parabola */
    gboolean sharp[2]; /* for the caller: it starts, or ends, at a corner */
    gboolean dropped;  /* for the caller: it only rounds a corner off */
} MdlSide;

static inline double mdl_line_offset(MdlLine line, MdlPoint point)
{
    return mdl_cross(line.direction, mdl_minus(point, line.center));
}

static inline MdlPoint mdl_line_nearest(MdlLine line, MdlPoint point)
{
    return mdl_along(line.center, line.direction,
                     mdl_dot(mdl_minus(point, line.center), line.direction));
}

/* The least-squares line, heading from `first` to `last`. Those two are left out if enough others
 * remain, since ends are often rounded. */
MdlLine mdl_line_fit(const MdlPoint *points, uint32_t first, uint32_t last);

/* Writes sides that cover the points from `first` to `last`, each within `slack` of its points,
 * and returns how many. */
uint32_t mdl_polygon_fit(const MdlPoint *points, uint32_t first, uint32_t last, double slack,
                         MdlSide *sides);
