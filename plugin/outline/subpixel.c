#include "outline/subpixel.h"

#include "base/ramp.h"
#include "base/simd.h"
#include "outline/trace.h"

/* JPEG blurs colour far more than brightness, so colour counts for this little. */
static const float chroma_weight = 0.03f;
/* Pixels that are this close to their regions' colours, over the contrast, are unmixed. */
static const float crisp_within = 0.04f;
/* Mean squared misfits, over the squared contrast, between which trust in the colours fades. */
static const double clean_misfit = 0.05, hopeless_misfit = 0.15;
/* Mean mixing at the steps of a staircase, from a hard edge to an anti-aliased one. */
static const double hard_mixing = 0.08, soft_mixing = 0.2;

typedef struct {
    const MdlOutlines *outlines;
    const MdlEvidence *evidence;
    const uint32_t *labels; /* right and left */
    float left[MDL_MAX_CHANNELS], step[MDL_MAX_CHANNELS], inverse_contrast;
    double misfit;
    size_t readings;
} Gauge;

MDL_INLINE float product(int channels, const float *a, const float *b)
{
    float sum = 0;
    for (int c = 0; c < channels; c++)
        sum += a[c] * b[c];
    if (channels != 3)
        return sum;
    return chroma_weight * sum + (0.299f * a[0] + 0.587f * a[1] + 0.114f * a[2]) *
                                     (0.299f * b[0] + 0.587f * b[1] + 0.114f * b[2]);
}

MDL_INLINE void calibrate(int channels, Gauge *gauge, MdlPoint where)
{
    const MdlPartition *partition = gauge->evidence->partition;
    for (int c = 0; c < channels; c++) {
        float colors[2];
        for (int side = 0; side < 2; side++) {
            size_t label = gauge->labels[side];
            colors[side] = partition->colors[label * channels + c];
            if (partition->ramps)
                colors[side] +=
                    mdl_ramp_offset(partition->ramps + label * mdl_ramp_length(channels), c,
                                    (float)where.x - 0.5f, (float)where.y - 0.5f);
        }
        gauge->left[c] = colors[1];
        gauge->step[c] = colors[0] - colors[1];
    }
    gauge->inverse_contrast = 1 / (product(channels, gauge->step, gauge->step) + 1e-20f);
}

/* How much of the pixel the region on the right covers; notes what no mix of the two explains. */
MDL_INLINE float read_share(int channels, Gauge *gauge, int x, int y)
{
    const MdlPicture *picture = gauge->evidence->picture;
    size_t pixel = (size_t)y * picture->width + x;
    gauge->readings++;
    if (gauge->labels[0] == MDL_OUTSIDE || gauge->labels[1] == MDL_OUTSIDE) {
        uint32_t label = MAX(gauge->labels[0], gauge->labels[1]);
        float shown = gauge->evidence->labels[pixel] != MDL_OUTSIDE;
        if (picture->coverage)
            shown = (float)picture->coverage[pixel] / MAX(gauge->outlines->opacity[label], 1);
        return label == gauge->labels[0] ? MIN(shown, 1) : MAX(1 - shown, 0);
    }
    float color[MDL_MAX_CHANNELS];
    if (picture->type == MDL_SAMPLE_U8)
        for (int c = 0; c < channels; c++)
            color[c] = ((const uint8_t *)picture->samples)[pixel * channels + c] * (1 / 255.f);
    else
        mdl_picture_read(picture, pixel, 1, color);
    for (int c = 0; c < channels; c++)
        color[c] -= gauge->left[c];
    float share = product(channels, color, gauge->step) * gauge->inverse_contrast;
    share = share > 0 ? MIN(share, 1) : 0; /* also for NaN */
    for (int c = 0; c < channels; c++)
        color[c] -= share * gauge->step[c];
    float misfit = product(channels, color, color) * gauge->inverse_contrast;
    gauge->misfit += misfit < 1 ? misfit : 1;
    return share;
}

/* How much of the pixel at (x, y), on `side` of an edge, is given up at that edge. A pixel in a
 * thin stroke gives way on two sides, and most on that from which the stroke leans away. */
MDL_INLINE float retreat(int channels, Gauge *gauge, int side, int x, int y, MdlSpot inward,
                         const float foreign[2], gboolean probe)
{
    x += inward.x;
    y += inward.y;
    uint32_t behind = mdl_label_at(gauge->outlines, gauge->evidence->labels, x, y);
    if (behind == gauge->labels[side] && probe) {
        float share = read_share(channels, gauge, x, y), stray = side ? share : 1 - share;
        gauge->misfit += 4 * stray * stray;
    }
    if (behind == gauge->labels[side] || behind == MDL_BEYOND)
        return foreign[side];
    float lost = MIN(foreign[side], 0.6f);
    if (behind != gauge->labels[!side])
        return lost / 2;
    float share = read_share(channels, gauge, x, y), spill = side ? 1 - share : share;
    return lost * (spill + 0.02f) / (spill + foreign[!side] + 0.04f);
}

/* Sets `at` as if the colours were wholly trusted, and returns how mixed the two pixels are. */
MDL_INLINE float place_vertex(int channels, Gauge *gauge, MdlVertex *vertex, gboolean probe)
{
    MdlPoint right = mdl_rightward(mdl_heading_vector(vertex->heading));
    MdlSpot in = {(int)right.x, (int)right.y}, out = {-in.x, -in.y};
    int x = (vertex->home.x + in.x) / MDL_SPOTS_PER_PIXEL;
    int y = (vertex->home.y + in.y) / MDL_SPOTS_PER_PIXEL;
    float foreign[2] = {1 - read_share(channels, gauge, x, y),
                        read_share(channels, gauge, x - in.x, y - in.y)};
    float shift = retreat(channels, gauge, 0, x, y, in, foreign, probe) -
                  retreat(channels, gauge, 1, x - in.x, y - in.y, out, foreign, probe);
    if (MAX(foreign[0], foreign[1]) < crisp_within) {
        vertex->flags |= MDL_VERTEX_CRISP;
        return 0;
    }
    int spots = (int)(CLAMP(shift, -0.7f, 0.7f) * MDL_SPOTS_PER_PIXEL);
    vertex->at = (MdlSpot){vertex->home.x + spots * in.x, vertex->home.y + spots * in.y};
    return foreign[0] + foreign[1];
}

static double ramp_between(double value, double zero, double one)
{
    return CLAMP((value - zero) / (one - zero), 0, 1);
}

MDL_INLINE double place(int channels, Gauge *gauge, MdlVertex *first, MdlVertex *last)
{
    double mixing = 0;
    size_t steps = 0;
    for (MdlVertex *vertex = first; vertex <= last; vertex++) {
        if (vertex == first || gauge->evidence->partition->ramps)
            calibrate(channels, gauge, mdl_spot_point(vertex->home));
        float mixed = place_vertex(channels, gauge, vertex, (vertex - first) % 4 == 1);
        /* A straight run of unmixed pixels says nothing about anti-aliasing. */
        if (vertex > first && vertex < last && vertex[-1].heading == vertex[1].heading &&
            vertex->heading != vertex[1].heading) {
            mixing += mixed;
            steps++;
        }
    }
    double trust = ramp_between(gauge->misfit / gauge->readings, hopeless_misfit, clean_misfit);
    for (MdlVertex *vertex = first; vertex <= last && trust < 1; vertex++) {
        vertex->at.x = vertex->home.x + (int)(trust * (vertex->at.x - vertex->home.x));
        vertex->at.y = vertex->home.y + (int)(trust * (vertex->at.y - vertex->home.y));
    }
    return steps ? trust * ramp_between(mixing / steps, hard_mixing, soft_mixing) : trust;
}

MDL_VECTORIZED
double mdl_subpixel_place(MdlOutlines *outlines, const MdlBoundary *boundary,
                          const MdlEvidence *evidence)
{
    Gauge gauge;
    gauge.outlines = outlines;
    gauge.evidence = evidence;
    gauge.labels = boundary->labels;
    gauge.misfit = 0;
    gauge.readings = 0;
    int ends = !boundary->closed;
    return MDL_FOR_CHANNELS(evidence->picture->channels, place, &gauge,
                            outlines->vertices + boundary->first + ends,
                            outlines->vertices + boundary->last - ends);
}
