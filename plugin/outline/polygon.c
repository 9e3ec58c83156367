#include "outline/polygon.h"

/* An end point may be this much further from its side than the others. */
static const double end_allowance = 0.45;
/* An edge whose ends differ by less, in pixels, is level or upright. */
static const double level_within = 0.2;

MdlLine mdl_line_fit(const MdlPoint *points, uint32_t first, uint32_t last)
{
    MdlPoint origin = points[first], chord = mdl_minus(points[last], origin), sum = {0, 0};
    uint32_t trim = last - first >= 4, count = last - first + 1 - 2 * trim;
    double xx = 0, xy = 0, yy = 0;
    for (uint32_t i = first + trim; i <= last - trim; i++) {
        MdlPoint p = mdl_minus(points[i], origin);
        sum = mdl_plus(sum, p);
        xx += p.x * p.x;
        xy += p.x * p.y;
        yy += p.y * p.y;
    }
    MdlPoint mean = mdl_times(sum, 1. / count);
    double excess = (xx - sum.x * mean.x - yy + sum.y * mean.y) / 2, shear = xy - sum.x * mean.y;
    double root = sqrt(excess * excess + shear * shear);
    MdlPoint axis =
        mdl_unit(excess >= 0 ? (MdlPoint){excess + root, shear} : (MdlPoint){shear, root - excess});
    if (MIN(fabs(axis.x), fabs(axis.y)) * count < level_within)
        axis = fabs(axis.x) >= fabs(axis.y) ? (MdlPoint){1, 0} : (MdlPoint){0, 1};
    return (MdlLine){mdl_plus(origin, mean), mdl_times(axis, mdl_dot(axis, chord) < 0 ? -1 : 1)};
}

/* A shallow staircase fits a band one pixel wide, but least squares misses that band's slope.
 * Finds the narrowest band by bisection, and takes its middle if it is narrow enough. */
static gboolean fit_staircase(const MdlPoint *points, uint32_t first, uint32_t last, MdlLine *line)
{
    enum { BISECTIONS = 7 };
    MdlLine band = *line;
    double tilt = 1. / (last - first);
    for (int round = 0; round < BISECTIONS; round++, tilt /= 2) {
        double low = INFINITY, high = -INFINITY;
        uint32_t lowest = first, highest = first;
        for (uint32_t i = first + 1; i < last; i++) {
            double offset = mdl_line_offset(band, points[i]);
            lowest = offset < low ? i : lowest;
            highest = offset > high ? i : highest;
            low = MIN(low, offset);
            high = MAX(high, offset);
        }
        MdlPoint right = mdl_rightward(band.direction);
        if (high - low > 1.6)
            return FALSE;
        if (high - low < 1) {
            *line = (MdlLine){mdl_along(band.center, right, (low + high) / 2), band.direction};
            return TRUE;
        }
        band.direction =
            mdl_unit(mdl_along(band.direction, right, highest > lowest ? tilt : -tilt));
    }
    return FALSE;
}

static gboolean stays_near(const MdlPoint *points, uint32_t first, uint32_t last, double slack,
                           MdlLine line)
{
    for (uint32_t i = first; i <= last && last - first > 1; i++)
        if (fabs(mdl_line_offset(line, points[i])) >
            slack + (i == first || i == last ? end_allowance : 0))
            return FALSE;
    return TRUE;
}

static gboolean try_side(const MdlPoint *points, uint32_t first, uint32_t last, double slack,
                         MdlSide *side)
{
    enum { SHORTEST_STAIRCASE = 24 };
    MdlLine line = mdl_line_fit(points, first, last);
    if (!stays_near(points, first, last, slack, line) &&
        !(slack >= 0.5 && last - first >= SHORTEST_STAIRCASE &&
          fit_staircase(points, first, last, &line) &&
          stays_near(points, first, last, slack, line)))
        return FALSE;
    *side = (MdlSide){.first = first,
                      .last = last,
                      .line = line,
                      .length = mdl_distance(points[first], points[last])};
    return TRUE;
}

/* Douglas and Peucker's splitting, but judged by the best line rather than by the chord. */
static uint32_t split(const MdlPoint *points, uint32_t first, uint32_t last, double slack,
                      int depth, MdlSide *sides)
{
    enum { LOPSIDED_DEPTH = 16 }; /* beyond it, halving keeps spirals and combs from costing n^2 */
    uint32_t farthest = first + (last - first) / 2;
    double worst = 0;
    MdlPoint origin = points[first], chord = mdl_minus(points[last], origin);
    double length = mdl_length(chord);
    MdlPoint axis = length > 0 ? mdl_times(chord, 1 / length) : (MdlPoint){1, 0};
    for (uint32_t i = first + 1; i < last; i++) {
        MdlPoint p = mdl_minus(points[i], origin);
        double across = mdl_cross(axis, p), ahead = mdl_dot(axis, p);
        double beyond = ahead - CLAMP(ahead, 0, length), gap = across * across + beyond * beyond;
        if (gap > worst) {
            worst = gap;
            farthest = i;
        }
    }
    if (sqrt(worst) <= 2 * slack + end_allowance && length > 0 &&
        try_side(points, first, last, slack, sides))
        return 1;
    if (last - first == 1)
        return try_side(points, first, last, slack, sides);
    if (depth > LOPSIDED_DEPTH && depth % 2)
        farthest = first + (last - first) / 2;
    uint32_t count = split(points, first, farthest, slack, depth + 1, sides);
    return count + split(points, farthest, last, slack, depth + 1, sides + count);
}

static double measure_bow(const MdlPoint *points, const MdlSide *side)
{
    uint32_t count = side->last - side->first - 1;
    if (count < 3)
        return 0;
    double moment = 0, norm = 0, scale = 2. / (count + 1);
    double mean_square = scale * scale * ((double)count * count - 1) / 12;
    for (uint32_t i = 1; i <= count; i++) {
        double t = i * scale - 1, shape = t * t - mean_square;
        moment += shape * mdl_line_offset(side->line, points[side->first + i]);
        norm += shape * shape;
    }
    return moment / norm;
}

/* How many points at one end of a side lie nearer to its neighbour's line than to its own. */
static uint32_t count_strays(const MdlPoint *points, const MdlSide *side, int direction,
                             MdlLine other)
{
    const MdlPoint *point = points + (direction > 0 ? side->first : side->last);
    uint32_t count = 0;
    for (point += direction; 2 * (count + 2) < side->last - side->first;
         point += direction, count++)
        if (fabs(mdl_line_offset(other, *point)) >= fabs(mdl_line_offset(side->line, *point)))
            break;
    return count;
}

/* Splitting can miss a blunt corner by a point or two, which makes a straight side seem bent. */
static void settle_joint(const MdlPoint *points, double slack, MdlSide *before, MdlSide *after)
{
    uint32_t joint = before->last + count_strays(points, after, 1, before->line) -
                     count_strays(points, before, -1, after->line);
    MdlSide first, second;
    if (joint != before->last && try_side(points, before->first, joint, slack, &first) &&
        try_side(points, joint, after->last, slack, &second)) {
        *before = first;
        *after = second;
    }
}

uint32_t mdl_polygon_fit(const MdlPoint *points, uint32_t first, uint32_t last, double slack,
                         MdlSide *sides)
{
    uint32_t count = split(points, first, last, slack, 0, sides), kept = 0;
    for (uint32_t i = 1; i < count; i++) {
        MdlSide *side = &sides[kept];
        double shorter = MIN(side->length, sides[i].length);
        MdlPoint turn = mdl_minus(side->line.direction, sides[i].line.direction);
        gboolean alike = mdl_length(turn) * shorter < 6 * slack &&
                         mdl_dot(side->line.direction, sides[i].line.direction) > 0.7;
        if (!alike || !try_side(points, side->first, sides[i].last, slack, side))
            sides[++kept] = sides[i];
    }
    for (uint32_t i = 0; i < kept; i++)
        settle_joint(points, slack, &sides[i], &sides[i + 1]);
    for (uint32_t i = 0; i <= kept; i++)
        sides[i].bow = measure_bow(points, &sides[i]);
    return kept + 1;
}
