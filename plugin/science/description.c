#include "science/description.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "base/rules.h"
#include "base/simd.h"

#include <math.h>

double mdl_description_region_bits(const MdlNoise *noise, const MdlField *field)
{
    /* Enough to state a mean to a quarter of the noise, among means a few times the noise apart. */
    const double bits_per_mean = 4;
    return log2((double)field->pixels) + bits_per_mean * noise->covariance.rank;
}

/* What a pixel costs even with no misfit: the Gaussian's normalisation, channel by channel. */
static double bits_per_pixel(const MdlCovariance *covariance)
{
    double bits = 0;
    for (int c = 0; c < covariance->channels; c++)
        bits += MAX(log2(sqrt(2 * G_PI) / covariance->whitening[c][c]), 0);
    return bits;
}

typedef struct {
    const MdlNoise *noise;
    const MdlSource *source;
    const MdlField *field;
    const MdlPartition *partition;
    double *tile_bits;
} Job;

typedef struct {
    float pixels[MDL_SPAN * MDL_MAX_CHANNELS], planes[MDL_NOISE_PITCH * MDL_MAX_CHANNELS];
    uint8_t coverage[MDL_SPAN];
} Scratch;

MDL_INLINE void subtract_model(int channels, const MdlPartition *partition, MdlRect span,
                               float *restrict pixels)
{
    const uint32_t *labels = partition->labels + (size_t)span.y * partition->width + span.x;
    for (int x = 0; x < span.width; x++) {
        float *pixel = pixels + x * channels;
        for (int c = 0; c < channels; c++)
            pixel[c] -= partition->colors[(size_t)labels[x] * channels + c];
        for (int c = 0; c < channels && partition->ramps; c++)
            pixel[c] -= mdl_ramp_offset(partition->ramps + labels[x] * mdl_ramp_length(channels), c,
                                        (float)(span.x + x), (float)span.y);
    }
}

MDL_INLINE double span_misfit(const Job *job, MdlRect span, Scratch *scratch)
{
    const MdlField *field = job->field;
    size_t first = (size_t)span.y * field->width + span.x;
    mdl_source_read(job->source, first, span.width, scratch->pixels, scratch->coverage);
    MDL_FOR_CHANNELS(field->channels, subtract_model, job->partition, span, scratch->pixels);
    mdl_noise_whiten(job->noise, scratch->pixels, span.width, scratch->planes);
    const uint8_t *weight = field->weight + first;
    float misfit = 0;
    for (int c = 0; c < field->channels; c++) {
        const float *plane = scratch->planes + c * MDL_NOISE_PITCH;
#pragma omp simd reduction(+ : misfit)
        for (int x = 0; x < span.width; x++)
            misfit += weight[x] ? weight[x] * plane[x] * plane[x] : 0;
    }
    return misfit * MDL_WEIGHT_UNIT;
}

/* The tolls between the span's pixels and their neighbours at (dx, dy) in other regions. */
MDL_INLINE int span_tolls(const Job *job, MdlRect span, int dx, int dy)
{
    ptrdiff_t width = job->field->width, offset = dy * width + dx;
    const uint32_t *labels = job->partition->labels + span.y * width;
    const uint8_t *toll = job->field->toll + span.y * width;
    ptrdiff_t end = span.y + dy < 0 ? 0 : MIN(span.x + span.width, width - dx);
    int sum = 0;
    for (ptrdiff_t x = MAX(span.x, -dx); x < end; x++)
        sum += (labels[x] != labels[x + offset]) * MIN(toll[x], toll[x + offset]);
    return sum;
}

MDL_VECTORIZED
static gboolean measure_tile(void *data, size_t index, MdlRect tile, void *memory)
{
    const Job *job = data;
    Scratch *scratch = memory;
    double misfit = 0;
    int axial = 0, diagonal = 0, coverage = 0;
    for (MdlRect span = {tile.x, tile.y, tile.width, 1}; span.y < tile.y + tile.height; span.y++) {
        misfit += span_misfit(job, span, scratch);
        axial += span_tolls(job, span, -1, 0) + span_tolls(job, span, 0, -1);
        diagonal += span_tolls(job, span, -1, -1) + span_tolls(job, span, 1, -1);
        for (int x = 0; x < span.width; x++)
            coverage += scratch->coverage[x];
    }
    double boundary = ((double)axial * RULE_AXIAL + (double)diagonal * RULE_DIAGONAL) / 255;
    job->tile_bits[index] = misfit / MDL_MISFIT_PER_BIT + MDL_BOUNDARY_BITS * boundary +
                            bits_per_pixel(&job->noise->covariance) * coverage / 255;
    return TRUE;
}

static size_t count_ramps(const MdlPartition *partition)
{
    size_t length = mdl_ramp_length(partition->channels), count = 0;
    for (size_t label = 1; partition->ramps && label <= partition->count; label++) {
        gboolean sloped = FALSE;
        for (size_t i = MDL_RAMP_SLOPES; i < length; i++)
            sloped |= partition->ramps[label * length + i] != 0;
        count += sloped;
    }
    return count;
}

gboolean mdl_description_measure(const MdlNoise *noise, const MdlSource *source,
                                 const MdlField *field, MdlPartition *partition, GError **error)
{
    MdlTiling tiling = mdl_span_tiling(field->width, field->height);
    g_autofree double *tile_bits = MDL_NEW(double, mdl_tiling_count(tiling), error);
    Job job = {noise, source, field, partition, tile_bits};
    if (!tile_bits || !mdl_tiles_run(tiling, measure_tile, &job, sizeof(Scratch), error))
        return FALSE;
    partition->bits = mdl_description_region_bits(noise, field) *
                      (double)(partition->count + count_ramps(partition));
    for (size_t i = 0; i < mdl_tiling_count(tiling); i++)
        partition->bits += tile_bits[i];
    return TRUE;
}
