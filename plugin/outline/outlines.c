#include "base/error.h"
#include "base/memory.h"
#include "outline/smooth.h"
#include "outline/trace.h"
#include "outline/untangle.h"

#include <string.h>

#define LONGEST_SIDE (G_MAXINT32 / MDL_SPOTS_PER_PIXEL - 1)

/* A soft edge against transparency lies where the coverage has fallen to half. */
static gboolean trim_faint_pixels(MdlOutlines *outlines, const uint32_t *labels,
                                  const uint8_t *coverage, GError **error)
{
    size_t pixels = (size_t)outlines->width * outlines->height;
    uint8_t *opacity = outlines->opacity = MDL_NEW(uint8_t, outlines->label_count + 1, error);
    uint32_t *shown = outlines->shown = MDL_NEW(uint32_t, pixels, error);
    if (!shown)
        return FALSE;
    memset(opacity, 0, outlines->label_count + 1);
    for (size_t i = 0; i < pixels; i++)
        if (coverage[i] > opacity[labels[i]])
            opacity[labels[i]] = coverage[i];
#pragma omp parallel for
    for (size_t i = 0; i < pixels; i++)
        shown[i] = 2 * coverage[i] < opacity[labels[i]] ? MDL_OUTSIDE : labels[i];
    return TRUE;
}

/* Puts a knot at the end of each pixel edge after which the boundary turns. */
static void follow_pixels(const MdlOutlines *outlines, const MdlBoundary *boundary)
{
    MdlVertex *knot = outlines->vertices + boundary->first;
    MdlVertex *last = outlines->vertices + boundary->last;
    if (boundary->closed)
        last->at.x = knot->at.x -= MDL_SPOTS_PER_PIXEL / 2;
    knot->flags = MDL_VERTEX_KNOT;
    for (MdlVertex *vertex = knot + 1; vertex <= last; vertex++) {
        if (vertex < last && vertex->heading == vertex[-1].heading)
            continue;
        if (vertex < last)
            vertex->at = mdl_point_spot(
                outlines,
                mdl_along(mdl_spot_point(vertex->home), mdl_heading_vector(vertex->heading), -0.5),
                MDL_SPOTS_PER_PIXEL);
        vertex->flags = MDL_VERTEX_KNOT;
        knot->span = vertex - knot;
        knot = vertex;
    }
}

MdlOutlines *mdl_outlines_new(const MdlPicture *picture, const MdlPartition *partition,
                              double tolerance, MdlProgress progress, GError **error)
{
    if (MAX(partition->width, partition->height) > LONGEST_SIDE) {
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "Outlines need a picture of at most %d pixels a side", LONGEST_SIDE);
        return NULL;
    }
    g_autoptr(MdlOutlines) outlines = g_new(MdlOutlines, 1);
    *outlines = (MdlOutlines){.width = partition->width,
                              .height = partition->height,
                              .tolerance = tolerance,
                              .label_count = partition->count};
    if (picture->coverage &&
        !trim_faint_pixels(outlines, partition->labels, picture->coverage, error))
        return NULL;
    MdlEvidence evidence = {picture, partition,
                            outlines->shown ? outlines->shown : partition->labels};
    if (!mdl_trace(outlines, evidence.labels, error) || !mdl_progress_report(progress, 0.15, error))
        return NULL;
    if (tolerance == 0) {
#pragma omp parallel for schedule(dynamic, 256)
        for (uint32_t i = 0; i < outlines->boundary_count; i++)
            follow_pixels(outlines, &outlines->boundaries[i]);
    } else if (!mdl_smooth(outlines, &evidence, error) ||
               !mdl_progress_report(progress, 0.4, error) ||
               !mdl_fit_untangled(outlines, mdl_progress_part(progress, 0.4, 1), error)) {
        return NULL;
    }
    return g_steal_pointer(&outlines);
}

void mdl_outlines_free(MdlOutlines *outlines)
{
    if (!outlines)
        return;
    g_free(outlines->vertices);
    g_free(outlines->boundaries);
    g_free(outlines->nodes);
    g_free(outlines->loops);
    g_free(outlines->first_loop);
    g_free(outlines->opacity);
    g_free(outlines->shown);
    g_free(outlines);
}

void mdl_outlines_draw_boundaries(const MdlOutlines *outlines, gboolean frame, const MdlPen *pen)
{
    for (uint32_t i = 0; i < outlines->boundary_count; i++) {
        const MdlBoundary *boundary = &outlines->boundaries[i];
        if (mdl_boundary_is_frame(boundary) &&
            (!frame || MIN(boundary->labels[0], boundary->labels[1]) == MDL_OUTSIDE))
            continue;
        pen->move(pen->data, mdl_half_start(outlines, 2 * i));
        mdl_half_draw(outlines, 2 * i, boundary->closed, pen);
    }
}

void mdl_outlines_draw_region(const MdlOutlines *outlines, uint32_t label, const MdlPen *pen)
{
    for (uint32_t i = outlines->first_loop[label]; i < outlines->first_loop[label + 1]; i++) {
        uint32_t start = outlines->loops[i].half, half = start;
        pen->move(pen->data, mdl_half_start(outlines, start));
        do {
            uint32_t next = mdl_half_next(outlines, half);
            mdl_half_draw(outlines, half, next == start, pen);
            half = next;
        } while (half != start);
    }
}
