/* The covariance of noise across channels, in units of the picture's rounding step. */
#pragma once

#include "base/picture.h"

typedef struct {
    int channels;
    double matrix[MDL_MAX_CHANNELS][MDL_MAX_CHANNELS]; /* symmetric; may be singular or zero */

    /* The inverse Cholesky factor of the matrix plus the variance of rounding; lower triangular. */
    float whitening[MDL_MAX_CHANNELS][MDL_MAX_CHANNELS];
    double rank; /* in how many directions the noise exceeds rounding; at least 1 */
} MdlCovariance;

/* Vectors as a plane per channel, `pitch` floats apart. */
typedef struct {
    float *planes;
    int channels, count, pitch;
} MdlVectors;

/* Brings the whitening and the rank up to date with the matrix. */
void mdl_covariance_factor(MdlCovariance *covariance);

/* In place. Noise of this covariance comes out independent, with a variance of at most 1. */
void mdl_covariance_whiten(const MdlCovariance *covariance, MdlVectors vectors);

/* The mean variance that noise of covariance `other` has once `covariance` whitens it. */
double mdl_covariance_ratio(const MdlCovariance *covariance, const MdlCovariance *other);

/* Fits a zero-mean Gaussian to the bulk of the vectors. Returns the share of them that it explains.
 */
double mdl_covariance_fit(MdlCovariance *covariance, MdlVectors vectors);
