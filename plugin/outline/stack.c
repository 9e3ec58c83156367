#include "outline/stack.h"

#include "base/memory.h"

/* How far a shape reaches under a later one, in pixels, if that is wide and if it is thin. */
static const double deep = 1.2, shallow = 0.25;
/* The hidden edge may stray by this share of its depth. */
static const double looseness = 0.4;

static uint32_t rank_of(const MdlStack *stack, uint32_t label)
{
    return label == MDL_BEYOND ? 0 : stack->ranks[label];
}

static uint32_t find_root(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static uint32_t web_of(const MdlOutlines *outlines, uint32_t *webs, const MdlLoop *loop)
{
    return find_root(webs, outlines->boundaries[loop->half / 2].nodes[0]);
}

/* Lowers each web's rank to the lowest in or under its regions. Returns whether any changed. */
static gboolean lower_webs(const MdlStack *stack, uint32_t *webs, uint32_t *lowest)
{
    const MdlOutlines *outlines = stack->outlines;
    gboolean changed = FALSE;
    /* A region has a higher label than the one around it, so one pass nearly always does. */
    for (uint32_t label = outlines->label_count + 1; label-- > 0;) {
        const MdlLoop *first = outlines->loops + outlines->first_loop[label];
        const MdlLoop *end = outlines->loops + outlines->first_loop[label + 1];
        uint32_t rank = stack->ranks[label];
        for (const MdlLoop *loop = first; loop < end; loop++)
            if (loop->hole)
                rank = MIN(rank, lowest[web_of(outlines, webs, loop)]);
        for (const MdlLoop *loop = first; loop < end; loop++) {
            uint32_t *web_rank = &lowest[web_of(outlines, webs, loop)];
            if (!loop->hole && rank < *web_rank) {
                *web_rank = rank;
                changed = TRUE;
            }
        }
    }
    return changed;
}

/* A web is a connected set of boundaries. Each but the frame's is the content of one hole. */
gboolean mdl_stack_find_covered(MdlStack *stack, GError **error)
{
    const MdlOutlines *outlines = stack->outlines;
    g_autofree uint32_t *webs = MDL_NEW(uint32_t, outlines->node_count, error);
    g_autofree uint32_t *lowest = MDL_NEW(uint32_t, outlines->node_count, error);
    stack->covered = MDL_NEW(uint8_t, outlines->loop_count, error);
    if (!stack->covered)
        return FALSE;
    for (uint32_t node = 0; node < outlines->node_count; node++) {
        webs[node] = node;
        lowest[node] = UINT32_MAX;
    }
    for (uint32_t i = 0; i < outlines->boundary_count; i++) {
        uint32_t a = find_root(webs, outlines->boundaries[i].nodes[0]);
        uint32_t b = find_root(webs, outlines->boundaries[i].nodes[1]);
        webs[MAX(a, b)] = MIN(a, b);
    }
    while (lower_webs(stack, webs, lowest))
        continue;
    for (uint32_t i = 0; i < outlines->loop_count; i++) {
        const MdlLoop *loop = &outlines->loops[i];
        uint32_t rank = stack->ranks[loop->label];
        stack->covered[i] = loop->hole && rank && lowest[web_of(outlines, webs, loop)] > rank;
    }
    return TRUE;
}

void mdl_stack_clear(MdlStack *stack)
{
    g_clear_pointer(&stack->covered, g_free);
}

/* Draws a hidden edge as few lines: each goes on while one direction suits all its points. */
typedef struct {
    const MdlStack *stack;
    const MdlPen *pen;
    uint32_t rank;
    MdlPoint ends[2];     /* of the half */
    gboolean closed;      /* the half meets no node */
    gboolean started;     /* the pen is down */
    MdlPoint anchor, tip; /* the pen's position, and the last point accepted */
    MdlPoint left, right; /* the directions that remain; zero for any */
} Underlap;

static void draw_to_tip(Underlap *underlap)
{
    underlap->anchor = mdl_spot_point(mdl_point_spot(underlap->stack->outlines, underlap->tip, 10));
    (underlap->started ? underlap->pen->line : underlap->pen->move)(underlap->pen->data,
                                                                    underlap->anchor);
    underlap->started = TRUE;
    underlap->left = underlap->right = (MdlPoint){0, 0};
}

static void pass_through(Underlap *underlap, MdlPoint point, double leeway)
{
    MdlPoint way = mdl_minus(point, underlap->anchor),
             so_far = mdl_minus(underlap->tip, underlap->anchor);
    if (underlap->started &&
        (mdl_cross(underlap->left, way) < 0 || mdl_cross(way, underlap->right) < 0 ||
         mdl_dot(way, so_far) < mdl_dot(so_far, so_far))) {
        draw_to_tip(underlap);
        way = mdl_minus(point, underlap->anchor);
    }
    underlap->tip = point;
    if (!underlap->started) {
        draw_to_tip(underlap);
        return;
    }
    double length = mdl_length(way);
    if (length <= leeway)
        return;
    MdlPoint left = mdl_along(way, mdl_rightward(way), -leeway / length);
    MdlPoint right = mdl_along(way, mdl_rightward(way), leeway / length);
    if (mdl_cross(underlap->left, left) >= 0)
        underlap->left = left;
    if (mdl_cross(right, underlap->right) >= 0)
        underlap->right = right;
}

/* Whether later shapes cover the pixels within `radius` of a point, as far as nine of them tell. */
static gboolean is_hidden(const Underlap *underlap, MdlPoint point, double radius)
{
    const MdlOutlines *outlines = underlap->stack->outlines;
    int columns[3], rows[3];
    for (int i = 0; i < 3; i++) {
        columns[i] = (int)CLAMP(point.x + (i - 1) * radius, 0, outlines->width - 1);
        rows[i] = (int)CLAMP(point.y + (i - 1) * radius, 0, outlines->height - 1);
    }
    for (int y = 0; y < 3; y++) {
        const uint32_t *row = underlap->stack->labels + (size_t)rows[y] * outlines->width;
        for (int x = 0; x < 3; x++)
            if (underlap->stack->ranks[row[columns[x]]] <= underlap->rank)
                return FALSE;
    }
    return TRUE;
}

/* Adds the point that lies under the later shape, in the direction `away` from its edge. */
static void reach_under(Underlap *underlap, MdlPoint edge, MdlPoint away)
{
    /* The curves may stray from the labels by about this much. */
    double doubt = 0.5 + underlap->stack->outlines->tolerance;
    double depth = deep;
    if (!is_hidden(underlap, mdl_along(edge, away, deep + doubt), doubt)) {
        depth = shallow;
        if (is_hidden(underlap, mdl_along(edge, away, 1 + doubt), 0) &&
            is_hidden(underlap, mdl_along(edge, away, 1), 0))
            depth = deep / 2;
        /* The later shape may taper to a junction. */
        for (int end = 0; end < 2 && !underlap->closed; end++)
            depth = MIN(depth, 0.05 + mdl_distance(edge, underlap->ends[end]) / 5);
    }
    pass_through(underlap, mdl_along(edge, away, depth), looseness * depth);
}

static MdlPoint leftward_at(const MdlCubic *cubic, double t)
{
    return mdl_times(mdl_rightward(mdl_unit(mdl_cubic_velocity(cubic, t))), -1);
}

static void round_knot(Underlap *underlap, MdlPoint knot, MdlPoint before, MdlPoint after)
{
    MdlPoint middle = mdl_unit(mdl_plus(before, after));
    if (mdl_dot(before, after) > 0.8) {
        reach_under(underlap, knot, middle);
    } else if (mdl_cross(before, after) < 0) { /* a tip of the later shape */
        pass_through(underlap, mdl_along(knot, middle, shallow), looseness * shallow);
    } else {
        reach_under(underlap, knot, before);
        reach_under(underlap, knot, after);
    }
}

static void draw_underlap(const MdlStack *stack, uint32_t half, const MdlPen *pen)
{
    const MdlOutlines *outlines = stack->outlines;
    Underlap underlap = {
        .stack = stack,
        .pen = pen,
        .rank = stack->ranks[mdl_half_label(outlines, half)],
        .ends = {mdl_half_start(outlines, half), mdl_half_start(outlines, half ^ 1)},
        .closed = outlines->boundaries[half / 2].closed,
    };
    underlap.started = !underlap.closed;
    underlap.anchor = underlap.tip = underlap.ends[0];
    MdlWalk walk = mdl_walk_start(outlines, half ^ 1);
    mdl_walk_next(&walk);
    MdlPoint before = mdl_times(leftward_at(&walk.cubic, 0), -1);
    gboolean at_node = !underlap.closed;
    for (walk = mdl_walk_start(outlines, half); mdl_walk_next(&walk); at_node = FALSE) {
        const MdlCubic *cubic = &walk.cubic;
        MdlPoint away = leftward_at(cubic, 0);
        if (!at_node)
            round_knot(&underlap, cubic->p[0], before, away);
        double length = mdl_distance(cubic->p[0], cubic->p[1]) +
                        mdl_distance(cubic->p[1], cubic->p[2]) +
                        mdl_distance(cubic->p[2], cubic->p[3]);
        int steps = MAX(2 + (int)(length / 1.5), mdl_cubic_steps(cubic, shallow / 3));
        for (int i = 1; i < steps; i++) {
            double t = (double)i / steps;
            reach_under(&underlap, mdl_cubic_at(cubic, t),
                        walk.curved ? leftward_at(cubic, t) : away);
        }
        before = leftward_at(cubic, 1);
    }
    draw_to_tip(&underlap);
    if (!underlap.closed)
        pen->line(pen->data, underlap.ends[1]);
}

static void draw_loop(const MdlStack *stack, const MdlLoop *loop, const MdlPen *pen)
{
    const MdlOutlines *outlines = stack->outlines;
    uint32_t rank = stack->ranks[loop->label], half = loop->half;
    do {
        uint32_t next = mdl_half_next(outlines, half);
        gboolean under = rank && rank_of(stack, mdl_half_label(outlines, half ^ 1)) > rank;
        if (half == loop->half && !(under && outlines->boundaries[half / 2].closed))
            pen->move(pen->data, mdl_half_start(outlines, half));
        if (under)
            draw_underlap(stack, half, pen);
        else
            mdl_half_draw(outlines, half, next == loop->half, pen);
        if (under && next == loop->half)
            pen->close(pen->data);
        half = next;
    } while (half != loop->half);
}

void mdl_stack_draw_region(const MdlStack *stack, uint32_t label, const MdlPen *pen)
{
    const MdlOutlines *outlines = stack->outlines;
    for (uint32_t i = outlines->first_loop[label]; i < outlines->first_loop[label + 1]; i++)
        if (!stack->covered[i])
            draw_loop(stack, &outlines->loops[i], pen);
}
