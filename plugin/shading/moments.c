#include "shading/moments.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "base/simd.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { TILE_HEIGHT = 16, TILE_AREA = MDL_SPAN * TILE_HEIGHT, SLOT_BITS = 13 };
G_STATIC_ASSERT(1 << SLOT_BITS >= 2 * TILE_AREA);

typedef struct {
    const MdlField *field; /* or else the source */
    const MdlSource *source;
    int width, height, channels;
    const uint32_t *labels;
} Job;

/* The sums within one tile, by label in order of appearance. */
typedef struct {
    float pixels[MDL_SPAN * MDL_MAX_CHANNELS];
    uint8_t coverage[MDL_SPAN];
    uint16_t slots[1 << SLOT_BITS];
    uint32_t labels[TILE_AREA], count;
    double sums[];
} Tally;

MDL_INLINE double *sums_for(Tally *tally, uint32_t label, size_t length)
{
    uint32_t slot = label * 0x9e3779b1u >> (32 - SLOT_BITS);
    while (tally->slots[slot] && tally->labels[tally->slots[slot] - 1] != label)
        slot = (slot + 1) % (1 << SLOT_BITS);
    if (!tally->slots[slot]) {
        memset(tally->sums + tally->count * length, 0, length * sizeof(double));
        tally->labels[tally->count] = label;
        tally->slots[slot] = (uint16_t)++tally->count;
    }
    return tally->sums + (tally->slots[slot] - 1) * length;
}

/* Adds the pixels from `start` to `end` of a span that begins at (left, y). */
MDL_INLINE void add_run(int channels, const float *pixels, const uint8_t *weight, int start,
                        int end, double left, double y, double *restrict sums)
{
    double z[MDL_MAX_CHANNELS], zx[MDL_MAX_CHANNELS];
    uint32_t w = 0, wx = 0, wxx = 0;
    for (int c = 0; c < channels; c++)
        z[c] = zx[c] = 0;
    for (int x = start; x < end; x++) {
        w += weight[x];
        wx += weight[x] * x;
        wxx += weight[x] * x * x;
        double own = weight[x], lever = weight[x] * x;
        for (int c = 0; c < channels; c++) {
            z[c] += own * pixels[x * channels + c];
            zx[c] += lever * pixels[x * channels + c];
        }
    }
    double sum_x = wx + left * w;
    sums[MDL_SUM_1] += w;
    sums[MDL_SUM_X] += sum_x;
    sums[MDL_SUM_Y] += y * w;
    sums[MDL_SUM_XX] += wxx + left * (wx + sum_x);
    sums[MDL_SUM_XY] += y * sum_x;
    sums[MDL_SUM_YY] += y * y * w;
    for (int c = 0; c < channels; c++) {
        double *channel = sums + MDL_SUM_CHANNELS + 3 * c;
        channel[0] += z[c];
        channel[1] += zx[c] + left * z[c];
        channel[2] += y * z[c];
    }
}

MDL_INLINE void tally_span(int channels, const Job *job, MdlRect span, Tally *tally)
{
    size_t first = (size_t)span.y * job->width + span.x;
    const uint32_t *labels = job->labels + first;
    const MdlField *field = job->field;
    if (field) {
        for (int c = 0; c < channels; c++)
            for (int x = 0; x < span.width; x++)
                tally->pixels[x * channels + c] =
                    field->samples[c * field->pixels + first + x] * MDL_SAMPLE_UNIT;
    } else {
        mdl_source_read(job->source, first, span.width, tally->pixels, tally->coverage);
    }
    for (int start = 0, end = 0; start < span.width; start = end) {
        while (end < span.width && labels[end] == labels[start])
            end++;
        add_run(channels, tally->pixels, field ? field->weight + first : tally->coverage, start,
                end, span.x, span.y, sums_for(tally, labels[start], mdl_moments_length(channels)));
    }
}

MDL_VECTORIZED
static void tally_tile(const Job *job, MdlRect tile, Tally *tally)
{
    tally->count = 0;
    memset(tally->slots, 0, sizeof tally->slots);
    for (int y = tile.y; y < tile.y + tile.height; y++)
        MDL_FOR_CHANNELS(job->channels, tally_span, job, (MdlRect){tile.x, y, tile.width, 1},
                         tally);
}

/* Tiles are added in order, so that rounding does not depend on the threads. */
static double *sum_regions(Job job, uint32_t count, GError **error)
{
    size_t length = mdl_moments_length(job.channels);
    MdlTiling tiling = {job.width, job.height, MDL_SPAN, TILE_HEIGHT, 0, 0};
    g_autofree double *moments = MDL_NEW(double, ((size_t)count + 1) * length, error);
    if (!moments)
        return NULL;
    memset(moments, 0, ((size_t)count + 1) * length * sizeof *moments);
    gboolean failed = FALSE;
#pragma omp parallel reduction(| : failed)
    {
        g_autofree Tally *tally = g_try_malloc(sizeof(Tally) + TILE_AREA * length * sizeof(double));
        failed = !tally;
#pragma omp for ordered schedule(dynamic)
        for (size_t index = 0; index < mdl_tiling_count(tiling); index++) {
            if (tally)
                tally_tile(&job, mdl_tiling_tile(tiling, index), tally);
#pragma omp ordered
            for (size_t i = 0; tally && i < tally->count; i++)
                for (size_t k = 0; k < length; k++)
                    moments[tally->labels[i] * length + k] += tally->sums[i * length + k] / 255;
        }
    }
    return !failed || mdl_out_of_memory(error) ? g_steal_pointer(&moments) : NULL;
}

double *mdl_moments_of_field(const MdlField *field, const uint32_t *labels, uint32_t count,
                             GError **error)
{
    return sum_regions((Job){field, NULL, field->width, field->height, field->channels, labels},
                       count, error);
}

double *mdl_moments_of_source(const MdlSource *source, const uint32_t *labels, uint32_t count,
                              GError **error)
{
    const MdlPicture *picture = source->picture;
    return sum_regions(
        (Job){NULL, source, picture->width, picture->height, picture->channels, labels}, count,
        error);
}

MdlSpread mdl_moments_spread(const double *moments)
{
    /* A hundredth of a pixel, which gives a line no slope across itself. */
    const double least_variance = 1e-4;
    double share = 1 / moments[MDL_SUM_1];
    MdlSpread spread = {.x = moments[MDL_SUM_X] * share, .y = moments[MDL_SUM_Y] * share};
    spread.xx = sqrt(MAX(moments[MDL_SUM_XX] * share - spread.x * spread.x, 0) + least_variance);
    spread.yx = (moments[MDL_SUM_XY] * share - spread.x * spread.y) / spread.xx;
    spread.yy =
        sqrt(MAX(moments[MDL_SUM_YY] * share - spread.y * spread.y - spread.yx * spread.yx, 0) +
             least_variance);
    return spread;
}

/* A channel's change along each of the spread's two steps. */
static inline void changes_of(const double *moments, MdlSpread spread, int c, double change[2])
{
    const double *channel = moments + MDL_SUM_CHANNELS + 3 * c;
    double share = 1 / moments[MDL_SUM_1];
    change[0] = (channel[1] - channel[0] * spread.x) * share * (1 / spread.xx);
    change[1] =
        ((channel[2] - channel[0] * spread.y) * share - spread.yx * change[0]) * (1 / spread.yy);
}

void mdl_moments_mean(int channels, const double *moments, float *color)
{
    for (int c = 0; c < channels; c++)
        color[c] = (float)(moments[MDL_SUM_CHANNELS + 3 * c] / moments[MDL_SUM_1]);
}

void mdl_moments_ramp(int channels, const double *moments, float *ramp)
{
    MdlSpread spread = mdl_moments_spread(moments);
    ramp[MDL_RAMP_X] = (float)spread.x;
    ramp[MDL_RAMP_Y] = (float)spread.y;
    for (int c = 0; c < channels; c++) {
        double change[2];
        changes_of(moments, spread, c, change);
        double along_y = change[1] / spread.yy;
        ramp[MDL_RAMP_SLOPES + 2 * c] = (float)((change[0] - spread.yx * along_y) / spread.xx);
        ramp[MDL_RAMP_SLOPES + 2 * c + 1] = (float)along_y;
    }
}

double mdl_moments_gain(int channels, const double *moments)
{
    MdlSpread spread = mdl_moments_spread(moments);
    double gain = 0;
    for (int c = 0; c < channels; c++) {
        double change[2];
        changes_of(moments, spread, c, change);
        gain += change[0] * change[0] + change[1] * change[1];
    }
    return gain * moments[MDL_SUM_1];
}

static double spread_along(MdlSpread spread, double dx, double dy)
{
    return hypot(spread.xx * dx + spread.yx * dy, spread.yy * dy) + DBL_MIN;
}

double mdl_moments_step2(int channels, const double *a, const double *b)
{
    MdlSpread from = mdl_moments_spread(a), to = mdl_moments_spread(b);
    double dx = to.x - from.x, dy = to.y - from.y, own = spread_along(from, dx, dy);
    double way = own / (own + spread_along(to, dx, dy)), step2 = 0;
    float x = (float)(from.x + way * dx), y = (float)(from.y + way * dy);
    float ramp_a[MDL_RAMP_SLOPES + 2 * MDL_MAX_CHANNELS], ramp_b[G_N_ELEMENTS(ramp_a)];
    mdl_moments_ramp(channels, a, ramp_a);
    mdl_moments_ramp(channels, b, ramp_b);
    for (int c = 0, k = MDL_SUM_CHANNELS; c < channels; c++, k += 3) {
        double step = a[k] / a[MDL_SUM_1] + mdl_ramp_offset(ramp_a, c, x, y) - b[k] / b[MDL_SUM_1] -
                      mdl_ramp_offset(ramp_b, c, x, y);
        step2 += step * step;
    }
    return step2;
}
