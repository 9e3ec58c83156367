/* Points, lines and cubic curves. */
#pragma once

#include "outline/pen.h"

#include <glib.h>
#include <math.h>

static inline MdlPoint mdl_plus(MdlPoint a, MdlPoint b)
{
    return (MdlPoint){a.x + b.x, a.y + b.y};
}

static inline MdlPoint mdl_minus(MdlPoint a, MdlPoint b)
{
    return (MdlPoint){a.x - b.x, a.y - b.y};
}

static inline MdlPoint mdl_times(MdlPoint a, double factor)
{
    return (MdlPoint){a.x * factor, a.y * factor};
}

static inline MdlPoint mdl_along(MdlPoint from, MdlPoint direction, double distance)
{
    return mdl_plus(from, mdl_times(direction, distance));
}

static inline MdlPoint mdl_between(MdlPoint a, MdlPoint b, double t)
{
    return mdl_along(a, mdl_minus(b, a), t);
}

static inline double mdl_dot(MdlPoint a, MdlPoint b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points to the right of `a`, with y growing downwards. */
static inline double mdl_cross(MdlPoint a, MdlPoint b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double mdl_length(MdlPoint a)
{
    return sqrt(mdl_dot(a, a));
}

static inline double mdl_distance(MdlPoint a, MdlPoint b)
{
    return mdl_length(mdl_minus(a, b));
}

/* Zero stays zero. */
static inline MdlPoint mdl_unit(MdlPoint a)
{
    double length = mdl_length(a);
    return length > 0 ? mdl_times(a, 1 / length) : a;
}

static inline MdlPoint mdl_rightward(MdlPoint a)
{
    return (MdlPoint){-a.y, a.x};
}

/* The squared distance from `point` to the segment from `a` to `b`. */
static inline double mdl_segment_distance2(MdlPoint point, MdlPoint a, MdlPoint b)
{
    MdlPoint chord = mdl_minus(b, a), offset = mdl_minus(point, a);
    double t = mdl_dot(offset, chord) / (mdl_dot(chord, chord) + 1e-30);
    MdlPoint gap = mdl_along(offset, chord, -CLAMP(t, 0, 1));
    return mdl_dot(gap, gap);
}

/* What an edge adds to a polygon's winding number about `point`. */
static inline int mdl_winding(MdlPoint point, MdlPoint from, MdlPoint to)
{
    if ((from.y <= point.y) == (to.y <= point.y))
        return 0;
    gboolean right = mdl_cross(mdl_minus(to, from), mdl_minus(point, from)) > 0;
    return to.y > from.y ? right : -!right;
}

typedef struct {
    MdlPoint p[4];
} MdlCubic;

static inline MdlCubic mdl_cubic_line(MdlPoint from, MdlPoint to)
{
    return (MdlCubic){{from, mdl_between(from, to, 1 / 3.), mdl_between(from, to, 2 / 3.), to}};
}

static inline MdlPoint mdl_cubic_at(const MdlCubic *cubic, double t)
{
    double s = 1 - t;
    MdlPoint ends = mdl_along(mdl_times(cubic->p[0], s * s * s), cubic->p[3], t * t * t);
    return mdl_along(mdl_along(ends, cubic->p[1], 3 * s * s * t), cubic->p[2], 3 * s * t * t);
}

static inline MdlPoint mdl_cubic_velocity(const MdlCubic *cubic, double t)
{
    const MdlPoint *p = cubic->p;
    double s = 1 - t;
    MdlPoint first = mdl_times(mdl_minus(p[1], p[0]), 3 * s * s);
    return mdl_along(mdl_along(first, mdl_minus(p[2], p[1]), 6 * s * t), mdl_minus(p[3], p[2]),
                     3 * t * t);
}

static inline MdlCubic mdl_cubic_part(const MdlCubic *cubic, double from, double to)
{
    MdlPoint start = mdl_cubic_at(cubic, from), end = mdl_cubic_at(cubic, to);
    double third = (to - from) / 3;
    return (MdlCubic){{start, mdl_along(start, mdl_cubic_velocity(cubic, from), third),
                       mdl_along(end, mdl_cubic_velocity(cubic, to), -third), end}};
}

static inline MdlCubic mdl_cubic_reversed(const MdlCubic *cubic)
{
    return (MdlCubic){{cubic->p[3], cubic->p[2], cubic->p[1], cubic->p[0]}};
}

/* How many equal steps of t keep the chords within `error` of the curve (Wang's bound). */
static inline int mdl_cubic_steps(const MdlCubic *cubic, double error)
{
    const MdlPoint *p = cubic->p;
    double first = mdl_length(mdl_along(mdl_plus(p[0], p[2]), p[1], -2));
    double second = mdl_length(mdl_along(mdl_plus(p[1], p[3]), p[2], -2));
    return 1 + (int)sqrt(0.75 * MAX(first, second) / error);
}

typedef struct {
    MdlPoint low, high;
} MdlBox;

static inline MdlBox mdl_cubic_box(const MdlCubic *cubic, double margin)
{
    MdlPoint low = cubic->p[0], high = low;
    for (int i = 1; i < 4; i++) {
        low = (MdlPoint){MIN(low.x, cubic->p[i].x), MIN(low.y, cubic->p[i].y)};
        high = (MdlPoint){MAX(high.x, cubic->p[i].x), MAX(high.y, cubic->p[i].y)};
    }
    return (MdlBox){{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}};
}

static inline gboolean mdl_boxes_meet(const MdlBox *a, const MdlBox *b)
{
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y);
}
