#include "outline/network.h"

MdlWalk mdl_walk_start(const MdlOutlines *outlines, uint32_t half)
{
    const MdlBoundary *boundary = &outlines->boundaries[half / 2];
    const MdlVertex *ends[] = {outlines->vertices + boundary->first,
                               outlines->vertices + boundary->last};
    return (MdlWalk){.knot = ends[half % 2], .end = ends[!(half % 2)], .backwards = half % 2 != 0};
}

gboolean mdl_walk_next(MdlWalk *walk)
{
    if (walk->knot == walk->end)
        return FALSE;
    if (walk->backwards)
        do
            walk->knot--;
        while (!(walk->knot->flags & MDL_VERTEX_KNOT));
    MdlCubic cubic = mdl_piece_cubic(walk->knot);
    walk->cubic = walk->backwards ? mdl_cubic_reversed(&cubic) : cubic;
    walk->curved = walk->knot->flags & MDL_VERTEX_CURVED;
    if (!walk->backwards)
        walk->knot += walk->knot->span;
    return TRUE;
}

MdlPoint mdl_half_start(const MdlOutlines *outlines, uint32_t half)
{
    return mdl_spot_point(mdl_walk_start(outlines, half).knot->at);
}

void mdl_half_draw(const MdlOutlines *outlines, uint32_t half, gboolean closing, const MdlPen *pen)
{
    for (MdlWalk walk = mdl_walk_start(outlines, half); mdl_walk_next(&walk);) {
        if (walk.curved)
            pen->curve(pen->data, walk.cubic.p[1], walk.cubic.p[2], walk.cubic.p[3]);
        else if (!closing || walk.knot != walk.end)
            pen->line(pen->data, walk.cubic.p[3]);
    }
    if (closing)
        pen->close(pen->data);
}

double mdl_loop_area(const MdlOutlines *outlines, const MdlLoop *loop)
{
    double area = 0;
    uint32_t half = loop->half;
    do {
        area += outlines->boundaries[half / 2].area * (half % 2 ? -1 : 1);
        half = mdl_half_next(outlines, half);
    } while (half != loop->half);
    return area;
}
