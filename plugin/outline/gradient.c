#include "outline/gradient.h"

#include "base/ramp.h"
#include "outline/fills.h"
#include "outline/markup.h"
#include "outline/network.h"

#include <stdlib.h>

/* A change of colour that rounding to 8 bits would hide. */
static const double unseen = 1 / 255.;

enum { STOPS = 17 };

/* The ramp along one direction. */
typedef struct {
    MdlPoint center, direction;
    double from, to; /* the region's extent, from the centre */
    double slopes[3];
    double swing; /* the greatest change of any channel */
} Axis;

static Axis measure_axis(const MdlOutlines *outlines, uint32_t label, const float *ramp,
                         int channels, MdlPoint direction)
{
    Axis axis = {.center = {ramp[MDL_RAMP_X] + 0.5, ramp[MDL_RAMP_Y] + 0.5},
                 .direction = direction};
    for (uint32_t i = outlines->first_loop[label]; i < outlines->first_loop[label + 1]; i++) {
        uint32_t half = outlines->loops[i].half;
        do {
            for (MdlWalk walk = mdl_walk_start(outlines, half); mdl_walk_next(&walk);) {
                for (int k = 0; k < 3; k++) {
                    double along = mdl_dot(mdl_minus(walk.cubic.p[k], axis.center), direction);
                    axis.from = MIN(axis.from, along);
                    axis.to = MAX(axis.to, along);
                }
            }
            half = mdl_half_next(outlines, half);
        } while (half != outlines->loops[i].half);
    }
    for (size_t c = 0; c < (size_t)channels; c++) {
        const float *slope = ramp + MDL_RAMP_SLOPES + 2 * c;
        axis.slopes[c] = mdl_dot((MdlPoint){slope[0], slope[1]}, direction);
        axis.swing = MAX(axis.swing, fabs(axis.slopes[c]) * MAX(axis.to, -axis.from));
    }
    return axis;
}

static MdlPoint steepest_direction(const float *ramp, int channels)
{
    double excess = 0, shear = 0;
    for (size_t c = 0; c < (size_t)channels; c++) {
        double x = ramp[MDL_RAMP_SLOPES + 2 * c], y = ramp[MDL_RAMP_SLOPES + 2 * c + 1];
        excess += x * x - y * y;
        shear += 2 * x * y;
    }
    double angle = atan2(shear, excess) / 2;
    return (MdlPoint){cos(angle), sin(angle)};
}

/* Whether plain mixing from stop `first` to stop `last` gives the stops between. */
static gboolean is_even(uint8_t stops[STOPS][3], int first, int last)
{
    for (int i = first + 1; i < last; i++)
        for (int c = 0; c < 3; c++)
            if (abs(stops[first][c] * (last - i) + stops[last][c] * (i - first) -
                    stops[i][c] * (last - first)) > last - first)
                return FALSE;
    return TRUE;
}

/* Clipping and colour management bend the ramp, which then needs more stops than two. */
static void append_stops(GString *svg, const MdlPicture *picture, const float *color,
                         const Axis *axis, double gain)
{
    uint8_t stops[STOPS][3];
    for (int i = 0; i < STOPS; i++) {
        float shaded[3];
        double along = axis->from + (axis->to - axis->from) * i / (STOPS - 1);
        for (int c = 0; c < MIN(picture->channels, 3); c++)
            shaded[c] = (float)(color[c] + gain * axis->slopes[c] * along);
        mdl_color_to_srgb(picture, shaded, stops[i]);
    }
    for (int i = 0, written = 0; i < STOPS; i++) {
        if (i > 0 && i < STOPS - 1 && is_even(stops, written, i + 1))
            continue;
        written = i;
        g_string_append(svg, "<stop");
        mdl_markup_number(svg, "offset", i / (STOPS - 1.));
        g_string_append_printf(svg, " stop-color=\"#%02x%02x%02x\"/>", stops[i][0], stops[i][1],
                               stops[i][2]);
    }
}

MdlGradients mdl_gradients_append(GString *svg, const MdlPicture *picture,
                                  const MdlPartition *partition, const MdlOutlines *outlines,
                                  uint32_t label, int most)
{
    const float *ramp = partition->ramps + label * mdl_ramp_length(partition->channels);
    int channels = partition->channels < 3 ? 1 : 3;
    MdlPoint steepest = steepest_direction(ramp, channels);
    Axis axes[] = {measure_axis(outlines, label, ramp, channels, steepest),
                   measure_axis(outlines, label, ramp, channels, mdl_rightward(steepest))};
    MdlGradients gradients = {axes[0].swing > unseen, 0};
    if (most > 1 && axes[1].swing > unseen)
        gradients = (MdlGradients){2, axes[1].swing / (axes[0].swing + axes[1].swing)};
    for (int i = 0; i < gradients.count; i++) {
        MdlPoint from = mdl_along(axes[i].center, axes[i].direction, axes[i].from);
        MdlPoint to = mdl_along(axes[i].center, axes[i].direction, axes[i].to);
        g_string_append_printf(
            svg, "<linearGradient id=\"g%u-%d\" gradientUnits=\"userSpaceOnUse\"", label, i);
        mdl_markup_number(svg, "x1", from.x);
        mdl_markup_number(svg, "y1", from.y);
        mdl_markup_number(svg, "x2", to.x);
        mdl_markup_number(svg, "y2", to.y);
        g_string_append_c(svg, '>');
        append_stops(svg, picture, partition->colors + (size_t)label * partition->channels,
                     &axes[i], 1 / (i ? gradients.overlay_opacity : 1 - gradients.overlay_opacity));
        g_string_append(svg, "</linearGradient>\n");
    }
    return gradients;
}
