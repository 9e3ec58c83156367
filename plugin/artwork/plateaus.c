/* The flat pixels are averaged in blocks, the blocks are partitioned, and regions whose colours
 * differ by no more than damage explains share an ink. */
#include "artwork/plateaus.h"

#include "base/memory.h"
#include "engine/schedule.h"
#include "inks/palette.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 4 };

typedef struct {
    const MdlArt *art;
    const MdlField *field;
    MdlField *blocks;
    uint64_t coverage; /* of the whole picture, 255 per pixel */
} Job;

typedef struct {
    MdlSwatch swatch;
    MdlPlane smooth[3], flat;
} Scratch;

typedef struct {
    float color[3];
    float area, variance; /* in flat pixels, and of its blocks' colours */
    uint32_t label;
} Plateau;

MDL_INLINE void rule_out(Scratch *self, const MdlPlane *color, int step, float limit)
{
    MDL_FOR_CELLS(cell, &self->swatch, 0)
    {
        float a = mdl_swatch_distance2(color, cell, cell - step);
        float b = mdl_swatch_distance2(color, cell, cell + step);
        self->flat[cell] = MAX(a, b) < limit * limit ? self->flat[cell] : 0;
    }
}

/* Returns the block's coverage. */
MDL_INLINE float average_block(const Job *job, const Scratch *self, int x, int y)
{
    MdlRect tile = self->swatch.rect;
    MdlField *blocks = job->blocks;
    float sums[3] = {0}, flat = 0, coverage = 0;
    for (int row = y; row < MIN(y + BLOCK, tile.height); row++) {
        for (int column = x; column < MIN(x + BLOCK, tile.width); column++) {
            int cell = mdl_swatch_cell(column, row);
            coverage += self->swatch.weight[cell];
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
    return coverage;
}

MDL_VECTORIZED
static gboolean average_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    Job *job = data;
    Scratch *self = scratch;
    MdlDamage damage = job->art->damage;
    mdl_swatch_load(&self->swatch, job->field, tile);
    memcpy(self->smooth, self->swatch.color, sizeof self->smooth);
    memcpy(self->flat, self->swatch.weight, sizeof self->flat);
    for (int c = 0; c < job->field->channels; c++)
        mdl_swatch_blur(&self->swatch, self->smooth[c], 1);
    for (int line = 0; line < 4; line++) {
        int step = mdl_swatch_lines[line];
        rule_out(self, self->smooth, step * (damage.edge_radius + 1), 4 + 2 * damage.noise);
        rule_out(self, self->swatch.color, step, 8 + 5 * damage.noise);
    }
    float coverage = 0;
    for (int y = 0; y < tile.height; y += BLOCK)
        for (int x = 0; x < tile.width; x += BLOCK)
            coverage += average_block(job, self, x, y);
#pragma omp atomic
    job->coverage += (uint64_t)(coverage * 255);
    return TRUE;
}

static int compare_areas(const void *first, const void *second)
{
    const Plateau *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area ? 1 : -1) : (a->label > b->label ? 1 : -1);
}

/* Largest first. */
static Plateau *list_plateaus(const MdlField *blocks, const MdlRegions *regions, GError **error)
{
    int channels = blocks->channels;
    Plateau *plateaus = MDL_NEW(Plateau, regions->count, error);
    if (!plateaus)
        return NULL;
    for (uint32_t label = 1; label <= regions->count; label++) {
        const float *mean = regions->colors + (size_t)label * (channels + 1);
        plateaus[label - 1] = (Plateau){.area = mean[channels] * BLOCK * BLOCK, .label = label};
        for (int c = 0; c < channels; c++)
            plateaus[label - 1].color[c] = mean[c] * MDL_LEVELS;
    }
    for (size_t i = 0; i < blocks->pixels; i++) {
        for (int c = 0; c < channels && regions->labels[i]; c++) {
            Plateau *plateau = &plateaus[regions->labels[i] - 1];
            float offset = (float)blocks->samples[c * blocks->pixels + i] * (MDL_LEVELS / 65535) -
                           plateau->color[c];
            float area = (float)blocks->weight[i] * MDL_WEIGHT_UNIT * BLOCK * BLOCK;
            plateau->variance += offset * offset * area / plateau->area;
        }
    }
    qsort(plateaus, regions->count, sizeof *plateaus, compare_areas);
    return plateaus;
}

/* How far a plateau's colour may lie from its ink's. Damage sways a small one more, and uneven
 * light on a scan makes bands that differ by about as much as they vary. */
static float tolerance(const MdlArt *art, const Plateau *ink, const Plateau *plateau)
{
    float damage = art->damage.noise + 0.5f * (float)art->damage.chroma_blur +
                   (float)art->damage.edge_radius - 1;
    float unevenness = 2.2f * (sqrtf(ink->variance) + sqrtf(plateau->variance));
    float sway = 6 * damage / sqrtf(sqrtf(plateau->area));
    return sqrtf(art->strength) * (1.5f + MAX(MIN(unevenness, 20), sway));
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

/* Returns the area of the plateaus that got an ink. */
static float choose_inks(MdlArt *art, const Plateau *plateaus, uint32_t count)
{
    Plateau inks[MDL_MAX_INKS];
    float area = 0, least_area = 4 * art->strength;
    art->count = 0;
    for (const Plateau *plateau = plateaus; plateau < plateaus + count; plateau++) {
        Plateau *nearest = NULL;
        float least = INFINITY;
        for (Plateau *ink = inks; ink < inks + art->count; ink++) {
            float distance2 = mdl_distance2(3, ink->color, plateau->color);
            nearest = distance2 < least ? ink : nearest;
            least = MIN(least, distance2);
        }
        if (nearest && sqrtf(least) < tolerance(art, nearest, plateau))
            pool(nearest, plateau);
        else if (art->count < MDL_MAX_INKS && (plateau->area >= least_area || !nearest)) {
            inks[art->count++] = *plateau;
        } else
            continue;
        area += plateau->area;
    }
    for (int ink = 0; ink < art->count; ink++)
        memcpy(art->colors[ink], inks[ink].color, sizeof *art->colors);
    return area;
}

gboolean mdl_artwork_find_plateaus(MdlArt *art, const MdlField *field, MdlBackend *backend,
                                   float *flat_share, GError **error)
{
    g_autoptr(MdlField) blocks =
        mdl_field_new((field->width + BLOCK - 1) / BLOCK, (field->height + BLOCK - 1) / BLOCK,
                      field->channels, error);
    g_auto(MdlRegions) regions = {0};
    Job job = {art, field, blocks, 0};
    float step = (6 + 2 * art->damage.noise) / MDL_LEVELS;
    if (!blocks ||
        !mdl_tiles_run(mdl_swatch_tiling(field), average_tile, &job, sizeof(Scratch), error) ||
        !mdl_schedule_run(blocks, step * step * art->strength, MDL_QUALITY_FAST, backend, &regions,
                          (MdlProgress){0}, error))
        return FALSE;
    g_autofree Plateau *plateaus = list_plateaus(blocks, &regions, error);
    if (plateaus)
        *flat_share = choose_inks(art, plateaus, regions.count) * 255 / (float)MAX(job.coverage, 1);
    return plateaus != NULL;
}
