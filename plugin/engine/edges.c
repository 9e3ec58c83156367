#include "engine/edges.h"

#include "base/memory.h"
#include "base/simd.h"
#include "engine/source.h"

#include <math.h>
#include <string.h>

/* The share of its toll that the strongest edge keeps. */
#define EDGE_TOLL 0.2f

typedef struct {
    MdlField *field;
    const uint8_t *shown; /* the weights as they were */
    int radius;
    float allowance, contrast2;
} Job;

/* Per pixel, the greatest values over the directions probed. */
typedef struct {
    float change2[MDL_SPAN]; /* the squared distance between the pixels on either side */
    float misfit[MDL_SPAN];  /* its own from the nearer of them, along the line between them */
} Probes;

MDL_INLINE void probe(int channels, const Job *job, size_t first, ptrdiff_t step, int start,
                      int end, Probes *restrict probes)
{
    const MdlField *field = job->field;
    const uint8_t *shown = job->shown + first;
    for (int x = start; x < end; x++) {
        float change2 = 0, along = 0;
        for (int c = 0; c < channels; c++) {
            const uint16_t *here = field->samples + c * field->pixels + first + x;
            float change = (float)(here[step] - here[-step]) * MDL_SAMPLE_UNIT;
            change2 += change * change;
            along += change * (float)(here[0] - here[-step]) * MDL_SAMPLE_UNIT;
        }
        change2 *= (float)((shown[x + step] != 0) & (shown[x - step] != 0));
        float nearer = MIN(along, change2 - along);
        nearer = 0.5f * (nearer + fabsf(nearer)); /* MAX would keep the loop scalar */
        probes->change2[x] = MAX(probes->change2[x], change2);
        float misfit = nearer * nearer / (change2 + 1e-20f);
        probes->misfit[x] = MAX(probes->misfit[x], misfit);
    }
}

/* Scales each byte by floor + (1 - floor) * knee / (knee + value), but never down to 0. */
MDL_INLINE void attenuate(uint8_t *restrict bytes, const float *values, int count, float knee,
                          float floor)
{
    for (int x = 0; x < count; x++) {
        float share = floor + (1 - floor) * knee / (knee + values[x]);
        bytes[x] = (uint8_t)MAX((int)((float)bytes[x] * share + 0.5f), bytes[x] != 0);
    }
}

MDL_VECTORIZED
static gboolean favor_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    const MdlField *field = job->field;
    Probes *probes = scratch;
    int far = job->radius, slant = (int)(far * (G_SQRT2 / 2) + 0.5);
    const int steps[4][2] = {{far, 0}, {0, far}, {slant, slant}, {-slant, slant}};
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        size_t first = (size_t)y * field->width + tile.x;
        memset(probes, 0, sizeof *probes);
        for (int i = 0; i < 4; i++) {
            int dx = steps[i][0], dy = steps[i][1];
            if (y >= dy && y + dy < field->height)
                MDL_FOR_CHANNELS(field->channels, probe, job, first,
                                 (ptrdiff_t)dy * field->width + dx, MAX(ABS(dx) - tile.x, 0),
                                 MIN(tile.width, field->width - ABS(dx) - tile.x), probes);
        }
        attenuate(field->weight + first, probes->misfit, tile.width, job->allowance, 0);
        attenuate(field->toll + first, probes->change2, tile.width, job->contrast2, EDGE_TOLL);
    }
    return TRUE;
}

gboolean mdl_field_favor_edges(MdlField *field, int radius, float allowance, float contrast,
                               GError **error)
{
    g_autofree uint8_t *shown = MDL_NEW(uint8_t, field->pixels, error);
    if (!shown)
        return FALSE;
    memcpy(shown, field->weight, field->pixels);
    Job job = {field, shown, radius, MAX(allowance, 1e-20f), MAX(contrast * contrast, 1e-20f)};
    return mdl_tiles_run(mdl_span_tiling(field->width, field->height), favor_tile, &job,
                         sizeof(Probes), error);
}
