/* After Schneider, "An algorithm for automatically fitting digitized curves" (1990), with
 * directions left free at corners. */
#include "outline/fit.h"

#include "base/simd.h"

enum { MOST_SAMPLES = 24, REFITS = 4 };

/* A fit that is off by the whole tolerance all along would show, so the mean is held to a share of
 * it. Where the points are unsure, a close fit would only follow their errors. */
static const double sure_mean_share = 0.3, unsure_mean_share = 0.5;
/* A line may join a curve at an angle of up to this sine. */
static const double unseen_kink = 0.06;

typedef struct {
    const MdlOutlines *outlines;
    const MdlVertex *first, *last; /* of the boundary */
    gboolean closed;
    double mean_share;
} Fitter;

/* The directions in which a piece must leave its two ends, or zero where it is free. */
typedef struct {
    MdlPoint from, to;
} Tangents;

typedef struct {
    int count;
    uint32_t stride;
    MdlPoint points[MOST_SAMPLES];
    double t[MOST_SAMPLES];
} Samples;

typedef struct {
    double worst, mean; /* squared */
    uint32_t where;
} Misfit;

static MdlPoint point_of(const MdlVertex *vertex)
{
    return mdl_spot_point(vertex->at);
}

static gboolean is_free(MdlPoint tangent)
{
    return tangent.x == 0 && tangent.y == 0;
}

static gboolean is_close(const Fitter *fitter, Misfit misfit)
{
    double limit = fitter->outlines->tolerance * fitter->outlines->tolerance;
    return misfit.worst <= limit && misfit.mean <= fitter->mean_share * fitter->mean_share * limit;
}

static void note(Misfit *misfit, double squared, uint32_t where)
{
    misfit->mean += squared;
    if (squared > misfit->worst) {
        misfit->worst = squared;
        misfit->where = where;
    }
}

/* Up to `steps` vertices onwards or back, but not past a knot. */
static const MdlVertex *neighbor(const Fitter *fitter, const MdlVertex *vertex, int direction,
                                 int steps)
{
    if (fitter->closed && vertex == (direction > 0 ? fitter->last : fitter->first))
        vertex = direction > 0 ? fitter->first : fitter->last;
    do
        vertex += direction;
    while (--steps > 0 && !(vertex->flags & MDL_VERTEX_KNOT));
    return vertex;
}

static MdlPoint smooth_direction(const Fitter *fitter, const MdlVertex *vertex, int steps)
{
    MdlPoint here = point_of(vertex);
    MdlPoint back = mdl_minus(here, point_of(neighbor(fitter, vertex, -1, steps)));
    MdlPoint ahead = mdl_minus(point_of(neighbor(fitter, vertex, 1, steps)), here);
    /* These weights make it exact on a circle. */
    return mdl_unit(mdl_along(mdl_times(back, mdl_dot(ahead, ahead)), ahead, mdl_dot(back, back)));
}

/* The direction of travel at a knot: that of a straight edge which ends there, if any does. */
static MdlPoint knot_direction(const Fitter *fitter, const MdlVertex *knot)
{
    if (knot->flags & MDL_VERTEX_CORNER)
        return (MdlPoint){0, 0};
    if (knot == fitter->last)
        knot = fitter->first;
    if (knot->flags & MDL_VERTEX_STRAIGHT)
        return mdl_unit(mdl_minus(point_of(neighbor(fitter, knot, 1, G_MAXINT)), point_of(knot)));
    const MdlVertex *before = neighbor(fitter, knot, -1, G_MAXINT);
    if (before->flags & MDL_VERTEX_STRAIGHT)
        return mdl_unit(mdl_minus(point_of(knot), point_of(before)));
    return smooth_direction(fitter, knot, 3);
}

static Misfit line_misfit(const MdlVertex *knot, uint32_t span)
{
    Misfit misfit = {0, 0, span / 2};
    MdlPoint from = point_of(knot), to = point_of(knot + span);
    for (uint32_t i = 1; i < span; i++)
        note(&misfit, mdl_segment_distance2(point_of(knot + i), from, to), i);
    misfit.mean /= span;
    return misfit;
}

MDL_INLINE void take_samples(const MdlVertex *knot, uint32_t span, Samples *samples)
{
    samples->stride = (span + MOST_SAMPLES - 1) / MOST_SAMPLES;
    samples->count = 0;
    MdlPoint previous = point_of(knot);
    double length = 1e-9;
    for (uint32_t i = samples->stride; i < span; i += samples->stride) {
        length += mdl_distance(previous, point_of(knot + i));
        previous = samples->points[samples->count] = point_of(knot + i);
        samples->t[samples->count++] = length;
    }
    double scale = 1 / (length + mdl_distance(previous, point_of(knot + span)));
    for (int i = 0; i < samples->count; i++)
        samples->t[i] *= scale;
}

/* Sets the handles by least squares at the samples' parameters. */
MDL_INLINE void solve_handles(const Samples *samples, Tangents tangents, MdlCubic *cubic)
{
    /* A faint pull towards the chord's thirds settles what the samples leave open. */
    const double prior = 1e-3;
    MdlPoint chord = mdl_minus(cubic->p[3], cubic->p[0]), u = tangents.from, v = tangents.to;
    double aa = prior, ab = 0, bb = prior, third = mdl_length(chord) / 3;
    MdlPoint ra = is_free(u) ? mdl_times(chord, prior / 3) : mdl_times(u, prior * third);
    MdlPoint rb = is_free(v) ? mdl_times(chord, -prior / 3) : mdl_times(v, prior * third);
    for (int i = 0; i < samples->count; i++) {
        double t = samples->t[i], s = 1 - t, a = 3 * s * s * t, b = 3 * s * t * t;
        MdlPoint rest =
            mdl_along(mdl_minus(samples->points[i], cubic->p[0]), chord, -(b + t * t * t));
        aa += a * a;
        ab += a * b;
        bb += b * b;
        ra = mdl_along(ra, rest, a);
        rb = mdl_along(rb, rest, b);
    }
    double determinant = aa * bb - ab * ab, shortest = third / 4;
    MdlPoint first = mdl_times(mdl_along(mdl_times(ra, bb), rb, -ab), 1 / determinant);
    MdlPoint second = mdl_times(mdl_along(mdl_times(rb, aa), ra, -ab), 1 / determinant);
    if (!is_free(u) && !is_free(v)) {
        double coupling = ab * mdl_dot(u, v), scale = 1 / (aa * bb - coupling * coupling);
        double along_u = (bb * mdl_dot(ra, u) - coupling * mdl_dot(rb, v)) * scale;
        double along_v = (aa * mdl_dot(rb, v) - coupling * mdl_dot(ra, u)) * scale;
        first = mdl_times(u, MAX(along_u, shortest));
        second = mdl_times(v, MAX(along_v, shortest));
    } else if (!is_free(u)) {
        first = mdl_times(u, MAX(mdl_dot(first, u), shortest));
        second = mdl_times(mdl_along(rb, first, -ab), 1 / bb);
    } else if (!is_free(v)) {
        second = mdl_times(v, MAX(mdl_dot(second, v), shortest));
        first = mdl_times(mdl_along(ra, second, -ab), 1 / aa);
    }
    cubic->p[1] = mdl_plus(cubic->p[0], first);
    cubic->p[2] = mdl_plus(cubic->p[3], second);
}

/* Moves `t` towards the curve's nearest point, and returns the squared distance from there. */
MDL_INLINE double approach(const MdlCubic *cubic, MdlPoint point, double *t)
{
    MdlPoint velocity = mdl_cubic_velocity(cubic, *t);
    double step = mdl_dot(mdl_minus(point, mdl_cubic_at(cubic, *t)), velocity) /
                  (mdl_dot(velocity, velocity) + 1e-9);
    *t = CLAMP(*t + step, 0, 1);
    MdlPoint gap = mdl_minus(point, mdl_cubic_at(cubic, *t));
    return mdl_dot(gap, gap);
}

MDL_INLINE Misfit sample_misfit(const MdlCubic *cubic, Samples *samples)
{
    double squared[MOST_SAMPLES];
    for (int i = 0; i < samples->count; i++)
        squared[i] = approach(cubic, samples->points[i], &samples->t[i]);
    Misfit misfit = {0, 0, samples->stride};
    for (int i = 0; i < samples->count; i++)
        note(&misfit, squared[i], (i + 1) * samples->stride);
    misfit.mean /= samples->count + 1;
    return misfit;
}

MDL_INLINE Misfit full_misfit(const MdlCubic *cubic, const Samples *samples, const MdlVertex *knot,
                              uint32_t span)
{
    Misfit misfit = {0, 0, span / 2};
    for (int sample = 0; sample <= samples->count; sample++) {
        uint32_t first = sample * samples->stride, count = MIN(samples->stride, span - first);
        double from = sample ? samples->t[sample - 1] : 0;
        double step = ((sample < samples->count ? samples->t[sample] : 1) - from) / count;
        for (uint32_t i = !sample; i < count; i++) {
            double t = from + i * step;
            note(&misfit, approach(cubic, point_of(knot + first + i), &t), first + i);
        }
    }
    misfit.mean /= span;
    return misfit;
}

/* A cubic that never turns back along its chord cannot cross itself. */
static gboolean advances(const MdlCubic *cubic)
{
    MdlPoint chord = mdl_minus(cubic->p[3], cubic->p[0]);
    double pace[3];
    for (int i = 0; i < 3; i++)
        pace[i] = mdl_dot(mdl_minus(cubic->p[i + 1], cubic->p[i]), chord);
    return pace[0] > 0 && pace[2] > 0 && pace[1] > -0.5 * sqrt(pace[0] * pace[2]);
}

/* Leaves the handles in `knot`. The misfit is infinite if they are unusable. */
MDL_VECTORIZED
static Misfit fit_cubic(const Fitter *fitter, MdlVertex *knot, uint32_t span, Tangents tangents)
{
    Samples samples;
    take_samples(knot, span, &samples);
    MdlCubic cubic = {{point_of(knot), {0, 0}, {0, 0}, point_of(knot + span)}};
    double tolerance = fitter->outlines->tolerance;
    Misfit misfit;
    for (int round = 0;; round++) {
        solve_handles(&samples, tangents, &cubic);
        for (int i = 0; i < 2; i++) {
            knot->handles[i] = mdl_knot_spot(fitter->outlines, cubic.p[i + 1]);
            cubic.p[i + 1] = mdl_spot_point(knot->handles[i]);
        }
        misfit = sample_misfit(&cubic, &samples);
        double hopeless = tolerance * (1 + (REFITS - round) * (0.3 + MIN(span, 200) / 100.));
        if (is_close(fitter, misfit) || round == REFITS || misfit.worst > hopeless * hopeless)
            break;
    }
    if (samples.stride > 1 && is_close(fitter, misfit))
        misfit = full_misfit(&cubic, &samples, knot, span);
    if (!advances(&cubic))
        misfit.worst = INFINITY;
    return misfit;
}

static void accept(MdlVertex *knot, uint32_t span, gboolean curved, Misfit misfit)
{
    int64_t moved = 0;
    for (uint32_t i = 0; i <= span; i++) {
        int64_t dx = knot[i].at.x - knot[i].home.x, dy = knot[i].at.y - knot[i].home.y;
        moved = MAX(moved, dx * dx + dy * dy);
    }
    knot->span = span;
    knot->reach = (float)(sqrt(misfit.worst) + sqrt((double)moved) / MDL_SPOTS_PER_PIXEL);
    knot->flags &= ~MDL_VERTEX_CURVED;
    knot->flags |= MDL_VERTEX_FRESH | (curved ? MDL_VERTEX_CURVED : 0);
}

static void fit_range(const Fitter *fitter, MdlVertex *knot, uint32_t span, Tangents tangents);

static void split_range(const Fitter *fitter, MdlVertex *knot, uint32_t span, uint32_t where,
                        Tangents tangents)
{
    /* Splits near an end would make slivers, and take quadratic time. */
    where = CLAMP(where, MAX(span / 5, 1), span - MAX(span / 5, 1));
    MdlVertex *middle = knot + where;
    middle->at = mdl_knot_spot(fitter->outlines, point_of(middle));
    uint32_t steps = MIN(where, span - where) / 3;
    MdlPoint direction = smooth_direction(fitter, middle, (int)CLAMP(steps, 2, 12));
    middle->flags |= MDL_VERTEX_KNOT;
    fit_range(fitter, knot, where, (Tangents){tangents.from, mdl_times(direction, -1)});
    fit_range(fitter, middle, span - where, (Tangents){direction, tangents.to});
}

static void fit_range(const Fitter *fitter, MdlVertex *knot, uint32_t span, Tangents tangents)
{
    Misfit misfit = {0, 0, span / 2};
    MdlPoint heading = mdl_unit(mdl_minus(point_of(knot + span), point_of(knot)));
    gboolean in_line = fabs(mdl_cross(heading, tangents.from)) < unseen_kink &&
                       fabs(mdl_cross(heading, tangents.to)) < unseen_kink;
    if (span == 1 || (in_line && !is_free(heading))) {
        misfit = line_misfit(knot, span);
        if (is_close(fitter, misfit)) {
            accept(knot, span, FALSE, misfit);
            return;
        }
    }
    if (!is_free(heading)) {
        misfit = fit_cubic(fitter, knot, span, tangents);
        if (is_close(fitter, misfit)) {
            accept(knot, span, TRUE, misfit);
            return;
        }
    }
    split_range(fitter, knot, span, misfit.where, tangents);
}

static Fitter fitter_for(const MdlOutlines *outlines, const MdlBoundary *boundary)
{
    return (Fitter){outlines, outlines->vertices + boundary->first,
                    outlines->vertices + boundary->last, boundary->closed,
                    unsure_mean_share +
                        boundary->certainty * (sure_mean_share - unsure_mean_share)};
}

static Tangents tangents_of(const Fitter *fitter, const MdlVertex *knot, uint32_t span)
{
    return (Tangents){knot_direction(fitter, knot),
                      mdl_times(knot_direction(fitter, knot + span), -1)};
}

void mdl_fit_boundary(const MdlOutlines *outlines, MdlBoundary *boundary)
{
    Fitter fitter = fitter_for(outlines, boundary);
    for (MdlVertex *knot = outlines->vertices + boundary->first; knot < fitter.last;) {
        uint32_t span = neighbor(&fitter, knot, 1, G_MAXINT) - knot;
        if (knot->flags & MDL_VERTEX_STRAIGHT)
            accept(knot, span, FALSE, line_misfit(knot, span));
        else
            fit_range(&fitter, knot, span, tangents_of(&fitter, knot, span));
        knot += span;
    }
}

void mdl_fit_again(const MdlOutlines *outlines, const MdlBoundary *boundary, MdlVertex *knot,
                   gboolean split)
{
    Fitter fitter = fitter_for(outlines, boundary);
    Tangents tangents = tangents_of(&fitter, knot, knot->span);
    knot->flags &= ~MDL_VERTEX_STRAIGHT;
    if (split)
        split_range(&fitter, knot, knot->span, line_misfit(knot, knot->span).where, tangents);
    else
        fit_range(&fitter, knot, knot->span, tangents);
}
