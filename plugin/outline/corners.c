#include "outline/corners.h"

/* Along a smooth arc, the turn between two sides times their length stays under 12 slacks. */
static const double corner_strength = 13;
/* The share of a corner's turn that must be left once the sides' own bends are taken off. */
static const double kink_share = 0.6;
/* Sides that bow by less than this many slacks are straight, if free and if between corners. */
static const double straight_bow = 0.5, cornered_bow = 1.35;
/* The longest stretch, in slacks, that blur can round off a corner. */
static const double rounding_length = 24;
/* The widest stroke, in pixels, whose end is too small to show its shape. It is cut square. */
static const double widest_cut = 3.2;

/* A stretch of pixel edges with one heading. */
typedef struct {
    uint32_t length;
    gboolean u_turn, at_node;
} Run;

/* The pixel edge `offset` steps from edge `index`, or NULL past a node. */
static const MdlVertex *edge_at(const MdlChain *chain, uint32_t index, int offset)
{
    int64_t i = (int64_t)index + offset;
    if (chain->closed)
        return &chain->vertices[(i + chain->last) % chain->last];
    return i < 1 || i >= chain->last ? NULL : &chain->vertices[i];
}

/* Looks from edge `index` along `direction`, away from a turn onto `other_heading`. */
static Run measure_run(const MdlChain *chain, uint32_t index, int direction, int other_heading)
{
    enum { LONG_RUN = 3 };
    int heading = chain->vertices[index].heading;
    for (int length = 1; length < LONG_RUN; length++) {
        const MdlVertex *edge = edge_at(chain, index, direction * length);
        if (!edge || edge->heading != heading)
            return (Run){length, edge && edge->heading != other_heading, !edge};
    }
    return (Run){LONG_RUN, FALSE, FALSE};
}

/* The staircase of a slanting or curved edge has a single step at every turn. */
static gboolean is_crisp_corner(const MdlChain *chain, uint32_t index)
{
    const MdlVertex *in = &chain->vertices[index], *out = in + 1;
    if (in->heading == out->heading || !(in->flags & out->flags & MDL_VERTEX_CRISP))
        return FALSE;
    Run before = measure_run(chain, index, -1, out->heading);
    Run after = measure_run(chain, index + 1, 1, in->heading);
    gboolean bounded = before.u_turn || before.at_node || after.u_turn || after.at_node;
    return (before.length > 1 || before.u_turn || before.at_node) &&
           (after.length > 1 || after.u_turn || after.at_node) &&
           (bounded || before.length + after.length > 4);
}

void mdl_corners_keep_crisp(MdlChain *chain)
{
    uint32_t ends = !chain->closed;
    for (uint32_t i = ends; i + ends < chain->last; i++) {
        MdlVertex *vertex = &chain->vertices[i];
        if (!is_crisp_corner(chain, i))
            continue;
        MdlPoint corner =
            mdl_along(mdl_spot_point(vertex->home), mdl_heading_vector(vertex->heading), 0.5);
        vertex->at = (MdlSpot){(int)(corner.x + 0.5) * MDL_SPOTS_PER_PIXEL,
                               (int)(corner.y + 0.5) * MDL_SPOTS_PER_PIXEL};
        vertex->flags |= MDL_VERTEX_KNOT | MDL_VERTEX_CORNER;
    }
}

static gboolean is_flat(const MdlChain *chain, const MdlSide *side)
{
    return fabs(side->bow) < straight_bow * chain->slack;
}

MdlLine mdl_chain_end_line(const MdlChain *chain, const MdlSide *side, int end)
{
    uint32_t near = MAX(6, (side->last - side->first) / 3);
    if (side->last - side->first <= near || is_flat(chain, side))
        return side->line;
    return end ? mdl_line_fit(chain->points, side->last - near, side->last)
               : mdl_line_fit(chain->points, side->first, side->first + near);
}

static uint32_t wrap(const MdlChain *chain, uint32_t index)
{
    return chain->closed && index >= chain->last ? index - chain->last : index;
}

/* Moves a vertex onto the arm that leads from `corner` along `direction`. */
static void move_onto_arm(MdlChain *chain, uint32_t index, MdlPoint corner, MdlPoint direction)
{
    index = wrap(chain, index);
    double distance = mdl_dot(mdl_minus(chain->points[index], corner), direction);
    if (!(chain->vertices[index].flags & MDL_VERTEX_KNOT))
        chain->points[index] = mdl_along(corner, direction, MAX(distance, 0.2));
}

/* The angle from one side to another, or 0 if their own curvature could explain it. */
static double sharp_turn(const MdlChain *chain, const MdlSide *in, const MdlSide *out)
{
    double least = corner_strength * chain->slack / MIN(in->length, out->length);
    MdlPoint before = in->line.direction, after = out->line.direction;
    if (mdl_distance(before, after) * G_PI_2 < least)
        return 0;
    double turn = atan2(mdl_cross(before, after), mdl_dot(before, after));
    double kink = turn - 4 * (in->bow / in->length + out->bow / out->length);
    return fabs(turn) >= least && kink / turn > kink_share ? fabs(turn) : 0;
}

/* The index of the first point of `out`, counted on from the last of `in`. */
static uint32_t gap_end(const MdlChain *chain, const MdlSide *in, const MdlSide *out)
{
    return out->first < in->last ? out->first + chain->last : out->first;
}

static gboolean has_knot(const MdlChain *chain, uint32_t from, uint32_t to)
{
    for (uint32_t i = from; i <= to; i++)
        if (chain->vertices[wrap(chain, i)].flags & MDL_VERTEX_KNOT)
            return TRUE;
    return FALSE;
}

static void set_corner(MdlChain *chain, uint32_t index, MdlPoint corner)
{
    chain->points[wrap(chain, index)] = corner;
    chain->vertices[wrap(chain, index)].flags |= MDL_VERTEX_KNOT | MDL_VERTEX_CORNER;
}

static double distance_from_chain(const MdlChain *chain, uint32_t from, uint32_t to, MdlPoint point)
{
    double squared = INFINITY;
    for (uint32_t i = from; i < to; i++)
        squared = MIN(squared, mdl_segment_distance2(point, chain->points[wrap(chain, i)],
                                                     chain->points[wrap(chain, i + 1)]));
    return sqrt(squared);
}

/* Makes two corners where a thin stroke ends. */
static gboolean try_cut(MdlChain *chain, const MdlSide *in, const MdlSide *out)
{
    uint32_t from = in->last, to = gap_end(chain, in, out);
    MdlLine a = mdl_chain_end_line(chain, in, 1), b = mdl_chain_end_line(chain, out, 0);
    MdlPoint ahead = mdl_unit(mdl_minus(a.direction, b.direction)), tip = chain->points[from];
    uint32_t foremost = from;
    for (uint32_t i = from; i <= to; i++) {
        if (mdl_dot(mdl_minus(chain->points[wrap(chain, i)], tip), ahead) > 0) {
            tip = chain->points[wrap(chain, i)];
            foremost = i;
        }
    }
    MdlPoint first = mdl_line_nearest(a, tip), second = mdl_line_nearest(b, tip);
    double width = mdl_distance(first, second);
    if (width < 0.5 || width > widest_cut || 1.5 * width > MIN(in->length, out->length) ||
        has_knot(chain, from - 1, to + 1))
        return FALSE;
    /* A slanting or pointed end leaves one of the corners far from the points. */
    uint32_t corners[] = {foremost - 1, foremost + 1};
    if (MAX(distance_from_chain(chain, from - 1, to + 1, first),
            distance_from_chain(chain, from - 1, to + 1, second)) > chain->slack + 0.5)
        return FALSE;
    for (uint32_t i = from - 1; i <= to + 1; i++)
        move_onto_arm(chain, i, i < foremost ? first : second,
                      i < foremost ? mdl_times(a.direction, -1) : b.direction);
    chain->points[wrap(chain, foremost)] = mdl_between(first, second, 0.5);
    set_corner(chain, corners[0], first);
    set_corner(chain, corners[1], second);
    return TRUE;
}

/* Makes a corner where two sides would meet, if they turn sharply and the points come close. */
static gboolean try_corner(MdlChain *chain, const MdlSide *in, const MdlSide *out)
{
    double turn = sharp_turn(chain, in, out);
    if (turn == 0)
        return FALSE;
    if (turn > 0.93 * G_PI && try_cut(chain, in, out))
        return TRUE;
    MdlLine a = mdl_chain_end_line(chain, in, 1), b = mdl_chain_end_line(chain, out, 0);
    double sine = mdl_cross(a.direction, b.direction);
    if (fabs(sine) < 1e-3)
        return FALSE;
    MdlPoint corner = mdl_along(a.center, a.direction, mdl_line_offset(b, a.center) / sine);

    uint32_t from = in->last, to = gap_end(chain, in, out), nearest = from;
    double gap = INFINITY;
    for (uint32_t i = from; i <= to; i++) {
        MdlPoint point = chain->points[wrap(chain, i)];
        double distance = mdl_distance(point, corner);
        if (MIN(fabs(mdl_line_offset(a, point)), fabs(mdl_line_offset(b, point))) >
            chain->slack + 0.45)
            return FALSE;
        if (distance < gap) {
            gap = distance;
            nearest = i;
        }
    }
    /* Blur takes more off a sharper tip. A shallow corner may lie some way along the sides. */
    double right_angles = turn / G_PI_2;
    double allowed = chain->slack + 0.3 + 0.45 * right_angles * right_angles;
    gboolean slid = from == to && turn < G_PI_2 && gap * fabs(sine) < allowed &&
                    gap < MIN(in->length, out->length) / 3;
    if ((gap > allowed && !slid) || has_knot(chain, from, to))
        return FALSE;
    for (uint32_t i = from - 1; i <= to + 1; i++)
        move_onto_arm(chain, i, corner, i < nearest ? mdl_times(a.direction, -1) : b.direction);
    set_corner(chain, nearest, corner);
    return TRUE;
}

static MdlSide *side_after(const MdlChain *chain, uint32_t index, uint32_t offset)
{
    return chain->closed || index + offset < chain->side_count
               ? &chain->sides[(index + offset) % chain->side_count]
               : NULL;
}

/* Tries for a corner after a side, across `skipped` short ones. */
static void sharpen_across(MdlChain *chain, uint32_t index, uint32_t skipped)
{
    MdlSide *in = &chain->sides[index], *out = side_after(chain, index, skipped + 1);
    if (!out || out == in || in->sharp[1] || out->sharp[0] || in->dropped || out->dropped ||
        skipped + 1 > chain->side_count)
        return;
    double rounded = 0;
    for (uint32_t i = 1; i <= skipped; i++) {
        const MdlSide *side = side_after(chain, index, i);
        rounded += side->sharp[0] || side->sharp[1] || side->dropped ? INFINITY : side->length;
    }
    if (rounded > MIN(rounding_length * chain->slack, 0.7 * MIN(in->length, out->length)) ||
        !try_corner(chain, in, out))
        return;
    in->sharp[1] = out->sharp[0] = TRUE;
    for (uint32_t i = 1; i <= skipped; i++)
        side_after(chain, index, i)->dropped = TRUE;
}

/* A side that blends into a curve is straight only if it is much longer than the curve's sides. */
static gboolean is_straight(const MdlChain *chain, uint32_t index)
{
    const MdlSide *side = &chain->sides[index];
    if (side->dropped)
        return FALSE;
    for (int end = 0; end < 2; end++) {
        uint32_t other = (index + (end ? 1 : chain->side_count - 1)) % chain->side_count;
        const MdlSide *next = &chain->sides[other];
        gboolean blends = mdl_dot(side->line.direction, next->line.direction) > 0.5;
        if (!side->sharp[end] &&
            side->length < MAX(24 * chain->slack, blends * (1.5 + 2 * chain->slack) * next->length))
            return FALSE;
    }
    /* Between two corners, a slight bow is likelier noise, or a staircase of few steps. */
    return is_flat(chain, side) ||
           (side->sharp[0] && side->sharp[1] && fabs(side->bow) < cornered_bow * chain->slack);
}

/* The vertex at which a straight side ends: its corner, or the last that lies well on its line. */
static uint32_t straight_end(const MdlChain *chain, const MdlSide *side, int end)
{
    uint32_t index = end ? side->last : side->first, quarter = (side->last - side->first) / 4;
    uint32_t forward = 1, backward = chain->closed ? chain->last - 1 : UINT32_MAX;
    if (side->sharp[end]) {
        /* A stroke's cut may have taken the point before the side's end. */
        uint32_t inner = wrap(chain, index + (end ? backward : forward));
        if (side->last - side->first > 2 && chain->vertices[inner].flags & MDL_VERTEX_CORNER)
            return inner;
        while (!(chain->vertices[wrap(chain, index)].flags & MDL_VERTEX_CORNER))
            index = wrap(chain, index + (end ? forward : backward));
        return wrap(chain, index);
    }
    /* Without anti-aliasing, a curve shows only once it has drifted half a pixel from the line. */
    uint32_t unseen = (uint32_t)(14 * chain->slack * chain->slack);
    for (uint32_t step = 0; step < quarter; step++, index += end ? -1 : 1)
        if (step >= unseen &&
            fabs(mdl_line_offset(side->line, chain->points[index])) < chain->slack / 3)
            break;
    return wrap(chain, index);
}

static void flatten(MdlChain *chain, const MdlSide *side)
{
    uint32_t first = straight_end(chain, side, 0), last = straight_end(chain, side, 1);
    for (uint32_t i = first;; i = wrap(chain, i + 1)) {
        if (!(chain->vertices[i].flags & MDL_VERTEX_KNOT))
            chain->points[i] = mdl_line_nearest(side->line, chain->points[i]);
        if (i == last)
            break;
    }
    chain->vertices[first].flags |= MDL_VERTEX_KNOT | MDL_VERTEX_STRAIGHT;
    chain->vertices[last].flags |= MDL_VERTEX_KNOT;
}

static void fit_sides(MdlChain *chain)
{
    chain->side_count = 0;
    for (uint32_t first = 0, last = 1; last <= chain->last; last++) {
        gboolean corner = chain->vertices[last].flags & MDL_VERTEX_CORNER;
        if (!corner && last < chain->last)
            continue;
        MdlSide *sides = chain->sides + chain->side_count;
        uint32_t count = mdl_polygon_fit(chain->points, first, last, chain->slack, sides);
        sides[0].sharp[0] = (chain->vertices[first].flags & MDL_VERTEX_CORNER) != 0;
        sides[count - 1].sharp[1] = corner != 0;
        chain->side_count += count;
        first = last;
    }
}

void mdl_corners_find(MdlChain *chain)
{
    enum { MOST_SKIPPED = 2 };
    fit_sides(chain);
    for (int skipped = MOST_SKIPPED; skipped >= 0; skipped--)
        for (uint32_t i = 0; i < chain->side_count; i++)
            sharpen_across(chain, i, skipped);
    for (uint32_t i = 0; i < chain->side_count; i++)
        if (is_straight(chain, i))
            flatten(chain, &chain->sides[i]);
}
