#include "artwork/clean.h"

#include "artwork/swatch.h"
#include "base/memory.h"
#include "engine/means.h"
#include "solver/regions.h"

#include <math.h>
#include <string.h>

/* Squared levels. A step below this from a stray pixel is noise, not drawing. */
#define FAINT 36.0f

typedef struct {
    const MdlField *field;
    size_t edges; /* pixels with a neighbour of another colour */
    size_t stray; /* those with under two of their own */
    size_t soft;  /* those of them that look like a blend or like noise */
    size_t seams; /* pixels of thin lines that lie between their two sides in every channel */
} Tally;

MDL_INLINE int lies_between(const MdlSwatch *swatch, int cell, int before, int after)
{
    const float slack = 3;
    int between = 1;
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        const float *plane = swatch->color[c];
        between &= fabsf(2 * plane[cell] - plane[before] - plane[after]) <=
                   fabsf(plane[before] - plane[after]) + 2 * slack;
    }
    return between;
}

MDL_VECTORIZED
static gboolean tally_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    Tally *tally = data;
    MdlSwatch *swatch = scratch;
    mdl_swatch_load(swatch, tally->field, tile);
    int edges = 0, stray = 0, soft = 0, seams = 0;
    for (int y = 0; y < tile.height; y++) {
#pragma omp simd reduction(+ : edges, stray, soft, seams)
        for (int cell = mdl_swatch_cell(0, y); cell < mdl_swatch_cell(tile.width, y); cell++) {
            int alike = 0, blurred = 0, seam = 0, shown = swatch->weight[cell] > 0;
#pragma GCC unroll 4
            for (int line = 0; line < 4; line++) {
                int before = cell - mdl_swatch_lines[line], after = cell + mdl_swatch_lines[line];
                float a = mdl_swatch_distance2(swatch->color, cell, before);
                float b = mdl_swatch_distance2(swatch->color, cell, after);
                float excess = mdl_swatch_distance2(swatch->color, before, after) - a - b;
                int between = (excess > 0) & (excess * excess > 3.8f * a * b);
                seam |= (a > 0) & (b > 0) & (a + b > 2 * FAINT) &
                        lies_between(swatch, cell, before, after);
                alike += (a == 0) + (b == 0);
                blurred |= (a > 0) & (b > 0) & (between | (a < FAINT) | (b < FAINT));
            }
            edges += shown & (alike < 8);
            stray += shown & (alike < 2);
            soft += shown & (alike < 2) & blurred;
            seams += shown & (alike <= 2) & seam;
        }
    }
#pragma omp critical
    {
        tally->edges += edges;
        tally->stray += stray;
        tally->soft += soft;
        tally->seams += seams;
    }
    return TRUE;
}

gboolean mdl_artwork_is_clean(const MdlField *field, gboolean *clean, GError **error)
{
    Tally tally = {.field = field};
    if (!mdl_tiles_run(mdl_swatch_tiling(field), tally_tile, &tally, sizeof(MdlSwatch), error))
        return FALSE;
    /* A few such pixels occur by chance, where hard-edged shapes overlap. A blurred edge along an
     * axis has no stray pixels, but seams. */
    *clean = tally.soft <= tally.edges / 40 && tally.seams <= tally.edges / 5 &&
             tally.stray <= tally.edges * 9 / 10 + 16;
    return TRUE;
}

static uint64_t color_key(const MdlField *field, size_t pixel)
{
    uint64_t key = 1;
    for (int c = 0; c < field->channels; c++)
        key = key << 16 | field->samples[c * field->pixels + pixel];
    return field->weight[pixel] ? key : 0;
}

/* Returns the number of colours. The palette gets those that fit. */
static uint32_t label_colors(const MdlField *field, uint32_t *labels, MdlPalette *palette)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    uint64_t last = 0;
    uint32_t label = 0;
    for (size_t i = 0; i < field->pixels; labels[i++] = label) {
        uint64_t key = color_key(field, i);
        if (key == last)
            continue;
        last = key;
        label = GPOINTER_TO_UINT(g_hash_table_lookup(known, &key));
        if (label || !key)
            continue;
        label = g_hash_table_size(known) + 1;
        g_hash_table_insert(known, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(label));
        for (int c = 0; c < field->channels && label <= MDL_MAX_INKS; c++)
            palette->colors[label - 1][c] =
                (float)field->samples[c * field->pixels + i] * MDL_SAMPLE_UNIT;
    }
    return g_hash_table_size(known);
}

gboolean mdl_artwork_keep(MdlDraft *draft, MdlPalette *palette, GError **error)
{
    const MdlField *field = draft->field;
    uint32_t *labels = draft->regions.labels = MDL_NEW(uint32_t, field->pixels, error);
    if (!labels)
        return FALSE;
    uint32_t count = label_colors(field, labels, palette);
    draft->tidy = count > MDL_MAX_INKS;
    if (draft->tidy)
        return mdl_regions_split(field, &draft->regions, error);
    g_autofree float *means = mdl_region_means(&draft->source, labels, count, error);
    palette->count = (int)count;
    for (size_t ink = 0; means && ink < count; ink++)
        memcpy(palette->values[ink], means + (ink + 1) * field->channels,
               field->channels * sizeof *means);
    return means != NULL;
}
