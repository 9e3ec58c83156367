#include "outline/trace.h"

#include "base/memory.h"
#include "base/simd.h"

#include <string.h>

/* A pixel corner's code has a bit per heading in which a boundary leaves it, and these. */
enum { EDGES = 15, NODE = 16, BRIDGE_FALLING = 32, BRIDGE_RISING = 64 };

static const int step_x[4] = {1, 0, -1, 0}, step_y[4] = {0, 1, 0, -1};

typedef struct {
    MdlOutlines *outlines;
    const uint32_t *labels;
    uint8_t *codes; /* per pixel corner; edges are struck out as they are walked */
    size_t stride;
    uint32_t *first_node; /* per row of corners, and one more */
} Tracer;

/* The label ahead and to the right of a corner, looking along `heading`. */
static uint32_t quadrant(const Tracer *tracer, int x, int y, int heading)
{
    heading &= 3;
    return mdl_label_at(tracer->outlines, tracer->labels,
                        x - (heading == MDL_SOUTH || heading == MDL_WEST),
                        y - (heading >= MDL_WEST));
}

/* How many of the four pixels in a quadrant next to a corner have `label`. */
static int bulk(const Tracer *tracer, int x, int y, int heading, uint32_t label)
{
    x += step_x[heading] + step_x[(heading + 1) & 3];
    y += step_y[heading] + step_y[(heading + 1) & 3];
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += quadrant(tracer, x, y, i) == label;
    return count;
}

/* Decides diagonal contact. A region that is thin there, such as a slanting line, is joined by a
 * bridge, and the thinner wins if two would cross. Solid shapes just touch, at a node. */
static int diagonal_contact(const Tracer *tracer, int x, int y)
{
    enum { SOLID = 8 };
    int thickness[2], presence[2] = {0, 0};
    for (int diagonal = 0; diagonal < 2; diagonal++) {
        uint32_t label = quadrant(tracer, x, y, diagonal);
        thickness[diagonal] = SOLID;
        if (label != quadrant(tracer, x, y, diagonal + 2))
            continue;
        thickness[diagonal] =
            bulk(tracer, x, y, diagonal, label) + bulk(tracer, x, y, diagonal + 2, label);
        presence[diagonal] = thickness[diagonal] + bulk(tracer, x, y, diagonal + 1, label) +
                             bulk(tracer, x, y, (diagonal + 3) & 3, label);
    }
    if (thickness[0] == SOLID)
        return thickness[1] == SOLID ? NODE : BRIDGE_RISING;
    return thickness[1] == SOLID || presence[0] <= presence[1] ? BRIDGE_FALLING : BRIDGE_RISING;
}

MDL_INLINE uint8_t corner_code(uint32_t nw, uint32_t ne, uint32_t sw, uint32_t se)
{
    int east = ne != se, south = sw != se, west = nw != sw, north = nw != ne;
    return east | south << 1 | west << 2 | north << 3 | (east + south + west + north > 2) * NODE;
}

MDL_VECTORIZED
static void code_between_rows(const uint32_t *above, const uint32_t *below, int width,
                              uint8_t *restrict codes)
{
    for (int x = 1; x < width; x++)
        codes[x] = corner_code(above[x - 1], above[x], below[x - 1], below[x]);
}

/* The first corner from `x` on with a boundary, or `end`. */
static size_t skip_blank(const uint8_t *codes, size_t x, size_t end)
{
    for (uint64_t eight; x + 8 <= end; x += 8) {
        memcpy(&eight, codes + x, 8);
        if (eight & 0x0101010101010101u * EDGES)
            break;
    }
    while (x < end && !(codes[x] & EDGES))
        x++;
    return x;
}

typedef struct {
    size_t edge_ends, node_ends;
} Census;

static Census code_row(const Tracer *tracer, int y)
{
    int width = tracer->outlines->width;
    uint8_t *codes = tracer->codes + y * tracer->stride;
    gboolean rim = y == 0 || y == tracer->outlines->height;
    if (!rim)
        code_between_rows(tracer->labels + (size_t)(y - 1) * width,
                          tracer->labels + (size_t)y * width, width, codes);
    for (int x = 0; x <= width; x += rim ? 1 : width)
        codes[x] = corner_code(quadrant(tracer, x, y, MDL_WEST), quadrant(tracer, x, y, MDL_NORTH),
                               quadrant(tracer, x, y, MDL_SOUTH), quadrant(tracer, x, y, MDL_EAST));
    if (rim) {
        codes[0] |= NODE;
        codes[width] |= NODE;
    }
    Census census = {0, 0};
    uint32_t nodes = 0;
    for (size_t x = 0; (x = skip_blank(codes, x, tracer->stride)) < tracer->stride; x++) {
        if ((codes[x] & EDGES) == EDGES)
            codes[x] = EDGES | diagonal_contact(tracer, (int)x, y);
        int degree = codes[x] & NODE || codes[x] > NODE ? __builtin_popcount(codes[x] & EDGES) : 2;
        census.edge_ends += degree;
        census.node_ends += codes[x] & NODE ? degree : 0;
        nodes += (codes[x] & NODE) != 0;
    }
    tracer->first_node[y + 1] = nodes;
    return census;
}

static MdlSpot corner_spot(int x, int y)
{
    return (MdlSpot){x * MDL_SPOTS_PER_PIXEL, y * MDL_SPOTS_PER_PIXEL};
}

static MdlNode node_at(MdlSpot spot)
{
    return (MdlNode){spot, {MDL_NO_HALF, MDL_NO_HALF, MDL_NO_HALF, MDL_NO_HALF}, FALSE};
}

static void list_nodes(const Tracer *tracer)
{
#pragma omp parallel for
    for (int y = 0; y <= tracer->outlines->height; y++) {
        const uint8_t *codes = tracer->codes + y * tracer->stride;
        size_t x = 0;
        for (uint32_t node = tracer->first_node[y]; node < tracer->first_node[y + 1]; x++) {
            x = skip_blank(codes, x, tracer->stride);
            if (codes[x] & NODE)
                tracer->outlines->nodes[node++] = node_at(corner_spot((int)x, y));
        }
    }
}

static uint32_t find_node(const Tracer *tracer, int x, int y)
{
    uint32_t low = tracer->first_node[y], high = tracer->first_node[y + 1] - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tracer->outlines->nodes[middle].home.x < x * MDL_SPOTS_PER_PIXEL)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_vertex(MdlOutlines *outlines, MdlSpot home, int heading)
{
    outlines->vertices[outlines->vertex_count++] =
        (MdlVertex){.home = home, .at = home, .span = 1, .heading = heading};
}

/* Follows pixel edges from a corner to the next node, or back to the start, and leaves the last
 * corner and heading in the arguments. */
static void follow(const Tracer *tracer, MdlBoundary *boundary, int *x, int *y, int *heading)
{
    uint8_t *code = tracer->codes + *y * tracer->stride + *x, *start = code;
    gboolean frame = mdl_boundary_is_frame(boundary);
    for (;;) {
        int dx = step_x[*heading], dy = step_y[*heading], back = *heading ^ 2;
        MdlSpot from = corner_spot(*x, *y);
        if (!frame)
            add_vertex(tracer->outlines,
                       (MdlSpot){from.x + dx * MDL_SPOTS_PER_PIXEL / 2,
                                 from.y + dy * MDL_SPOTS_PER_PIXEL / 2},
                       *heading);
        boundary->area += (double)*x * dy;
        *code &= ~(1 << *heading);
        code += dy * (ptrdiff_t)tracer->stride + dx;
        *code &= ~(1 << back);
        *x += dx;
        *y += dy;
        if (*code & NODE || code == start)
            return;
        *heading = *code & BRIDGE_FALLING  ? back ^ 3
                   : *code & BRIDGE_RISING ? back ^ 1
                                           : __builtin_ctz(*code);
    }
}

static void add_boundary(const Tracer *tracer, int x, int y, int heading, uint32_t node)
{
    MdlOutlines *outlines = tracer->outlines;
    uint32_t half = 2 * outlines->boundary_count++;
    MdlBoundary *boundary = &outlines->boundaries[half / 2];
    *boundary = (MdlBoundary){
        .first = outlines->vertex_count,
        .nodes = {node, node},
        .labels = {quadrant(tracer, x, y, heading), quadrant(tracer, x, y, heading + 3)},
        .next = {half, half + 1},
        .closed = node == outlines->node_count,
    };
    if (boundary->closed) {
        follow(tracer, boundary, &x, &y, &heading);
        MdlVertex first = outlines->vertices[boundary->first];
        add_vertex(outlines, first.home, first.heading);
        outlines->nodes[outlines->node_count++] = node_at(first.home);
    } else {
        outlines->nodes[node].halves[heading] = half;
        add_vertex(outlines, corner_spot(x, y), heading);
        follow(tracer, boundary, &x, &y, &heading);
        add_vertex(outlines, corner_spot(x, y), heading);
        boundary->nodes[1] = find_node(tracer, x, y);
        outlines->nodes[boundary->nodes[1]].halves[heading ^ 2] = half + 1;
    }
    boundary->last = outlines->vertex_count - 1;
}

/* Each half that arrives at the node goes on by the sharpest right turn. */
static void link_halves(MdlOutlines *outlines, const MdlNode *node)
{
    for (int heading = 0; heading < 4; heading++) {
        if (node->halves[heading] == MDL_NO_HALF)
            continue;
        uint32_t arriving = node->halves[heading] ^ 1;
        int onward = (heading + 3) & 3;
        while (node->halves[onward] == MDL_NO_HALF)
            onward = (onward + 3) & 3;
        outlines->boundaries[arriving / 2].next[arriving % 2] = node->halves[onward];
    }
}

static void walk_boundaries(const Tracer *tracer)
{
    MdlOutlines *outlines = tracer->outlines;
    for (uint32_t node = 0; node < outlines->node_count; node++) {
        MdlSpot home = outlines->nodes[node].home;
        int x = home.x / MDL_SPOTS_PER_PIXEL, y = home.y / MDL_SPOTS_PER_PIXEL;
        for (int heading = 0; heading < 4; heading++)
            if (tracer->codes[y * tracer->stride + x] & 1 << heading)
                add_boundary(tracer, x, y, heading, node);
        link_halves(outlines, &outlines->nodes[node]);
    }
    /* What is left meets no node, and is first seen at a top left corner. */
    size_t end = tracer->stride * (outlines->height + 1);
    for (size_t i = 0; (i = skip_blank(tracer->codes, i, end)) < end; i++)
        add_boundary(tracer, (int)(i % tracer->stride), (int)(i / tracer->stride), MDL_EAST,
                     outlines->node_count);
}

static gboolean list_loops(MdlOutlines *outlines, GError **error)
{
    size_t halves = 2 * (size_t)outlines->boundary_count, labels = outlines->label_count + 1;
    g_autofree uint8_t *follower = MDL_NEW(uint8_t, halves, error);
    uint32_t *first = outlines->first_loop = MDL_NEW(uint32_t, labels + 2, error);
    if (!first)
        return FALSE;
    memset(follower, 0, halves);
    memset(first, 0, (labels + 2) * sizeof *first);
    for (uint32_t half = 0; half < halves; half++) {
        uint32_t label = mdl_half_label(outlines, half);
        follower[half] |= label == MDL_BEYOND;
        if (follower[half])
            continue;
        for (uint32_t h = mdl_half_next(outlines, half); h != half; h = mdl_half_next(outlines, h))
            follower[h] = TRUE;
        first[label + 2]++;
        outlines->loop_count++;
    }
    outlines->loops = MDL_NEW(MdlLoop, outlines->loop_count, error);
    if (!outlines->loops)
        return FALSE;
    for (size_t i = 2; i < labels + 2; i++)
        first[i] += first[i - 1];
    for (uint32_t half = 0; half < halves; half++) {
        if (follower[half])
            continue;
        MdlLoop loop = {half, mdl_half_label(outlines, half), FALSE};
        loop.hole = mdl_loop_area(outlines, &loop) < 0;
        outlines->loops[first[loop.label + 1]++] = loop;
    }
    return TRUE;
}

gboolean mdl_trace(MdlOutlines *outlines, const uint32_t *labels, GError **error)
{
    size_t stride = (size_t)outlines->width + 1, rows = (size_t)outlines->height + 1;
    g_autofree uint8_t *codes = MDL_NEW(uint8_t, stride * rows, error);
    g_autofree uint32_t *first_node = MDL_NEW(uint32_t, rows + 1, error);
    if (!first_node)
        return FALSE;
    Tracer tracer = {outlines, labels, codes, stride, first_node};
    size_t edge_ends = 0, node_ends = 0;
#pragma omp parallel for reduction(+ : edge_ends, node_ends)
    for (size_t y = 0; y < rows; y++) {
        Census census = code_row(&tracer, (int)y);
        edge_ends += census.edge_ends;
        node_ends += census.node_ends;
    }
    first_node[0] = 0;
    for (size_t y = 0; y < rows; y++)
        first_node[y + 1] += first_node[y];
    outlines->node_count = first_node[rows];

    size_t edges = edge_ends / 2, most_closed = (edges - node_ends / 2) / 4;
    outlines->vertices = MDL_NEW(MdlVertex, edges + node_ends + most_closed, error);
    outlines->boundaries = MDL_NEW(MdlBoundary, node_ends / 2 + most_closed, error);
    outlines->nodes = MDL_NEW(MdlNode, outlines->node_count + most_closed, error);
    if (!outlines->nodes)
        return FALSE;
    list_nodes(&tracer);
    walk_boundaries(&tracer);
    return list_loops(outlines, error);
}
