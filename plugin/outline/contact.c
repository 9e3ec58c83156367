#include "outline/contact.h"

static const double least_gap = 0.03; /* pixels */
static const double least_sine = 0.02;

/* Whether `other` lies wholly to one side of the band around `cubic`'s chord, or past its ends. */
static gboolean clears_band(const MdlCubic *cubic, const MdlCubic *other)
{
    MdlPoint chord = mdl_minus(cubic->p[3], cubic->p[0]);
    MdlCubic own, seen;
    for (int i = 0; i < 4; i++) {
        MdlPoint p = mdl_minus(cubic->p[i], cubic->p[0]), q = mdl_minus(other->p[i], cubic->p[0]);
        own.p[i] = (MdlPoint){mdl_dot(chord, p), mdl_cross(chord, p)};
        seen.p[i] = (MdlPoint){mdl_dot(chord, q), mdl_cross(chord, q)};
    }
    MdlBox band = mdl_cubic_box(&own, least_gap * mdl_length(chord)), box = mdl_cubic_box(&seen, 0);
    return !mdl_boxes_meet(&band, &box);
}

/* Whether a line through the point where both start has one on either side. */
static gboolean fan_apart(const MdlCubic *a, const MdlCubic *b)
{
    MdlPoint origin = a->p[0];
    MdlPoint normal =
        mdl_minus(mdl_unit(mdl_minus(a->p[3], origin)), mdl_unit(mdl_minus(b->p[3], origin)));
    double margin = least_sine * least_sine * mdl_dot(normal, normal);
    for (int i = 1; i < 4; i++) {
        MdlPoint p = mdl_minus(a->p[i], origin), q = mdl_minus(b->p[i], origin);
        double ahead = mdl_dot(p, normal), behind = mdl_dot(q, normal);
        if (ahead <= 0 || behind >= 0 || ahead * ahead < margin * mdl_dot(p, p) ||
            behind * behind < margin * mdl_dot(q, q))
            return FALSE;
    }
    return TRUE;
}

static gboolean plainly_apart(const MdlArc *a, const MdlArc *b)
{
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            if (a->joints[i] == b->joints[j] && a->joints[i] != MDL_NO_JOINT) {
                MdlCubic first = i ? mdl_cubic_reversed(&a->cubic) : a->cubic;
                MdlCubic second = j ? mdl_cubic_reversed(&b->cubic) : b->cubic;
                return fan_apart(&first, &second);
            }
    return clears_band(&a->cubic, &b->cubic) || clears_band(&b->cubic, &a->cubic);
}

static double extent(const MdlArc *arc)
{
    MdlBox box = mdl_cubic_box(&arc->cubic, 0);
    return box.high.x - box.low.x + box.high.y - box.low.y;
}

gboolean mdl_arcs_collide(const MdlArc *a, const MdlArc *b)
{
    if (plainly_apart(a, b))
        return FALSE;
    const MdlArc *larger = extent(a) >= extent(b) ? a : b, *smaller = larger == a ? b : a;
    if (extent(larger) < 4 * least_gap)
        return TRUE;
    MdlArc head = {mdl_cubic_part(&larger->cubic, 0, 0.5), {larger->joints[0], MDL_NO_JOINT}};
    MdlArc tail = {mdl_cubic_part(&larger->cubic, 0.5, 1), {MDL_NO_JOINT, larger->joints[1]}};
    return mdl_arcs_collide(&head, smaller) || mdl_arcs_collide(&tail, smaller);
}
