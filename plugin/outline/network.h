/* The inside of MdlOutlines: a planar graph of nodes and boundaries.
 *
 * A boundary has a vertex for each pixel edge along it, and one for the node at either end. Some
 * vertices are knots; a piece, which is a line or a cubic, runs from each knot to the next. */
#pragma once

#include "outline/geometry.h"
#include "outline/outlines.h"

/* The label beyond the picture's border. */
#define MDL_BEYOND UINT32_MAX
#define MDL_NO_HALF UINT32_MAX

/* Positions are whole hundredths of a pixel, so that files hold the very curves that were checked.
 */
#define MDL_SPOTS_PER_PIXEL 100

typedef struct {
    int32_t x, y;
} MdlSpot;

/* Headings, each a right turn from the one before. */
enum { MDL_EAST, MDL_SOUTH, MDL_WEST, MDL_NORTH };

enum {
    MDL_VERTEX_CRISP = 1 << 0,    /* the pixels on both sides are unmixed */
    MDL_VERTEX_KNOT = 1 << 1,     /* a piece must end here */
    MDL_VERTEX_CORNER = 1 << 2,   /* the direction may jump here */
    MDL_VERTEX_STRAIGHT = 1 << 3, /* a straight edge runs from here to the next knot */
    MDL_VERTEX_CURVED = 1 << 4,   /* the piece from here is a cubic */
    MDL_VERTEX_FRESH = 1 << 5,    /* the piece from here has not been checked for collisions */
    MDL_VERTEX_PUT_BACK = 1 << 6, /* the vertex has just returned home */
};

typedef struct {
    MdlSpot home; /* the middle of its pixel edge; the polygons through these never touch */
    MdlSpot at;
    MdlSpot handles[2]; /* of the piece from here */
    uint32_t span;      /* to the next knot */
    float reach;        /* how far the piece may lie from its vertices' homes */
    uint8_t heading, flags;
    uint8_t hit; /* the piece from here collides */
} MdlVertex;

/* A half is a boundary with a direction: 2 * index forwards, and that plus 1 backwards. Its region
 * lies on its right. */
typedef struct {
    uint32_t first, last; /* vertices */
    uint32_t nodes[2];    /* where each half starts */
    uint32_t labels[2];   /* each half's region */
    uint32_t next[2];     /* the half that follows each around its region */
    double area;          /* the integral of x dy, forwards */
    MdlSpot bounds[2];    /* around its pieces and their reach */
    float certainty;      /* from 0 if its place is known to a whole pixel only, to 1 */
    uint8_t closed;       /* it meets no other, and its node is its own */
    uint8_t hit, fresh;   /* one of its pieces is */
} MdlBoundary;

typedef struct {
    MdlSpot home;
    uint32_t halves[4]; /* that leave it, by heading */
    uint8_t put_back;
} MdlNode;

typedef struct {
    uint32_t half, label;
    gboolean hole;
} MdlLoop;

struct MdlOutlines {
    int width, height;
    double tolerance;
    MdlVertex *vertices;
    MdlBoundary *boundaries;
    MdlNode *nodes;
    MdlLoop *loops;       /* in order of label; none for MDL_BEYOND */
    uint32_t *first_loop; /* per label, and one more */
    uint32_t vertex_count, boundary_count, node_count, loop_count, label_count;

    /* Both NULL if the picture has no coverage. */
    uint8_t *opacity; /* per label, its highest coverage */
    uint32_t *shown;  /* the labels, but MDL_OUTSIDE where the coverage is under half of that */
};

static inline MdlPoint mdl_spot_point(MdlSpot spot)
{
    return (MdlPoint){spot.x * (1. / MDL_SPOTS_PER_PIXEL), spot.y * (1. / MDL_SPOTS_PER_PIXEL)};
}

static inline gboolean mdl_spots_equal(MdlSpot a, MdlSpot b)
{
    return a.x == b.x && a.y == b.y;
}

/* The nearest spot in the picture whose coordinates are multiples of `grain`. */
static inline MdlSpot mdl_point_spot(const MdlOutlines *outlines, MdlPoint point, int grain)
{
    double scale = (double)MDL_SPOTS_PER_PIXEL / grain;
    return (MdlSpot){grain * (int32_t)(CLAMP(point.x, 0, outlines->width) * scale + 0.5),
                     grain * (int32_t)(CLAMP(point.y, 0, outlines->height) * scale + 0.5)};
}

/* Where a knot or a handle goes: one decimal is enough unless the tolerance is very fine. */
static inline MdlSpot mdl_knot_spot(const MdlOutlines *outlines, MdlPoint point)
{
    return outlines->tolerance < 0.25 ? mdl_point_spot(outlines, point, 1)
                                      : mdl_point_spot(outlines, point, 10);
}

static inline MdlPoint mdl_heading_vector(int heading)
{
    return (MdlPoint){(heading == MDL_EAST) - (heading == MDL_WEST),
                      (heading == MDL_SOUTH) - (heading == MDL_NORTH)};
}

/* A boundary along the picture's border is one line, with no vertices but its ends. */
static inline gboolean mdl_boundary_is_frame(const MdlBoundary *boundary)
{
    return boundary->labels[0] == MDL_BEYOND || boundary->labels[1] == MDL_BEYOND;
}

static inline uint32_t mdl_half_next(const MdlOutlines *outlines, uint32_t half)
{
    return outlines->boundaries[half / 2].next[half % 2];
}

static inline uint32_t mdl_half_label(const MdlOutlines *outlines, uint32_t half)
{
    return outlines->boundaries[half / 2].labels[half % 2];
}

static inline MdlCubic mdl_piece_cubic(const MdlVertex *knot)
{
    MdlPoint from = mdl_spot_point(knot->at), to = mdl_spot_point(knot[knot->span].at);
    if (!(knot->flags & MDL_VERTEX_CURVED))
        return mdl_cubic_line(from, to);
    return (MdlCubic){
        {from, mdl_spot_point(knot->handles[0]), mdl_spot_point(knot->handles[1]), to}};
}

/* Steps through a half's pieces. */
typedef struct {
    const MdlVertex *knot, *end;
    gboolean backwards;
    MdlCubic cubic; /* in the half's direction */
    gboolean curved;
} MdlWalk;

MdlWalk mdl_walk_start(const MdlOutlines *outlines, uint32_t half);
gboolean mdl_walk_next(MdlWalk *walk);

MdlPoint mdl_half_start(const MdlOutlines *outlines, uint32_t half);

/* Draws a half, with the pen already at its start. `closing` says that it completes a loop. */
void mdl_half_draw(const MdlOutlines *outlines, uint32_t half, gboolean closing, const MdlPen *pen);

/* Positive for a region's outer loop, from the boundaries' areas. */
double mdl_loop_area(const MdlOutlines *outlines, const MdlLoop *loop);
