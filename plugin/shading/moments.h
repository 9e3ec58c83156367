/* Each region's weighted sums, from which its best flat colour and its best ramp follow. The sums
 * of a union are the sums of its parts. */
#pragma once

#include "base/field.h"
#include "engine/source.h"

/* One region's sums: these, then for each channel's value z the sums of z, zx and zy. */
enum { MDL_SUM_1, MDL_SUM_X, MDL_SUM_Y, MDL_SUM_XX, MDL_SUM_XY, MDL_SUM_YY, MDL_SUM_CHANNELS };

#define MDL_MOST_MOMENTS (MDL_SUM_CHANNELS + 3 * MDL_MAX_CHANNELS)

static inline size_t mdl_moments_length(int channels)
{
    return MDL_SUM_CHANNELS + 3 * (size_t)channels;
}

/* The sums for each label from 0 to `count`, of the field's values or of the source's own. */
double *mdl_moments_of_field(const MdlField *field, const uint32_t *labels, uint32_t count,
                             GError **error);
double *mdl_moments_of_source(const MdlSource *source, const uint32_t *labels, uint32_t count,
                              GError **error);

/* Where a region lies, as the Cholesky factor of its pixels' covariance. Its columns (xx, yx) and
 * (0, yy) are two steps that each span one standard deviation, independently. */
typedef struct {
    double x, y, xx, yx, yy;
} MdlSpread;

/* These need a region of some weight. */
MdlSpread mdl_moments_spread(const double *moments);

void mdl_moments_mean(int channels, const double *moments, float *color);

/* Writes the least-squares ramp, as in ramp.h. */
void mdl_moments_ramp(int channels, const double *moments, float *ramp);

/* How much less misfit that ramp leaves than the mean does. */
double mdl_moments_gain(int channels, const double *moments);

/* The squared difference between two neighbours' ramps, about where the regions meet. */
double mdl_moments_step2(int channels, const double *a, const double *b);
