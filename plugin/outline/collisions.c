#include "outline/collisions.h"

#include "base/memory.h"
#include "outline/contact.h"

#include <omp.h>
#include <string.h>

/* Added to a piece's reach, for the gap that curves keep and for their course between vertices. */
static const double margin = 0.1;
/* No vertex's home is nearer than this to a piece that it does not belong to. */
static const double home_spacing = 0.5;

/* Long pieces are cut into parts, so that each touches few cells. */
typedef struct {
    uint32_t boundary, vertex, part;
} Entry;

typedef struct {
    MdlOutlines *outlines;
    double scale; /* cells per pixel */
    int columns, rows;
    uint8_t *stirred; /* per cell: a fresh piece touches it */
    size_t *ends;     /* per cell, into `entries` */
    Entry *entries;
} Grid;

/* A pair is checked in the first cell that both touch, and only if one of them is fresh. */
enum { FIRST_COLUMN = 1, FIRST_ROW = 2, FRESH = 4, DUE = 7 };

typedef struct {
    MdlBox box;
    int duties;
    MdlVertex *knot;
    MdlArc arc;
    uint32_t piece_joints[2];
    double moved[2]; /* how far the piece's ends are from home */
    double reach;    /* how far the arc and its homes may lie from its chord */
    MdlBoundary *boundary;
} Part;

typedef struct {
    int left, top, right, bottom;
} Cells;

static int cell_of(const Grid *grid, double position, int count)
{
    return (int)CLAMP(position * grid->scale, 0, count - 1);
}

static Cells cells_of(const Grid *grid, MdlBox box)
{
    return (Cells){cell_of(grid, box.low.x, grid->columns), cell_of(grid, box.low.y, grid->rows),
                   cell_of(grid, box.high.x, grid->columns), cell_of(grid, box.high.y, grid->rows)};
}

static uint32_t count_parts(const Grid *grid, const MdlVertex *knot)
{
    MdlSpot from = knot->at, to = knot[knot->span].at;
    double extent =
        MAX(MAX(ABS(to.x - from.x), ABS(to.y - from.y)) / MDL_SPOTS_PER_PIXEL, (int)knot->span / 2);
    return 1 + (uint32_t)(extent * grid->scale / 2);
}

static MdlCubic part_cubic(const MdlVertex *knot, uint32_t part, uint32_t parts)
{
    MdlCubic whole = mdl_piece_cubic(knot);
    return parts == 1 ? whole : mdl_cubic_part(&whole, (double)part / parts, (part + 1.) / parts);
}

typedef enum { STIR, COUNT, ENTER } Pass;

static void visit_cell(const Grid *grid, Pass pass, size_t cell, Entry entry)
{
    if (pass == STIR) {
        __atomic_store_n(&grid->stirred[cell], TRUE, __ATOMIC_RELAXED);
    } else if (grid->stirred[cell]) {
        size_t slot = __atomic_fetch_add(&grid->ends[cell], 1, __ATOMIC_RELAXED);
        if (pass == ENTER)
            grid->entries[slot] = entry;
    }
}

static void visit_boundary(const Grid *grid, Pass pass, uint32_t index)
{
    const MdlBoundary *boundary = &grid->outlines->boundaries[index];
    const MdlVertex *vertices = grid->outlines->vertices;
    for (uint32_t v = boundary->first; v < boundary->last; v += vertices[v].span) {
        if (pass == STIR && !(vertices[v].flags & MDL_VERTEX_FRESH))
            continue;
        uint32_t parts = count_parts(grid, &vertices[v]);
        for (uint32_t part = 0; part < parts; part++) {
            MdlCubic cubic = part_cubic(&vertices[v], part, parts);
            Cells cells = cells_of(grid, mdl_cubic_box(&cubic, vertices[v].reach + margin));
            for (int y = cells.top; y <= cells.bottom; y++)
                for (int x = cells.left; x <= cells.right; x++)
                    visit_cell(grid, pass, (size_t)y * grid->columns + x, (Entry){index, v, part});
        }
    }
}

static gboolean is_near_stirred(const Grid *grid, const MdlBoundary *boundary)
{
    enum { WORTH_A_LOOK = 64 };
    Cells cells = cells_of(
        grid, (MdlBox){mdl_spot_point(boundary->bounds[0]), mdl_spot_point(boundary->bounds[1])});
    if ((int64_t)(cells.right - cells.left) * (cells.bottom - cells.top) > WORTH_A_LOOK)
        return TRUE;
    for (int y = cells.top; y <= cells.bottom; y++)
        for (int x = cells.left; x <= cells.right; x++)
            if (grid->stirred[(size_t)y * grid->columns + x])
                return TRUE;
    return FALSE;
}

static void run_pass(const Grid *grid, Pass pass)
{
#pragma omp parallel for schedule(dynamic, 256)
    for (uint32_t i = 0; i < grid->outlines->boundary_count; i++) {
        const MdlBoundary *boundary = &grid->outlines->boundaries[i];
        if (boundary->fresh || (pass != STIR && is_near_stirred(grid, boundary)))
            visit_boundary(grid, pass, i);
    }
}

static uint32_t joint_of(const MdlOutlines *outlines, const MdlBoundary *boundary, uint32_t vertex)
{
    return vertex == boundary->first  ? boundary->nodes[0]
           : vertex == boundary->last ? boundary->nodes[1]
                                      : outlines->node_count + vertex;
}

static void load_part(const Grid *grid, Entry entry, Part *part)
{
    MdlOutlines *outlines = grid->outlines;
    MdlVertex *knot = part->knot = &outlines->vertices[entry.vertex];
    part->boundary = &outlines->boundaries[entry.boundary];
    uint32_t parts = count_parts(grid, knot);
    part->arc.cubic = part_cubic(knot, entry.part, parts);
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t step = end * knot->span;
        part->piece_joints[end] = joint_of(outlines, part->boundary, entry.vertex + step);
        part->arc.joints[end] =
            entry.part == end * (parts - 1) ? part->piece_joints[end] : MDL_NO_JOINT;
        part->moved[end] =
            mdl_distance(mdl_spot_point(knot[step].at), mdl_spot_point(knot[step].home));
    }
    part->reach = knot->reach + margin;
    part->box = mdl_cubic_box(&part->arc.cubic, part->reach);
    const MdlPoint *p = part->arc.cubic.p;
    if (knot->flags & MDL_VERTEX_CURVED)
        part->reach += 0.75 * sqrt(MAX(mdl_segment_distance2(p[1], p[0], p[3]),
                                       mdl_segment_distance2(p[2], p[0], p[3])));
}

static void mark(const Part *part)
{
    __atomic_store_n(&part->knot->hit, TRUE, __ATOMIC_RELAXED);
    __atomic_store_n(&part->boundary->hit, TRUE, __ATOMIC_RELAXED);
}

/* Whether `point` lies between a piece and its vertices' homes. */
static gboolean is_swept(const MdlVertex *knot, MdlPoint point)
{
    MdlCubic cubic = mdl_piece_cubic(knot);
    MdlPoint previous = cubic.p[0];
    int turns = 0, steps = mdl_cubic_steps(&cubic, 0.02);
    for (int64_t i = 1; i <= steps + (int64_t)knot->span + 1; i++) {
        MdlPoint next = i <= steps ? mdl_cubic_at(&cubic, (double)i / steps)
                                   : mdl_spot_point(knot[steps + knot->span + 1 - i].home);
        turns += mdl_winding(point, previous, next);
        previous = next;
    }
    return turns + mdl_winding(point, previous, cubic.p[0]) != 0;
}

static gboolean straddles(MdlPoint from, MdlPoint to, MdlPoint a, MdlPoint b)
{
    MdlPoint way = mdl_minus(to, from);
    return mdl_cross(way, mdl_minus(a, from)) * mdl_cross(way, mdl_minus(b, from)) <= 0;
}

/* Whether a move from `from` to `to` crosses the polygon through the homes of a piece. */
static gboolean is_jumped(const MdlVertex *knot, MdlPoint from, MdlPoint to)
{
    for (uint32_t i = 0; i < knot->span; i++) {
        MdlPoint a = mdl_spot_point(knot[i].home), b = mdl_spot_point(knot[i + 1].home);
        if (straddles(from, to, a, b) && straddles(a, b, from, to) &&
            mdl_cross(mdl_minus(to, from), mdl_minus(b, a)) != 0)
            return TRUE;
    }
    return FALSE;
}

/* Curves that do not cross can still have changed places, as when one cuts off an island. So the
 * knots of `other` must not have passed over `part`, nor it over them. */
static void check_passing(const Part *part, const Part *other)
{
    const MdlPoint *p = part->arc.cubic.p;
    for (size_t end = 0; end < 2; end++) {
        uint32_t joint = other->arc.joints[end];
        if (joint == MDL_NO_JOINT || joint == part->piece_joints[0] ||
            joint == part->piece_joints[1])
            continue;
        MdlPoint point = other->arc.cubic.p[3 * end];
        double squared = mdl_segment_distance2(point, p[0], p[3]),
               far = part->reach + other->moved[end];
        if (part->knot->reach > 0 && squared <= part->reach * part->reach &&
            is_swept(part->knot, point))
            mark(part);
        if (other->moved[end] >= home_spacing && squared <= far * far &&
            is_jumped(part->knot, mdl_spot_point(other->knot[end * other->knot->span].home), point))
            mark(other);
    }
}

static void check_pair(const Part *a, const Part *b)
{
    /* The order of entries varies from run to run; the outcome must not. */
    if (a->knot < b->knot ? mdl_arcs_collide(&a->arc, &b->arc)
                          : mdl_arcs_collide(&b->arc, &a->arc)) {
        mark(a);
        mark(b);
    } else {
        check_passing(a, b);
        check_passing(b, a);
    }
}

static void check_cell(const Grid *grid, size_t cell, Part *parts)
{
    size_t first = cell ? grid->ends[cell - 1] : 0, count = grid->ends[cell] - first;
    int column = (int)(cell % grid->columns), row = (int)(cell / grid->columns);
    for (size_t i = 0; i < count && count > 1; i++) {
        Part *a = &parts[i];
        load_part(grid, grid->entries[first + i], a);
        a->duties = (cell_of(grid, a->box.low.x, grid->columns) == column) * FIRST_COLUMN |
                    (cell_of(grid, a->box.low.y, grid->rows) == row) * FIRST_ROW |
                    (a->knot->flags & MDL_VERTEX_FRESH ? FRESH : 0);
        for (const Part *b = parts; b < a; b++)
            if (((a->duties | b->duties) == DUE) & mdl_boxes_meet(&a->box, &b->box) &
                (a->knot != b->knot))
                check_pair(a, b);
    }
}

gboolean mdl_collisions_mark(MdlOutlines *outlines, GError **error)
{
    double spacing = sqrt(8. * outlines->width * outlines->height / outlines->vertex_count);
    Grid grid = {.outlines = outlines, .scale = 1 / CLAMP(2 * spacing, 4, 24)};
    grid.columns = 1 + (int)(outlines->width * grid.scale);
    grid.rows = 1 + (int)(outlines->height * grid.scale);
    size_t cells = (size_t)grid.columns * grid.rows, total = 0, fullest = 0;
    g_autofree uint8_t *stirred = grid.stirred = MDL_NEW(uint8_t, cells, error);
    g_autofree size_t *ends = grid.ends = MDL_NEW(size_t, cells, error);
    if (!ends)
        return FALSE;
    memset(stirred, 0, cells);
    memset(ends, 0, cells * sizeof *ends);
    run_pass(&grid, STIR);
    run_pass(&grid, COUNT);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t count = ends[cell];
        ends[cell] = total;
        total += count;
        fullest = MAX(fullest, count);
    }
    g_autofree Entry *entries = grid.entries = MDL_NEW(Entry, total, error);
    g_autofree Part *parts = MDL_NEW(Part, fullest * omp_get_max_threads(), error);
    if (!parts)
        return FALSE;
    run_pass(&grid, ENTER);
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t cell = 0; cell < cells; cell++)
        if (stirred[cell])
            check_cell(&grid, cell, parts + fullest * omp_get_thread_num());
    return TRUE;
}
