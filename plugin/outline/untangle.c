#include "outline/untangle.h"

#include "outline/collisions.h"
#include "outline/fit.h"

/* No loop may shrink below this many square pixels, or turn inside out. */
static const double least_area = 0.1;

/* The integral of x dy, by Gauss's rule of three points, which is exact for a cubic. */
static double cubic_area(const MdlCubic *cubic)
{
    static const double at[] = {0.1127016653792583, 0.5, 0.8872983346207417};
    static const double weight[] = {5 / 18., 8 / 18., 5 / 18.};
    double area = 0;
    for (int i = 0; i < 3; i++)
        area += weight[i] * mdl_cubic_at(cubic, at[i]).x * mdl_cubic_velocity(cubic, at[i]).y;
    return area;
}

/* Brings a boundary's summary up to date with its pieces. */
static void survey(const MdlOutlines *outlines, MdlBoundary *boundary)
{
    MdlSpot *low = &boundary->bounds[0], *high = &boundary->bounds[1];
    *low = *high = outlines->vertices[boundary->first].at;
    boundary->area = 0;
    boundary->fresh = TRUE;
    boundary->hit = FALSE;
    MdlVertex *end = outlines->vertices + boundary->last;
    for (MdlVertex *knot = outlines->vertices + boundary->first; knot < end; knot += knot->span) {
        MdlCubic cubic = mdl_piece_cubic(knot);
        boundary->area += cubic_area(&cubic);
        MdlBox box = mdl_cubic_box(&cubic, knot->reach + 0.25);
        MdlSpot from = mdl_point_spot(outlines, box.low, 1);
        MdlSpot to = mdl_point_spot(outlines, box.high, 1);
        *low = (MdlSpot){MIN(low->x, from.x), MIN(low->y, from.y)};
        *high = (MdlSpot){MAX(high->x, to.x), MAX(high->y, to.y)};
        knot->flags &= ~MDL_VERTEX_PUT_BACK;
        knot->hit = mdl_spots_equal(knot->at, knot[knot->span].at);
        boundary->hit |= knot->hit;
    }
    end->flags &= ~MDL_VERTEX_PUT_BACK;
}

static void mark_collapsed_loops(MdlOutlines *outlines)
{
#pragma omp parallel for schedule(dynamic, 256)
    for (uint32_t i = 0; i < outlines->loop_count; i++) {
        const MdlLoop *loop = &outlines->loops[i];
        if (mdl_loop_area(outlines, loop) * (loop->hole ? -1 : 1) >= least_area)
            continue;
        uint32_t half = loop->half;
        do {
            MdlBoundary *boundary = &outlines->boundaries[half / 2];
            __atomic_store_n(&boundary->hit, TRUE, __ATOMIC_RELAXED);
            for (uint32_t v = boundary->first; v < boundary->last; v += outlines->vertices[v].span)
                __atomic_store_n(&outlines->vertices[v].hit, TRUE, __ATOMIC_RELAXED);
            half = mdl_half_next(outlines, half);
        } while (half != loop->half);
    }
}

static void put_back(MdlVertex *vertex)
{
    if (!mdl_spots_equal(vertex->at, vertex->home))
        vertex->flags |= MDL_VERTEX_PUT_BACK;
    vertex->at = vertex->home;
}

/* Puts back the ends of colliding pieces that cannot be split. Nodes are shared, so only asks. */
static void retreat(MdlOutlines *outlines, const MdlBoundary *boundary)
{
    MdlVertex *vertices = outlines->vertices;
    for (uint32_t v = boundary->first; v < boundary->last; v += vertices[v].span) {
        vertices[v].flags &= ~MDL_VERTEX_FRESH;
        if (!vertices[v].hit || vertices[v].span > 1)
            continue;
        for (int end = 0; end < 2; end++) {
            if (v + end != (end ? boundary->last : boundary->first))
                put_back(&vertices[v + end]);
            else
                __atomic_store_n(&outlines->nodes[boundary->nodes[end]].put_back, TRUE,
                                 __ATOMIC_RELAXED);
        }
    }
}

/* Returns whether any piece changed. */
static gboolean mend(const MdlOutlines *outlines, MdlBoundary *boundary)
{
    MdlVertex *ends[] = {outlines->vertices + boundary->first, outlines->vertices + boundary->last};
    gboolean due = boundary->hit, changed = FALSE;
    for (int end = 0; end < 2; end++) {
        if (outlines->nodes[boundary->nodes[end]].put_back) {
            put_back(ends[end]);
            due |= ends[end]->flags & MDL_VERTEX_PUT_BACK;
        }
    }
    for (MdlVertex *knot = ends[0], *next; due && knot < ends[1]; knot = next) {
        next = knot + knot->span;
        gboolean split = knot->hit && knot->span > 1;
        knot->hit = FALSE;
        if (split || (knot->flags | next->flags) & MDL_VERTEX_PUT_BACK) {
            mdl_fit_again(outlines, boundary, knot, split);
            changed = TRUE;
        }
    }
    boundary->hit = boundary->fresh = FALSE;
    if (changed)
        survey(outlines, boundary);
    return changed;
}

gboolean mdl_fit_untangled(MdlOutlines *outlines, MdlProgress progress, GError **error)
{
    MdlBoundary *boundaries = outlines->boundaries;
#pragma omp parallel for schedule(dynamic, 16)
    for (uint32_t i = 0; i < outlines->boundary_count; i++) {
        mdl_fit_boundary(outlines, &boundaries[i]);
        survey(outlines, &boundaries[i]);
    }
    gboolean changed = TRUE;
    for (int round = 2; changed; round++) {
        if (!mdl_progress_report(progress, 1 - 1. / round, error) ||
            !mdl_collisions_mark(outlines, error))
            return FALSE;
        mark_collapsed_loops(outlines);
        changed = FALSE;
#pragma omp parallel
        {
#pragma omp for schedule(dynamic, 256)
            for (uint32_t i = 0; i < outlines->boundary_count; i++)
                if (boundaries[i].hit || boundaries[i].fresh)
                    retreat(outlines, &boundaries[i]);
#pragma omp for schedule(dynamic, 256) reduction(| : changed)
            for (uint32_t i = 0; i < outlines->boundary_count; i++)
                changed |= mend(outlines, &boundaries[i]);
        }
    }
    return TRUE;
}
