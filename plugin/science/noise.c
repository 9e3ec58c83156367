#include "science/noise.h"

#include "base/simd.h"
#include "science/probes.h"

#include <math.h>
#include <string.h>

/* Measures again with probes of another shape, and returns by what factor the variance rose.
 * Returns 0 for the long tails of texture. */
static double remeasure(const MdlNoise *noise, const MdlSource *source, MdlProbeShape shape,
                        MdlCovariance *other)
{
    const double least_explained = 0.75;
    g_auto(MdlProbes) probes = mdl_probes_take(source, &noise->extent, shape);
    double explained = mdl_covariance_fit(other, probes.residuals);
    for (int i = 0; i < other->channels; i++)
        for (int j = 0; j < other->channels; j++)
            other->matrix[i][j] *=
                (double)probes.step[i] / noise->step[i] * probes.step[j] / noise->step[j];
    mdl_covariance_factor(other);
    return explained < least_explained ? 0 : mdl_covariance_ratio(&noise->covariance, other);
}

/* Demosaicing, resampling and JPEG spread noise over neighbours. A region's mean then varies more
 * than single pixels suggest, and wider cells show by how much. Small regions would sway those
 * too, so the grain must first show within 2 x 2 pixels. */
static void allow_for_grain(MdlNoise *noise, const MdlSource *source)
{
    enum { WIDEST_CELL = 4 };
    const double least_lateral_rise = 1.5, least_rise = 2;
    MdlCovariance other;
    if (remeasure(noise, source, (MdlProbeShape){1, TRUE}, &other) < least_lateral_rise)
        return;
    for (int cell = 2; cell <= WIDEST_CELL; cell *= 2) {
        if (remeasure(noise, source, (MdlProbeShape){cell, FALSE}, &other) < least_rise)
            return;
        noise->covariance = other;
    }
}

static void set_level(MdlNoise *noise, double level, gboolean keep_shape)
{
    MdlCovariance *covariance = &noise->covariance;
    double found = mdl_noise_level(noise);
    for (int i = 0; i < covariance->channels; i++)
        for (int j = 0; j < covariance->channels; j++)
            covariance->matrix[i][j] = keep_shape && found > 0
                                           ? covariance->matrix[i][j] * pow(level / found, 2)
                                           : (i == j) * pow(level / noise->step[i], 2);
    mdl_covariance_factor(covariance);
}

MdlNoise *mdl_noise_measure(const MdlSource *source, double level)
{
    MdlNoise *noise = g_new(MdlNoise, 1);
    noise->extent = mdl_source_extent(source);
    g_auto(MdlProbes) probes = mdl_probes_take(source, &noise->extent, (MdlProbeShape){1, FALSE});
    memcpy(noise->step, probes.step, sizeof noise->step);
    mdl_covariance_fit(&noise->covariance, probes.residuals);
    if (probes.noisy)
        allow_for_grain(noise, source);
    if (level > 0)
        set_level(noise, level, probes.noisy);
    return noise;
}

double mdl_noise_level(const MdlNoise *noise)
{
    double variance = 0;
    for (int c = 0; c < noise->covariance.channels; c++)
        variance += noise->covariance.matrix[c][c] * noise->step[c] * noise->step[c];
    return sqrt(variance / noise->covariance.channels);
}

MDL_INLINE void to_planes(int channels, const MdlNoise *noise, const float *origin,
                          const float *restrict pixels, int count, float *restrict planes)
{
    float scale[MDL_MAX_CHANNELS];
    for (int c = 0; c < channels; c++)
        scale[c] = 1 / noise->step[c];
#pragma omp simd
    for (int x = 0; x < count; x++)
        for (int c = 0; c < channels; c++)
            planes[c * MDL_NOISE_PITCH + x] = (pixels[x * channels + c] - origin[c]) * scale[c];
}

MDL_VECTORIZED
static void whiten_from(const MdlNoise *noise, const float *origin, const float *pixels, int count,
                        float *planes)
{
    int channels = noise->covariance.channels;
    MDL_FOR_CHANNELS(channels, to_planes, noise, origin, pixels, count, planes);
    mdl_covariance_whiten(&noise->covariance,
                          (MdlVectors){planes, channels, count, MDL_NOISE_PITCH});
}

void mdl_noise_whiten(const MdlNoise *noise, const float *differences, int count, float *planes)
{
    static const float zero[MDL_MAX_CHANNELS];
    whiten_from(noise, zero, differences, count, planes);
}

MDL_INLINE void from_planes(int channels, const float *restrict planes, int count,
                            float *restrict pixels)
{
    for (int x = 0; x < count; x++)
        for (int c = 0; c < channels; c++)
            pixels[x * channels + c] = planes[c * MDL_NOISE_PITCH + x];
}

MDL_VECTORIZED
static void whiten_pixels(const MdlPicture *picture, float *pixels, int count, const void *data)
{
    const MdlNoise *noise = data;
    float middle[MDL_MAX_CHANNELS] = {0}, planes[MDL_MAX_CHANNELS * MDL_NOISE_PITCH];
    for (int c = 0; c < picture->channels; c++)
        middle[c] = (noise->extent.low[c] + noise->extent.high[c]) / 2;
    whiten_from(noise, middle, pixels, count, planes);
    MDL_FOR_CHANNELS(picture->channels, from_planes, planes, count, pixels);
}

MdlMetric mdl_noise_metric(MdlNoise *noise)
{
    float span = 1;
    for (int i = 0; i < noise->covariance.channels; i++) {
        float reach = 0;
        for (int j = 0; j <= i; j++)
            reach += fabsf(noise->covariance.whitening[i][j]) *
                     (noise->extent.high[j] - noise->extent.low[j]) / noise->step[j];
        span = MAX(span, reach);
    }
    return (MdlMetric){whiten_pixels, noise, -span / 2, span};
}

typedef struct {
    const MdlSource *source;
    MdlField *field;
    float trust[MDL_MAX_CHANNELS]; /* in a pixel that has this channel clipped */
} Clipping;

static gboolean discount_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Clipping *job = data;
    const float *pixels = scratch;
    int channels = job->field->channels;
    uint8_t coverage[MDL_SPAN];
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        size_t first = (size_t)y * job->field->width + tile.x;
        uint8_t *weight = job->field->weight + first;
        mdl_source_read(job->source, first, tile.width, scratch, coverage);
        for (int i = 0; i < tile.width * channels; i++) {
            if (pixels[i] == job->source->low || pixels[i] == job->source->high) {
                int x = i / channels, lowered = (int)ceilf(coverage[x] * job->trust[i % channels]);
                weight[x] = (uint8_t)MIN(weight[x], lowered);
            }
        }
    }
    return TRUE;
}

/* The whitened square of an error of one standard deviation in one channel alone. Directions that
 * have no noise are left out: equal channels clip together. */
static double inflation_of(const MdlCovariance *covariance, int channel)
{
    double precision = 0;
    for (int i = channel; i < covariance->channels; i++)
        if (covariance->whitening[i][i] < 2)
            precision += pow(covariance->whitening[i][channel], 2);
    return precision * covariance->matrix[channel][channel];
}

gboolean mdl_noise_discount_clipped(const MdlNoise *noise, const MdlSource *source, MdlField *field,
                                    GError **error)
{
    const double harmless_inflation = 2;
    Clipping job = {source, field, {0}};
    gboolean needed = FALSE;
    for (int c = 0; c < field->channels; c++) {
        job.trust[c] = (float)(harmless_inflation /
                               MAX(inflation_of(&noise->covariance, c), harmless_inflation));
        needed |= job.trust[c] < 1 &&
                  (noise->extent.low[c] == source->low || noise->extent.high[c] == source->high);
    }
    return !needed || mdl_tiles_run(mdl_span_tiling(field->width, field->height), discount_tile,
                                    &job, sizeof(float) * MDL_SPAN * field->channels, error);
}
