#include "outline/smooth.h"

#include "base/memory.h"
#include "outline/corners.h"

#include <omp.h>
#include <string.h>

/* How far points lie from the true edge, in pixels, with and without anti-aliasing to go by. */
static const double sure_slack = 0.25, unsure_slack = 0.55;
/* How far a node may move along each axis, and how firmly its home holds it. */
static const double node_range = 0.8, node_inertia = 0.1;

/* Where a half would like its node: on a line, given from the node's home. */
typedef struct {
    float normal_x, normal_y, distance, weight;
} Pull;

static void reverse(MdlVertex *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        MdlVertex held = vertices[i];
        vertices[i] = vertices[count - 1 - i];
        vertices[count - 1 - i] = held;
    }
}

/* Makes a closed chain start at a knot, or else where a corner is likeliest. */
static void choose_start(MdlChain *chain)
{
    MdlVertex *vertices = chain->vertices;
    MdlPoint center = {0, 0};
    for (uint32_t i = 0; i < chain->last; i++)
        center = mdl_along(center, mdl_spot_point(vertices[i].at), 1. / chain->last);
    uint32_t start = 0;
    double farthest = 0;
    for (uint32_t i = 0; i < chain->last && isfinite(farthest); i++) {
        MdlPoint offset = mdl_minus(mdl_spot_point(vertices[i].at), center);
        double distance = vertices[i].flags & MDL_VERTEX_KNOT ? INFINITY : mdl_dot(offset, offset);
        if (distance > farthest) {
            farthest = distance;
            start = i;
        }
    }
    if (start > 0) {
        reverse(vertices, start);
        reverse(vertices + start, chain->last - start);
        reverse(vertices, chain->last);
    }
    vertices[chain->last] = vertices[0];
}

static void load_points(MdlChain *chain)
{
    for (uint32_t i = 0; i <= chain->last; i++)
        chain->points[i] = mdl_spot_point(chain->vertices[i].at);
}

static void store_points(const MdlOutlines *outlines, MdlChain *chain)
{
    for (uint32_t i = 0; i <= chain->last; i++)
        chain->vertices[i].at = chain->vertices[i].flags & MDL_VERTEX_KNOT
                                    ? mdl_knot_spot(outlines, chain->points[i])
                                    : mdl_point_spot(outlines, chain->points[i], 1);
}

enum { WIDEST_RADIUS = 6 };

/* Smooths the points between two that stay, or around a ring. The filter is a Gaussian with its
 * own blur subtracted (Tukey's twicing), which removes steps without shrinking arcs. */
static void smooth_run(MdlPoint *points, uint32_t last, gboolean ring, int radius, double range,
                       MdlPoint *padded)
{
    static const double kernels[][WIDEST_RADIUS + 1] = {
        [2] = {10 / 16., 4 / 16., -1 / 16.},
        [4] = {122 / 256., 72 / 256., 4 / 256., -8 / 256., -1 / 256.},
        [6] = {0.2900, 0.2330, 0.1170, 0.0300, -0.0050, -0.0130, -0.0070},
    };
    while (radius > 2 && (uint32_t)radius * (ring ? 4 : 2) > last)
        radius -= 2;
    MdlPoint *copy = padded + WIDEST_RADIUS;
    memcpy(copy, points, (last + 1) * sizeof *copy);
    for (int j = 1; j <= radius; j++) {
        copy[-j] = ring ? points[last - j] : mdl_between(points[j], points[0], 2);
        copy[last + j] = ring ? points[j] : mdl_between(points[last - j], points[last], 2);
    }
    const double *kernel = kernels[radius];
    for (uint32_t i = !ring; i + !ring <= last; i++) {
        const MdlPoint *here = copy + i;
        MdlPoint move = {0, 0};
        for (int j = 1; j <= radius; j++)
            move = mdl_along(move, mdl_along(mdl_plus(here[-j], here[j]), *here, -2), kernel[j]);
        double squared = mdl_dot(move, move);
        points[i] = mdl_along(*here, move, squared > range * range ? range / sqrt(squared) : 1);
    }
}

static void smooth_chain(MdlChain *chain, double certainty, MdlPoint *padded)
{
    int radius = certainty > 0.5 ? 4 : WIDEST_RADIUS;
    for (uint32_t first = 0, last = 1; last <= chain->last; last++) {
        if (!(chain->vertices[last].flags & MDL_VERTEX_KNOT) && last < chain->last)
            continue;
        int flags = chain->vertices[first].flags;
        if (!(flags & MDL_VERTEX_STRAIGHT) && last - first >= 2)
            smooth_run(chain->points + first, last - first, !(flags & MDL_VERTEX_KNOT), radius,
                       MIN(chain->slack, unsure_slack), padded);
        first = last;
    }
}

static Pull pull_of(const MdlChain *chain, int end)
{
    const MdlSide *side = &chain->sides[end ? chain->side_count - 1 : 0];
    MdlLine line = mdl_chain_end_line(chain, side, end);
    MdlPoint normal = mdl_rightward(line.direction), home = chain->points[end ? chain->last : 0];
    return (Pull){(float)normal.x, (float)normal.y, (float)-mdl_line_offset(line, home),
                  (float)MIN(side->length, 40) / 5};
}

static void smooth_boundary(MdlOutlines *outlines, MdlBoundary *boundary,
                            const MdlEvidence *evidence, MdlChain chain, MdlPoint *padded,
                            Pull pulls[2])
{
    chain.vertices = outlines->vertices + boundary->first;
    chain.last = boundary->last - boundary->first;
    chain.closed = boundary->closed;
    pulls[0] = pulls[1] = (Pull){0};
    if (!chain.closed) {
        chain.vertices[0].flags = MDL_VERTEX_KNOT | MDL_VERTEX_CORNER;
        chain.vertices[chain.last].flags = MDL_VERTEX_KNOT | MDL_VERTEX_CORNER;
    }
    if (mdl_boundary_is_frame(boundary))
        return;
    double certainty = mdl_subpixel_place(outlines, boundary, evidence);
    boundary->certainty = (float)certainty;
    chain.slack =
        MAX(unsure_slack + certainty * (sure_slack - unsure_slack), outlines->tolerance / 2);
    mdl_corners_keep_crisp(&chain);
    if (chain.closed)
        choose_start(&chain);
    load_points(&chain);
    mdl_corners_find(&chain);
    if (chain.closed) {
        store_points(outlines, &chain);
        choose_start(&chain);
        load_points(&chain);
    } else {
        pulls[0] = pull_of(&chain, 0);
        pulls[1] = pull_of(&chain, 1);
    }
    smooth_chain(&chain, certainty, padded);
    chain.vertices[0].flags |= MDL_VERTEX_KNOT;
    store_points(outlines, &chain);
    if (chain.closed)
        chain.vertices[chain.last] = chain.vertices[0];
}

/* Puts a junction where its boundaries' lines meet, by least squares. */
static void place_node(MdlOutlines *outlines, const MdlNode *node, const Pull *pulls)
{
    double xx = node_inertia, xy = 0, yy = node_inertia;
    MdlPoint force = {0, 0};
    for (int heading = 0; heading < 4; heading++) {
        if (node->halves[heading] == MDL_NO_HALF)
            continue;
        Pull pull = pulls[node->halves[heading]];
        MdlPoint normal = {pull.normal_x, pull.normal_y};
        xx += pull.weight * normal.x * normal.x;
        xy += pull.weight * normal.x * normal.y;
        yy += pull.weight * normal.y * normal.y;
        force = mdl_along(force, normal, pull.weight * pull.distance);
    }
    MdlPoint home = mdl_spot_point(node->home);
    gboolean free_x = node->home.x > 0 && node->home.x < outlines->width * MDL_SPOTS_PER_PIXEL;
    gboolean free_y = node->home.y > 0 && node->home.y < outlines->height * MDL_SPOTS_PER_PIXEL;
    if (!free_x || !free_y)
        xy = 0;
    double determinant = xx * yy - xy * xy;
    MdlPoint move = {free_x * (yy * force.x - xy * force.y) / determinant,
                     free_y * (xx * force.y - xy * force.x) / determinant};
    double extent = MAX(fabs(move.x), fabs(move.y));
    MdlSpot at = mdl_knot_spot(
        outlines, mdl_along(home, move, extent > node_range ? node_range / extent : 1));
    for (int heading = 0; heading < 4; heading++) {
        uint32_t half = node->halves[heading];
        if (half == MDL_NO_HALF)
            continue;
        const MdlBoundary *boundary = &outlines->boundaries[half / 2];
        outlines->vertices[half % 2 ? boundary->last : boundary->first].at = at;
    }
}

gboolean mdl_smooth(MdlOutlines *outlines, const MdlEvidence *evidence, GError **error)
{
    size_t room = 0, threads = omp_get_max_threads();
    for (uint32_t i = 0; i < outlines->boundary_count; i++)
        room = MAX(room, outlines->boundaries[i].last - outlines->boundaries[i].first);
    room += 1 + 2 * WIDEST_RADIUS;
    g_autofree MdlPoint *points = MDL_NEW(MdlPoint, 2 * room * threads, error);
    g_autofree MdlSide *sides = MDL_NEW(MdlSide, room * threads, error);
    g_autofree Pull *pulls = MDL_NEW(Pull, 2 * (size_t)outlines->boundary_count, error);
    if (!pulls)
        return FALSE;
#pragma omp parallel
    {
        size_t thread = omp_get_thread_num();
        MdlChain chain = {.points = points + 2 * room * thread, .sides = sides + room * thread};
#pragma omp for schedule(dynamic, 16)
        for (size_t i = 0; i < outlines->boundary_count; i++)
            smooth_boundary(outlines, &outlines->boundaries[i], evidence, chain,
                            chain.points + room, pulls + 2 * i);
#pragma omp for
        for (uint32_t i = 0; i < outlines->node_count; i++)
            place_node(outlines, &outlines->nodes[i], pulls);
    }
    return TRUE;
}
