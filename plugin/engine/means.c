#include "engine/means.h"

#include "base/memory.h"
#include "base/simd.h"

#include <math.h>
#include <string.h>

/* Sums are fixed-point, so that they do not depend on the order of the threads. With 8 bits of
 * coverage and 28 of pixel count, this many are left. */
enum { VALUE_BITS = 27 };

typedef struct {
    const MdlSource *source;
    const uint32_t *labels;
    const float *centers; /* NULL, or the colours from which no sample may lie far */
    int64_t *sums;        /* per label: the channels, then the coverage */
    float scale;
} Job;

/* A tile's sums wait here, by label, so that threads seldom meet at a large region's. */
enum { PENDING = 64 };

typedef struct {
    uint32_t labels[PENDING];
    int64_t sums[PENDING * (MDL_MAX_CHANNELS + 1)];
    float pixels[MDL_SPAN * MDL_MAX_CHANNELS];
} Scratch;

MDL_INLINE void flush(int channels, const Job *job, Scratch *scratch, size_t slot)
{
    int64_t *pending = scratch->sums + slot * (channels + 1);
    for (int c = 0; c <= channels && pending[channels]; c++) {
#pragma omp atomic
        job->sums[(size_t)scratch->labels[slot] * (channels + 1) + c] += pending[c];
        pending[c] = 0;
    }
}

MDL_INLINE void sum_span(int channels, const Job *job, const uint32_t *labels,
                         const uint8_t *coverage, int count, Scratch *restrict scratch)
{
    for (int x = 0; x < count; x++) {
        size_t slot = labels[x] % PENDING;
        if (scratch->labels[slot] != labels[x]) {
            flush(channels, job, scratch, slot);
            scratch->labels[slot] = labels[x];
        }
        int64_t *pending = scratch->sums + slot * (channels + 1);
        for (int c = 0; c < channels; c++)
            pending[c] += (int64_t)(scratch->pixels[x * channels + c] * job->scale) * coverage[x];
        pending[channels] += coverage[x];
    }
}

static void rein_in(const Job *job, const uint32_t *labels, float *pixels, int count)
{
    size_t channels = job->source->picture->channels;
    for (size_t i = 0; i < count * channels; i++) {
        float center = job->centers[labels[i / channels] * channels + i % channels];
        float leash = MAX(fabsf(center), 1);
        pixels[i] = CLAMP(pixels[i], center - leash, center + leash);
    }
}

MDL_VECTORIZED
static gboolean sum_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *memory)
{
    const Job *job = data;
    const MdlPicture *picture = job->source->picture;
    Scratch *scratch = memory;
    uint8_t coverage[MDL_SPAN];
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        size_t first = (size_t)y * picture->width + tile.x;
        mdl_source_read(job->source, first, tile.width, scratch->pixels, coverage);
        if (job->centers)
            rein_in(job, job->labels + first, scratch->pixels, tile.width);
        MDL_FOR_CHANNELS(picture->channels, sum_span, job, job->labels + first, coverage,
                         tile.width, scratch);
    }
    for (size_t slot = 0; slot < PENDING; slot++)
        flush(picture->channels, job, scratch, slot);
    return TRUE;
}

static float *means_near(const MdlSource *source, const uint32_t *labels, uint32_t count,
                         const float *centers, GError **error)
{
    const MdlPicture *picture = source->picture;
    size_t channels = picture->channels, length = ((size_t)count + 1) * (channels + 1);
    g_autofree float *means = MDL_NEW(float, ((size_t)count + 1) * channels, error);
    g_autofree int64_t *sums = MDL_NEW(int64_t, length, error);
    if (!sums)
        return NULL;
    memset(sums, 0, length * sizeof *sums);
    int magnitude = (int)ceilf(log2f(source->peak));
    Job job = {source, labels, centers, sums, ldexpf(1, VALUE_BITS - magnitude)};
    if (!mdl_tiles_run(mdl_span_tiling(picture->width, picture->height), sum_tile, &job,
                       sizeof(Scratch), error))
        return NULL;
    for (size_t label = 0; label <= count; label++) {
        const int64_t *sum = sums + label * (channels + 1);
        for (size_t c = 0; c < channels; c++)
            means[label * channels + c] =
                (float)((double)sum[c] / (double)MAX(sum[channels], 1) / job.scale);
    }
    return g_steal_pointer(&means);
}

float *mdl_region_means(const MdlSource *source, const uint32_t *labels, uint32_t count,
                        GError **error)
{
    return means_near(source, labels, count, NULL, error);
}

float *mdl_region_robust_means(const MdlSource *source, const uint32_t *labels, uint32_t count,
                               GError **error)
{
    if (source->high - source->low <= 1)
        return mdl_region_means(source, labels, count, error);
    g_autofree float *plain = mdl_region_means(source, labels, count, error);
    return plain ? means_near(source, labels, count, plain, error) : NULL;
}
