#include "artwork/damage.h"

#include "artwork/swatch.h"
#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

enum { SIDE = 16, AREA = SIDE * SIDE, MOST_PROBES = 192, MOST_BLUR = 5 };

/* The squared relief of luma, in levels, below which its relation to chroma is mostly noise. */
#define FAINT_RELIEF 12.0f

typedef struct {
    const MdlField *field;
    MdlTiling tiling;
    float *contrasts; /* per square */
    int count;
    size_t squares[MOST_PROBES];
    float noises[MOST_PROBES], widths[MOST_PROBES], fits[MOST_PROBES][MOST_BLUR + 1];
} Probes;

static float quantile(float *values, int count, double share)
{
    qsort(values, count, sizeof *values, mdl_compare_floats);
    return count ? values[(int)(share * count)] : 0;
}

MDL_VECTORIZED
static gboolean measure_contrast(void *data, size_t index, MdlRect square,
                                 G_GNUC_UNUSED void *scratch)
{
    const Probes *probes = data;
    const MdlField *field = probes->field;
    uint16_t low = UINT16_MAX, high = 0;
    for (size_t y = square.y; y < (size_t)square.y + square.height; y++) {
        const uint16_t *luma = field->samples + y * field->width + square.x;
        const uint8_t *weight = field->weight + y * field->width + square.x;
        for (int x = 0; x < square.width; x++) {
            uint16_t filled = luma[x] | (uint16_t) - (weight[x] == 0);
            low = MIN(low, filled);
            high = MAX(high, luma[x]);
        }
    }
    probes->contrasts[index] = (float)MAX(high - low, 0) * (MDL_LEVELS / 65535);
    return TRUE;
}

/* Spreads the probes evenly over the squares with a strong edge. */
static void place_probes(Probes *probes)
{
    size_t squares = mdl_tiling_count(probes->tiling), strong = 0;
    float most = 0;
    for (size_t i = 0; i < squares; i++)
        most = MAX(most, probes->contrasts[i]);
    for (size_t i = 0; i < squares; i++)
        strong += probes->contrasts[i] > most / 4;
    for (size_t i = 0, seen = 0; i < squares; i++)
        if (probes->contrasts[i] > most / 4 && seen++ * MOST_PROBES >= probes->count * strong)
            probes->squares[probes->count++] = i;
}

static float luma_range(const float *luma, int radius)
{
    float range = 0;
    for (int line = 0; line < 4; line++) {
        int step = mdl_swatch_lines[line] * radius;
        range = MAX(range, MAX(fabsf(luma[step] - luma[0]), fabsf(luma[-step] - luma[0])));
    }
    return range;
}

/* Just off an edge, where ringing is worst, only noise sets a pixel apart from its neighbours. */
static float measure_noise(const MdlSwatch *swatch, float contrast)
{
    float bumps[AREA];
    int count = 0;
    for (int i = 0; i < swatch->rect.width * swatch->rect.height; i++) {
        int cell = mdl_swatch_cell(i % swatch->rect.width, i / swatch->rect.width);
        const float *luma = swatch->color[0] + cell;
        float around = luma[-1] + luma[1] + luma[-MDL_SWATCH_PITCH] + luma[MDL_SWATCH_PITCH];
        if (swatch->weight[cell] > 0 && luma_range(luma, 1) < contrast / 4 &&
            luma_range(luma, 3) > contrast / 4)
            bumps[count++] = fabsf(luma[0] - around / 4);
    }
    return 1.5f * quantile(bumps, count, 0.5);
}

/* The greatest change over eight pixels, divided by the greatest slope. */
static float measure_width(const MdlSwatch *swatch)
{
    const float *luma = swatch->color[0];
    float slope = 1, change = 0;
    for (int i = 0; i < swatch->rect.width * swatch->rect.height; i++) {
        int cell = mdl_swatch_cell(i % swatch->rect.width, i / swatch->rect.width);
        for (int line = 0; line < 2; line++) {
            int step = mdl_swatch_lines[line];
            slope = MAX(slope, fabsf(luma[cell + step] - luma[cell]));
            change = MAX(change, fabsf(luma[cell + 4 * step] - luma[cell - 4 * step]));
        }
    }
    return change / slope;
}

/* How far a cell stands out from those around it. Unlike the colours themselves, this relates a
 * dark outline to its own chroma, not to the difference between the inks on its two sides. */
MDL_INLINE float relief_at(const float *value)
{
    enum { ROWS = 2 * MDL_SWATCH_PITCH };
    return value[0] - (value[-2] + value[2] + value[-ROWS] + value[ROWS]) / 4;
}

/* The relief of chroma over what is left of it after subtracting a multiple of luma's. That is high
 * only where two inks meet and luma is blurred as much as chroma is. */
static float chroma_fit(const MdlSwatch *swatch)
{
    float luma2 = 1, chroma2 = 0, blue = 0, red = 0;
    for (int y = 0; y < swatch->rect.height; y++) {
        for (int cell = mdl_swatch_cell(0, y); cell < mdl_swatch_cell(swatch->rect.width, y);
             cell++) {
            float luma = relief_at(swatch->color[0] + cell), weight = swatch->weight[cell];
            float u = relief_at(swatch->color[1] + cell), v = relief_at(swatch->color[2] + cell);
            luma2 += weight * luma * luma;
            chroma2 += weight * (u * u + v * v);
            blue += weight * luma * u;
            red += weight * luma * v;
        }
    }
    return chroma2 / (1.03f * chroma2 - (blue * blue + red * red) / luma2 + AREA / 4.0f);
}

static gboolean run_probe(void *data, size_t index, G_GNUC_UNUSED MdlRect unit, void *scratch)
{
    Probes *probes = data;
    MdlSwatch *swatch = scratch;
    mdl_swatch_load(swatch, probes->field, mdl_tiling_tile(probes->tiling, probes->squares[index]));
    probes->noises[index] = measure_noise(swatch, probes->contrasts[probes->squares[index]]);
    probes->widths[index] = measure_width(swatch);
    for (int blur = 0; blur <= MOST_BLUR && probes->field->channels > 1; blur++) {
        probes->fits[index][blur] = chroma_fit(swatch);
        mdl_swatch_blur(swatch, swatch->color[0], 1);
    }
    return TRUE;
}

static int likeliest_blur(const Probes *probes)
{
    float sums[MOST_BLUR + 1] = {0};
    int best = 0;
    for (int blur = 0; blur <= MOST_BLUR; blur++) {
        for (int i = 0; i < probes->count; i++)
            sums[blur] += probes->fits[i][blur];
        best = sums[blur] > sums[best] ? blur : best;
    }
    /* Relief sees the finest detail; quantising has taken coarser chroma too. */
    return best ? best + 1 : 0;
}

gboolean mdl_damage_measure(const MdlField *field, MdlDamage *damage, GError **error)
{
    Probes probes = {.field = field, .tiling = {field->width, field->height, SIDE, SIDE, 0, 0}};
    g_autofree float *contrasts = probes.contrasts =
        MDL_NEW(float, mdl_tiling_count(probes.tiling), error);
    if (!contrasts || !mdl_tiles_run(probes.tiling, measure_contrast, &probes, 0, error))
        return FALSE;
    place_probes(&probes);
    if (!mdl_tiles_run((MdlTiling){probes.count, 1, 1, 1, 0, 0}, run_probe, &probes,
                       sizeof(MdlSwatch), error))
        return FALSE;
    int radius = (int)(0.6f * quantile(probes.widths, probes.count, 0.5) + 0.6f);
    *damage = (MdlDamage){quantile(probes.noises, probes.count, 0.6), CLAMP(radius, 1, 4),
                          likeliest_blur(&probes)};
    return TRUE;
}

typedef struct {
    const MdlField *field;
    int blur;
    uint16_t *samples; /* the new ones */
} Sharpening;

typedef struct {
    MdlSwatch swatch;
    MdlPlane soft;        /* luma, blurred like chroma */
    MdlPlane products[3]; /* local means of its relief times that of each plane */
} Moments;

MDL_INLINE void measure_moments(Moments *self)
{
    const MdlSwatch *swatch = &self->swatch;
    memset(self->products, 0, sizeof self->products);
    for (int c = 0; c < 3; c++) {
        const float *plane = c ? swatch->color[c] : self->soft;
        MDL_FOR_CELLS (cell, swatch, MDL_SWATCH_MARGIN - 2)
            self->products[c][cell] = relief_at(self->soft + cell) * relief_at(plane + cell);
        mdl_swatch_blur(swatch, self->products[c], 8);
    }
}

/* No colour is both very dark or light and very saturated, so luma also limits chroma. */
MDL_INLINE void sharpen(Moments *self)
{
    MdlSwatch *swatch = &self->swatch;
    const float cap = 1.5f, room = 4; /* on the slope, and in levels beyond black and white */
    MDL_FOR_CELLS (cell, swatch, 0) {
        float lost = swatch->color[0][cell] - self->soft[cell];
        float scale = 1 / (self->products[0][cell] + FAINT_RELIEF);
        float blue = self->products[1][cell] * scale, red = self->products[2][cell] * scale;
        float u = swatch->color[1][cell] - MDL_ZERO_LEVEL + lost * CLAMP(blue, -cap, cap);
        float v = swatch->color[2][cell] - MDL_ZERO_LEVEL + lost * CLAMP(red, -cap, cap);
        float rgb[3], luma = swatch->color[0][cell] - MDL_ZERO_LEVEL;
        mdl_chroma_offsets(u, v, rgb);
        float up = MAX(MAX(rgb[0], rgb[1]), MAX(rgb[2], 1e-3f));
        float down = MAX(MAX(-rgb[0], -rgb[1]), MAX(-rgb[2], 1e-3f));
        float share = MIN(MIN((255 + room - luma) / up, (luma + room) / down), 1);
        swatch->color[1][cell] = MDL_ZERO_LEVEL + share * u;
        swatch->color[2][cell] = MDL_ZERO_LEVEL + share * v;
    }
}

MDL_VECTORIZED
static gboolean sharpen_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Sharpening *job = data;
    const MdlField *field = job->field;
    Moments *self = scratch;
    MdlSwatch *swatch = &self->swatch;
    mdl_swatch_load(swatch, field, tile);
    memcpy(self->soft, swatch->color[0], sizeof self->soft);
    mdl_swatch_blur(swatch, self->soft, job->blur);
    measure_moments(self);
    sharpen(self);
    for (int c = 0; c < 3; c++) {
        for (int y = 0; y < tile.height; y++) {
            size_t first = (size_t)(tile.y + y) * field->width + tile.x;
            const float *levels = swatch->color[c] + mdl_swatch_cell(0, y);
            for (int x = 0; x < tile.width; x++)
                job->samples[c * field->pixels + first + x] = mdl_levels_to_sample(levels[x]);
        }
    }
    return TRUE;
}

gboolean mdl_damage_sharpen_chroma(MdlField *field, int chroma_blur, GError **error)
{
    if (!chroma_blur)
        return TRUE;
    g_autofree uint16_t *samples = MDL_NEW(uint16_t, 3 * field->pixels, error);
    Sharpening job = {field, chroma_blur, samples};
    if (!samples ||
        !mdl_tiles_run(mdl_swatch_tiling(field), sharpen_tile, &job, sizeof(Moments), error))
        return FALSE;
    memcpy(field->samples, samples, 3 * field->pixels * sizeof *samples);
    return TRUE;
}
