/* A picture's noise, and the metric in which it has unit variance in every direction. */
#pragma once

#include "engine/extent.h"
#include "engine/metric.h"
#include "science/covariance.h"

typedef struct {
    MdlCovariance covariance;
    float step[MDL_MAX_CHANNELS]; /* the covariance's units */
    MdlExtent extent;
} MdlNoise;

/* Measures the noise. A `level` above 0 replaces its size, and keeps its correlations. */
MdlNoise *mdl_noise_measure(const MdlSource *source, double level);

/* The standard deviation, as a root mean square over the channels. */
double mdl_noise_level(const MdlNoise *noise);

/* No power of two, which would put all planes in the same few cache lines. */
#define MDL_NOISE_PITCH (MDL_SPAN + 16)

/* Whitens up to MDL_SPAN interleaved differences between pixels into planes that far apart. */
void mdl_noise_whiten(const MdlNoise *noise, const float *differences, int count, float *planes);

/* The metric takes `noise` as its data. */
MdlMetric mdl_noise_metric(MdlNoise *noise);

/* Clipping one channel of correlated noise throws a pixel far off in the whitened space. This
 * lowers such pixels' weights to match. */
gboolean mdl_noise_discount_clipped(const MdlNoise *noise, const MdlSource *source, MdlField *field,
                                    GError **error);
