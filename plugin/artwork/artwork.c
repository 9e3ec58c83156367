/* Restores flat art: measures the damage, finds the inks, reads each pixel as a blend of two, and
 * lets the energy settle what noise leaves open. The constants in this folder were set on generated
 * logos, cartoons, maps, text and scans; see docs/inks.md. */
#include "artwork/clean.h"
#include "artwork/limit.h"
#include "artwork/plateaus.h"
#include "artwork/strokes.h"
#include "artwork/unblend.h"
#include "base/memory.h"
#include "engine/poster.h"
#include "engine/schedule.h"
#include "inks/inks.h"
#include "inks/settle.h"

#include <math.h>
#include <string.h>

enum { PHOTO_COLORS = 16, READINGS = 3 };

/* Decides where a region below the least area goes, in clean art. */
#define CLEAN_LAMBDA 0.01

static void to_luma_chroma(G_GNUC_UNUSED const MdlPicture *picture, float *pixels, int count,
                           G_GNUC_UNUSED const void *data)
{
    for (float *pixel = pixels; pixel < pixels + (ptrdiff_t)3 * count; pixel += 3) {
        float red = pixel[0],
              luma = MDL_LUMA_RED * red + MDL_LUMA_GREEN * pixel[1] + MDL_LUMA_BLUE * pixel[2];
        pixel[0] = luma;
        pixel[1] = (pixel[2] - luma) * MDL_BLUE_SCALE;
        pixel[2] = (red - luma) * MDL_RED_SCALE;
    }
}

static MdlMetric luma_chroma_metric(const MdlSource *source)
{
    float range = MAX(source->high - source->low, -2 * source->low);
    return (MdlMetric){.transform = source->picture->channels == 3 ? to_luma_chroma : NULL,
                       .low = -range / 2,
                       .span = 2 * range};
}

/* Sets an ink's value from its colour in the field. */
static void encode_ink(const MdlDraft *draft, MdlPalette *palette, int ink)
{
    float *value = palette->values[ink];
    for (int c = 0; c < palette->channels; c++)
        value[c] = draft->metric.low + draft->metric.span * palette->colors[ink][c];
    if (palette->channels == 3) {
        float luma = value[0];
        mdl_chroma_offsets(value[1], value[2], value);
        for (int c = 0; c < 3; c++)
            value[c] += luma;
    }
    for (int c = 0; c < palette->channels; c++)
        value[c] = CLAMP(value[c], draft->source.low, draft->source.high);
}

static void make_palette(const MdlArt *art, const MdlDraft *draft, MdlPalette *palette)
{
    palette->count = art->count;
    for (int ink = 0; ink < art->count; ink++) {
        for (int c = 0; c < palette->channels; c++)
            palette->colors[ink][c] = art->colors[ink][c] / MDL_LEVELS;
        encode_ink(draft, palette, ink);
    }
}

/* Reads the picture again whenever the last reading brings new inks to light. */
static gboolean read_art(MdlArt *art, const MdlField *field, MdlReading reading,
                         MdlProgress progress, GError **error)
{
    g_autofree float *unexplained = reading.unexplained =
        MDL_NEW(float, mdl_tiling_count(mdl_block_tiling(art, field)), error);
    for (int round = 1, known = 0; art->count > known; round++) {
        known = art->count;
        if (!unexplained || !mdl_artwork_unblend(art, field, reading, error) ||
            !mdl_progress_report(progress, (double)round / READINGS, error) ||
            (round < READINGS && !mdl_artwork_find_strokes(art, field, unexplained, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean restore(MdlArt *art, MdlDraft *draft, MdlBackend *backend, MdlPalette *palette,
                        MdlProgress progress, GError **error)
{
    const MdlField *field = draft->field;
    MdlRegions *regions = &draft->regions;
    g_autoptr(MdlField) pure = mdl_field_new(field->width, field->height, field->channels, error);
    regions->labels = MDL_NEW(uint32_t, field->pixels, error);
    if (!regions->labels || !read_art(art, field, (MdlReading){regions->labels, pure, NULL},
                                      mdl_progress_part(progress, 0, 0.7), error))
        return FALSE;
    mdl_artwork_average_small_inks(art, field, regions->labels);
    mdl_field_free(draft->field);
    draft->field = g_steal_pointer(&pure);
    make_palette(art, draft, palette);
    mdl_palette_color_regions(palette, regions);

    float noise = (art->damage.noise + 1) / MDL_LEVELS;
    draft->lambda = 6 * noise * noise * art->strength;
    draft->region_cost = 40 * draft->lambda;
    MdlSettling settling = {
        {draft->lambda, draft->region_cost}, TRUE, 0, draft->source.picture->detail};
    return mdl_inks_expand(draft, backend, (MdlMove){draft->lambda, 2, 0}, 1,
                           mdl_progress_part(progress, 0.7, 1), error) &&
           mdl_inks_settle_labels(draft->field, regions, settling, error);
}

/* Something that is not flat art becomes a poster. */
static gboolean draft_photo(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                            MdlProgress progress, GError **error)
{
    MdlParams poster = *params;
    poster.mode = MDL_MODE_POSTER;
    poster.simplify = MAX(params->simplify - 10, 0);
    poster.colors = params->colors || params->inks ? params->colors : PHOTO_COLORS;
    g_clear_pointer(&draft->field, mdl_field_free);
    return mdl_poster_draft(draft, &poster, backend, mdl_progress_part(progress, 0, 0.6), error) &&
           mdl_inks_assign(draft, &poster, backend, mdl_progress_part(progress, 0.6, 1), error);
}

/* Above its default, `simplify` also removes specks that are clearly there. */
static int least_area(const MdlField *field, double simplify)
{
    return (int)pow(MAX(simplify - 50, 0) * sqrt((double)field->pixels) / 2000, 2);
}

gboolean mdl_artwork_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error)
{
    g_autofree MdlPalette *found = g_new0(MdlPalette, 1);
    found->channels = draft->source.picture->channels;
    gboolean clean;
    if (!mdl_draft_measure(draft, luma_chroma_metric(&draft->source), CLEAN_LAMBDA, error) ||
        !mdl_artwork_is_clean(draft->field, &clean, error))
        return FALSE;
    draft->least_area = least_area(draft->field, params->simplify);
    if (clean)
        return mdl_artwork_keep(draft, found, error) &&
               (draft->tidy || mdl_artwork_limit(draft, found, params, error));

    MdlArt art = {.strength = (float)exp2((params->simplify - 50) / 25)};
    if (!mdl_damage_measure(draft->field, &art.damage, error) ||
        (draft->source.low == 0 &&
         !mdl_damage_sharpen_chroma(draft->field, art.damage.chroma_blur, error)) ||
        !mdl_progress_report(progress, 0.2, error) ||
        !mdl_artwork_find_plateaus(&art, draft->field, backend, error) ||
        !mdl_progress_report(progress, 0.3, error))
        return FALSE;
    progress = mdl_progress_part(progress, 0.3, 1);
    if (!art.count)
        return draft_photo(draft, params, backend, progress, error);
    return restore(&art, draft, backend, found, progress, error) &&
           mdl_artwork_limit(draft, found, params, error);
}
