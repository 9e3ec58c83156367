/* The flat pixels are averaged in blocks, the blocks are partitioned, and regions whose colours
 * differ by no more than damage explains share an ink. */
#include "artwork/plateaus.h"

#include "base/memory.h"
#include "engine/schedule.h"
#include "inks/palette.h"
#include "inks/settle.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 4 };

/* In levels. Beyond this, a gradient is part of the drawing. */
#define MOST_UNEVEN 20.0f
#define BLOB_SLOPE 0.18f

typedef struct {
    const MdlArt *art;
    const MdlField *field;
    MdlField *blocks;
} Job;

typedef struct {
    MdlSwatch swatch;
    MdlPlane smooth[3], flat, limit2;
} Scratch;

typedef struct {
    float color[3];
    float area;     /* in flat pixels */
    float variance; /* of its colour from one end to the other, not of its noise */
    uint32_t label;
} Plateau;

/* The middle of a small shape never gets quite flat, so the limit on its slope rises with the
 * contrast to both sides. */
MDL_INLINE void set_limits(Scratch *self, float limit)
{
    MDL_FOR_CELLS (cell, &self->swatch, 0) {
        float contrast2 = G_MAXFLOAT;
#pragma GCC unroll 2
        for (int line = 0; line < 2; line++) {
            int step = mdl_swatch_lines[line] * (MDL_SWATCH_MARGIN - 1);
            float a = mdl_swatch_distance2(self->smooth, cell, cell - step);
            float b = mdl_swatch_distance2(self->smooth, cell, cell + step);
            contrast2 = MIN(contrast2, MIN(a, b));
        }
        self->limit2[cell] = MAX(limit * limit, BLOB_SLOPE * BLOB_SLOPE * contrast2);
    }
}

MDL_INLINE void rule_out(Scratch *self, const MdlPlane *color, int step, float leeway)
{
    MDL_FOR_CELLS (cell, &self->swatch, 0) {
        float a = mdl_swatch_distance2(color, cell, cell - step);
        float b = mdl_swatch_distance2(color, cell, cell + step);
        self->flat[cell] = MAX(a, b) < leeway * leeway * self->limit2[cell] ? self->flat[cell] : 0;
    }
}

MDL_INLINE void average_block(const Job *job, const Scratch *self, int x, int y)
{
    MdlRect tile = self->swatch.rect;
    MdlField *blocks = job->blocks;
    float sums[3] = {0}, flat = 0;
    for (int row = y; row < MIN(y + BLOCK, tile.height); row++) {
        for (int column = x; column < MIN(x + BLOCK, tile.width); column++) {
            int cell = mdl_swatch_cell(column, row);
            flat += self->flat[cell];
            for (int c = 0; c < 3; c++)
                sums[c] += self->flat[cell] * self->swatch.color[c][cell];
        }
    }
    size_t block = (size_t)((tile.y + y) / BLOCK) * blocks->width + (tile.x + x) / BLOCK;
    blocks->weight[block] = blocks->toll[block] = (uint8_t)ceilf(flat * 255 / (BLOCK * BLOCK));
    for (int c = 0; c < blocks->channels; c++)
        blocks->samples[c * blocks->pixels + block] =
            mdl_levels_to_sample(sums[c] / MAX(flat, 1e-9f));
}

MDL_VECTORIZED
static gboolean average_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    Scratch *self = scratch;
    MdlDamage damage = job->art->damage;
    mdl_swatch_load(&self->swatch, job->field, tile);
    memcpy(self->smooth, self->swatch.color, sizeof self->smooth);
    memcpy(self->flat, self->swatch.weight, sizeof self->flat);
    for (int c = 0; c < job->field->channels; c++)
        mdl_swatch_blur(&self->swatch, self->smooth[c], 1);
    set_limits(self, 4 + 2 * damage.noise);
    for (int line = 0; line < 4; line++) {
        int step = mdl_swatch_lines[line];
        rule_out(self, self->smooth, step * (damage.edge_radius + 1), 1);
        rule_out(self, self->swatch.color, step, 2.3f);
    }
    for (int y = 0; y < tile.height; y += BLOCK)
        for (int x = 0; x < tile.width; x += BLOCK)
            average_block(job, self, x, y);
    return TRUE;
}

static int compare_areas(const void *first, const void *second)
{
    const Plateau *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area ? 1 : -1) : (a->label > b->label ? 1 : -1);
}

/* Weighted sums over a plateau's blocks, for its slope along one axis. */
typedef struct {
    double weight, place, place2, offsets[3];
} Trend;

static void add_to_trend(Trend *trend, const MdlField *blocks, size_t block, const float *mean,
                         double place)
{
    double weight = blocks->weight[block];
    trend->weight += weight;
    trend->place += weight * place;
    trend->place2 += weight * place * place;
    for (int c = 0; c < blocks->channels; c++) {
        float value = (float)blocks->samples[c * blocks->pixels + block] * MDL_SAMPLE_UNIT;
        trend->offsets[c] += weight * place * (value - mean[c]) * MDL_LEVELS;
    }
}

/* The variance of colour that the slope accounts for. */
static float trend_variance(const Trend *trend)
{
    double spread = trend->place2 - trend->place * trend->place / trend->weight, sum = 0;
    for (int c = 0; c < 3; c++)
        sum += trend->offsets[c] * trend->offsets[c];
    return (float)(sum / (spread + trend->weight) / trend->weight);
}

/* Largest first. */
static Plateau *list_plateaus(const MdlField *blocks, const MdlRegions *regions, GError **error)
{
    size_t channels = blocks->channels, count = regions->count;
    g_autofree Trend *trends = MDL_NEW(Trend, 2 * (count + 1), error);
    Plateau *plateaus = MDL_NEW(Plateau, count, error);
    if (!plateaus)
        return NULL;
    memset(trends, 0, 2 * (count + 1) * sizeof *trends);
    for (int y = 0; y < blocks->height; y++) {
        for (int x = 0; x < blocks->width; x++) {
            size_t block = (size_t)y * blocks->width + x, label = regions->labels[block];
            const float *mean = regions->colors + label * (channels + 1);
            add_to_trend(&trends[2 * label], blocks, block, mean, x);
            add_to_trend(&trends[2 * label + 1], blocks, block, mean, y);
        }
    }
    for (size_t label = 1; label <= count; label++) {
        const float *mean = regions->colors + label * (channels + 1);
        plateaus[label - 1] = (Plateau){.area = mean[channels] * BLOCK * BLOCK,
                                        .variance = trend_variance(&trends[2 * label]) +
                                                    trend_variance(&trends[2 * label + 1]),
                                        .label = (uint32_t)label};
        for (size_t c = 0; c < channels; c++)
            plateaus[label - 1].color[c] = mean[c] * MDL_LEVELS;
    }
    qsort(plateaus, count, sizeof *plateaus, compare_areas);
    return plateaus;
}

/* How far a plateau's colour may lie from its ink's. Damage sways a small one more, and uneven
 * light on a scan makes bands that differ by about as much as they vary. */
static float tolerance(const MdlArt *art, const Plateau *ink, const Plateau *plateau)
{
    float damage = art->damage.noise + 0.5f * (float)art->damage.chroma_blur +
                   (float)art->damage.edge_radius - 1;
    float unevenness = 2.2f * (sqrtf(ink->variance) + sqrtf(plateau->variance));
    float sway = 5 * damage / sqrtf(sqrtf(plateau->area));
    return sqrtf(art->strength) *
           (1.5f + 0.15f * art->damage.noise + MAX(MIN(unevenness, MOST_UNEVEN), sway));
}

static void pool(Plateau *ink, const Plateau *plateau)
{
    float share = plateau->area / (ink->area + plateau->area);
    ink->variance += share * (plateau->variance - ink->variance +
                              (1 - share) * mdl_distance2(3, ink->color, plateau->color));
    ink->area += plateau->area;
    for (int c = 0; c < 3; c++)
        ink->color[c] += share * (plateau->color[c] - ink->color[c]);
}

static void choose_inks(MdlArt *art, const Plateau *plateaus, uint32_t count, uint8_t *ink_of)
{
    Plateau inks[MDL_MAX_INKS];
    float least_area = 4 * art->strength;
    art->count = 0;
    for (const Plateau *plateau = plateaus; plateau < plateaus + count; plateau++) {
        Plateau *nearest = NULL;
        float least = INFINITY;
        for (Plateau *ink = inks; ink < inks + art->count; ink++) {
            float distance2 = mdl_distance2(3, ink->color, plateau->color);
            nearest = distance2 < least ? ink : nearest;
            least = MIN(least, distance2);
        }
        if (nearest && sqrtf(least) < tolerance(art, nearest, plateau)) {
            pool(nearest, plateau);
        } else if (!nearest || (art->count < MDL_MAX_INKS && plateau->area >= least_area)) {
            nearest = &inks[art->count++];
            *nearest = *plateau;
        }
        ink_of[plateau->label] = (uint8_t)(nearest - inks);
    }
    for (int ink = 0; ink < art->count; ink++) {
        memcpy(art->colors[ink], inks[ink].color, sizeof *art->colors);
        art->areas[ink] = inks[ink].area;
        art->spreads[ink] = MIN(4 * sqrtf(inks[ink].variance), MOST_UNEVEN);
    }
}

/* Whether two neighbouring blocks have different uneven inks, though no edge lies between them. */
static gboolean is_shaded(const MdlArt *art, const MdlField *blocks, const uint32_t *inks, size_t a,
                          size_t b)
{
    if (inks[a] == inks[b] || !inks[a] || !inks[b] ||
        art->spreads[inks[a] - 1] + art->spreads[inks[b] - 1] < MOST_UNEVEN * 0.75f)
        return FALSE;
    float step2 = 0;
    for (int c = 0; c < blocks->channels; c++) {
        const uint16_t *plane = blocks->samples + c * blocks->pixels;
        float step = (float)(plane[a] - plane[b]) * (MDL_LEVELS / 65535);
        step2 += step * step;
    }
    return 4 * step2 < mdl_distance2(3, art->colors[inks[a] - 1], art->colors[inks[b] - 1]);
}

/* A photo is shaded nearly everywhere, or else has nothing flat. */
static gboolean is_photo(const MdlArt *art, const MdlField *blocks, const uint32_t *inks)
{
    size_t shaded = 0, flat = 0, width = blocks->width;
    for (size_t i = 0; i < blocks->pixels; i++) {
        flat += inks[i] != 0;
        shaded += (i + 1) % width && is_shaded(art, blocks, inks, i, i + 1);
        shaded += i + width < blocks->pixels && is_shaded(art, blocks, inks, i, i + width);
    }
    return (double)shaded >= 2.5 * sqrt((double)flat);
}

gboolean mdl_artwork_find_plateaus(MdlArt *art, const MdlField *field, MdlBackend *backend,
                                   GError **error)
{
    g_autoptr(MdlField) blocks =
        mdl_field_new((field->width + BLOCK - 1) / BLOCK, (field->height + BLOCK - 1) / BLOCK,
                      field->channels, error);
    g_auto(MdlRegions) regions = {0};
    Job job = {art, field, blocks};
    float step = (5 + 1.5f * art->damage.noise) / MDL_LEVELS;
    if (!blocks ||
        !mdl_tiles_run(mdl_swatch_tiling(field), average_tile, &job, sizeof(Scratch), error) ||
        !mdl_schedule_run(blocks, step * step * art->strength, MDL_QUALITY_FAST, backend, &regions,
                          (MdlProgress){0}, error))
        return FALSE;
    g_autofree Plateau *plateaus = list_plateaus(blocks, &regions, error);
    g_autofree uint8_t *ink_of = MDL_NEW(uint8_t, (size_t)regions.count + 1, error);
    if (!ink_of)
        return FALSE;
    choose_inks(art, plateaus, regions.count, ink_of);
    mdl_labels_to_inks(regions.labels, blocks->pixels, ink_of);
    if (is_photo(art, blocks, regions.labels))
        art->count = 0;
    return TRUE;
}
