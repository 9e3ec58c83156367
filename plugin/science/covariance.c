#include "science/covariance.h"

#include "base/simd.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDING_VARIANCE (1.0 / 12)

typedef double Square[MDL_MAX_CHANNELS][MDL_MAX_CHANNELS];

static void cholesky(const MdlCovariance *covariance, Square lower)
{
    for (int i = 0; i < covariance->channels; i++) {
        for (int j = 0; j <= i; j++) {
            double rest = covariance->matrix[i][j];
            for (int k = 0; k < j; k++)
                rest -= lower[i][k] * lower[j][k];
            lower[i][j] = j < i ? rest / lower[j][j] : sqrt(MAX(rest, 0) + ROUNDING_VARIANCE);
        }
    }
}

void mdl_covariance_factor(MdlCovariance *covariance)
{
    int channels = covariance->channels;
    Square lower;
    cholesky(covariance, lower);
    covariance->rank = channels;
    for (int j = 0; j < channels; j++) {
        double column[MDL_MAX_CHANNELS];
        for (int i = j; i < channels; i++) {
            double rest = i == j;
            for (int k = j; k < i; k++)
                rest -= lower[i][k] * column[k];
            column[i] = rest / lower[i][i];
            covariance->whitening[i][j] = (float)column[i];
            covariance->rank -= column[i] * column[i] * ROUNDING_VARIANCE;
        }
    }
    covariance->rank = MAX(covariance->rank, 1);
}

enum { BLOCK = 32 };

/* A whole block's sums stay in registers. */
MDL_INLINE void whiten_block(const MdlCovariance *covariance, float *planes, int pitch, int count)
{
    for (int i = covariance->channels; i-- > 0;) {
        float sums[BLOCK] = {0};
        for (int j = 0; j <= i; j++)
#pragma omp simd
            for (int x = 0; x < count; x++)
                sums[x] += covariance->whitening[i][j] * planes[j * pitch + x];
        for (int x = 0; x < count; x++)
            planes[i * pitch + x] = sums[x];
    }
}

MDL_VECTORIZED
void mdl_covariance_whiten(const MdlCovariance *covariance, MdlVectors vectors)
{
    int first = 0;
    for (; first + BLOCK <= vectors.count; first += BLOCK)
        whiten_block(covariance, vectors.planes + first, vectors.pitch, BLOCK);
    if (first < vectors.count)
        whiten_block(covariance, vectors.planes + first, vectors.pitch, vectors.count - first);
}

double mdl_covariance_ratio(const MdlCovariance *covariance, const MdlCovariance *other)
{
    double trace = 0;
    for (int i = 0; i < covariance->channels; i++)
        for (int j = 0; j <= i; j++)
            for (int k = 0; k <= i; k++)
                trace +=
                    covariance->whitening[i][j] * other->matrix[j][k] * covariance->whitening[i][k];
    return trace / MAX(covariance->rank, other->rank);
}

/* The chi-squared distribution, after Wilson and Hilferty (1931). `z` is a normal deviate. */
static double chi2_at(double freedom, double z)
{
    double variance = 2 / (9 * freedom);
    return freedom * pow(1 - variance + z * sqrt(variance), 3);
}

static double chi2_share_below(double freedom, double value)
{
    double variance = 2 / (9 * freedom);
    return 0.5 * erfc((1 - variance - cbrt(value / freedom)) / sqrt(2 * variance));
}

/* Of an even sample of the values, which is close enough for a start. */
static float median_magnitude(const float *values, int count)
{
    float sample[511];
    int size = MIN(count, (int)G_N_ELEMENTS(sample));
    for (int i = 0; i < size; i++)
        sample[i] = fabsf(values[(int64_t)i * count / size]);
    qsort(sample, size, sizeof *sample, mdl_compare_floats);
    return sample[(size - 1) / 2];
}

enum { BATCH = 128 };

MDL_VECTORIZED
static void measure_distances(const MdlCovariance *covariance, MdlVectors vectors, float *distance2)
{
    float planes[MDL_MAX_CHANNELS * BATCH];
    memset(distance2, 0, vectors.count * sizeof *distance2);
    for (int first = 0; first < vectors.count; first += BATCH) {
        int count = MIN(BATCH, vectors.count - first);
        for (int c = 0; c < vectors.channels; c++)
            memcpy(planes + c * BATCH, vectors.planes + c * vectors.pitch + first,
                   count * sizeof *planes);
        mdl_covariance_whiten(covariance, (MdlVectors){planes, vectors.channels, count, BATCH});
        for (int c = 0; c < vectors.channels; c++)
            for (int x = 0; x < count; x++)
                distance2[first + x] += planes[c * BATCH + x] * planes[c * BATCH + x];
    }
}

/* Adds the products of the vectors no further than `limit` to a lower triangle; returns their
 * number. */
MDL_VECTORIZED
static int sum_products(MdlVectors vectors, const float *distance2, float limit, Square sums)
{
    double batch[MDL_MAX_CHANNELS][BATCH];
    int kept = 0;
    for (int first = 0; first < vectors.count; first += BATCH) {
        int count = MIN(BATCH, vectors.count - first);
        for (int x = 0; x < count; x++)
            kept += distance2[first + x] <= limit;
        for (int i = 0; i < vectors.channels; i++) {
            const float *plane = vectors.planes + i * vectors.pitch + first;
            for (int x = 0; x < count; x++)
                batch[i][x] = plane[x] * (float)(distance2[first + x] <= limit);
            for (int j = 0; j <= i; j++) {
                double sum = 0;
#pragma omp simd reduction(+ : sum)
                for (int x = 0; x < count; x++)
                    sum += batch[i][x] * batch[j][x];
                sums[i][j] += sum;
            }
        }
    }
    return kept;
}

/* Refits to the vectors within `limit`, making up for a Gaussian's tail beyond the deviate `z`. */
static int refit(MdlCovariance *covariance, MdlVectors vectors, const float *distance2, float limit,
                 double z)
{
    Square sums = {0};
    int kept = sum_products(vectors, distance2, limit, sums);
    double rank = covariance->rank, cut = chi2_at(rank, z);
    double scale = chi2_share_below(rank, cut) / chi2_share_below(rank + 2, cut) / MAX(kept, 1);
    /* Among few vectors, correlations are mostly chance. */
    double trust = MIN(kept / (10.0 * vectors.channels), 1);
    for (int i = 0; i < vectors.channels; i++)
        for (int j = 0; j <= i; j++)
            covariance->matrix[i][j] = covariance->matrix[j][i] =
                sums[i][j] * scale * (i == j ? 1 : trust);
    mdl_covariance_factor(covariance);
    return kept;
}

/* Starts from each channel's median, concentrates on the closest half as the minimum covariance
 * determinant does (Rousseeuw and Van Driessen 1999), then takes back all that fits. */
double mdl_covariance_fit(MdlCovariance *covariance, MdlVectors vectors)
{
    enum { CONCENTRATIONS = 3, READMISSIONS = 4, LEAST_VECTORS = 8, ENOUGH_TO_START = 4096 };
    const double median_deviate = 0.6745, outlier_deviate = 2.576;
    *covariance = (MdlCovariance){.channels = vectors.channels};
    gboolean enough = vectors.count >= LEAST_VECTORS;
    for (int c = 0; enough && c < vectors.channels; c++)
        covariance->matrix[c][c] = pow(
            median_magnitude(vectors.planes + c * vectors.pitch, vectors.count) / median_deviate,
            2);
    mdl_covariance_factor(covariance);
    if (!enough)
        return 0;
    g_autofree float *distance2 = g_new(float, vectors.count);
    MdlVectors few = vectors;
    few.count = MIN(vectors.count, ENOUGH_TO_START);
    for (int i = 0; i < CONCENTRATIONS && few.count >= 80 * few.channels; i++) {
        measure_distances(covariance, few, distance2);
        refit(covariance, few, distance2, median_magnitude(distance2, few.count), 0);
    }
    int kept = 0;
    for (int i = 0; i < READMISSIONS; i++) {
        measure_distances(covariance, vectors, distance2);
        kept = refit(covariance, vectors, distance2,
                     (float)chi2_at(covariance->rank, outlier_deviate), outlier_deviate);
    }
    return (double)kept / vectors.count;
}
