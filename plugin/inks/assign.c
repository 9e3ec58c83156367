/* From a partition with free colours to one with inks. */
#include "base/error.h"
#include "base/memory.h"
#include "engine/resample.h"
#include "inks/cluster.h"
#include "inks/inks.h"
#include "inks/list.h"
#include "inks/settle.h"
#include "solver/regions.h"

#include <math.h>
#include <string.h>

/* An ink must save as much as this many pixels of boundary cost. */
#define INK_COST 4
/* On channels from 0 to 1: about the step from one named colour to the next. */
#define GLARING_DISTANCE 0.2f
/* Few inks simplify a poster by themselves, so its boundaries may cost less. */
#define POSTER_LAMBDA_SHARE 0.22f

static const int passes_for[] = {
    [MDL_QUALITY_FAST] = 1, [MDL_QUALITY_BALANCED] = 3, [MDL_QUALITY_BEST] = 9};

gboolean mdl_inks_check(const MdlPicture *picture, const MdlParams *params, GError **error)
{
    MdlInkList list;
    if (!mdl_ink_list_parse(params->inks, &list, error))
        return FALSE;
    if (picture->channels == 1 || picture->channels == 3 ||
        (!list.count && params->mode != MDL_MODE_ARTWORK))
        return TRUE;
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                "%s needs a grey or RGB picture, and this one has %d channels; use 'colors' to "
                "limit its classes",
                list.count ? "'inks'" : "Artwork mode", picture->channels);
    return FALSE;
}

static void take_samples(MdlField *field, const MdlField *from)
{
    memcpy(field->samples, from->samples, field->pixels * field->channels * sizeof *from->samples);
}

/* A poster's metric stresses hue and shadows to find its shapes. Inks chosen in it would render the
 * picture less faithfully than those chosen in its own values. Weights and tolls stay. */
static gboolean measure_stored(MdlDraft *draft, GError **error)
{
    MdlMetric stored = mdl_metric_stored(&draft->source);
    g_autoptr(MdlField) full = mdl_metric_field(&stored, &draft->source, error);
    g_autoptr(MdlField) small =
        full && draft->full_field ? mdl_field_shrink(full, draft->factor, error) : NULL;
    if (!full || (draft->full_field && !small))
        return FALSE;
    take_samples(draft->field, small ? small : full);
    if (small)
        take_samples(draft->full_field, full);
    float ratio = draft->metric.span / stored.span, scale = (float)full->channels * ratio * ratio;
    draft->metric = stored;
    draft->lambda *= scale;
    draft->region_cost *= scale;
    return mdl_regions_split(draft->field, &draft->regions, error);
}

static gboolean start_from_regions(const MdlPalette *palette, MdlDraft *draft, GError **error)
{
    MdlRegions *regions = &draft->regions;
    g_autofree uint8_t *ink_of = MDL_NEW(uint8_t, (size_t)regions->count + 1, error);
    if (!ink_of)
        return FALSE;
#pragma omp parallel for
    for (size_t label = 1; label <= regions->count; label++)
        ink_of[label] = (uint8_t)mdl_palette_nearest(palette, regions->colors +
                                                                  label * (palette->channels + 1));
    mdl_labels_to_inks(regions->labels, draft->field->pixels, ink_of);
    mdl_palette_color_regions(palette, regions);
    return TRUE;
}

/* Moves whole pieces to other inks, and then each found ink to the mean of its pieces. */
static gboolean settle(MdlPalette *palette, MdlDraft *draft, GError **error)
{
    MdlSettling settling = {{draft->lambda, draft->region_cost}, TRUE, 0, NULL};
    g_auto(MdlRegions) pieces = {0};
    g_autofree uint8_t *ink_of =
        mdl_inks_settle(draft->field, &draft->regions, settling, &pieces, error);
    if (!ink_of)
        return FALSE;
    double weights[MDL_MAX_INKS] = {0};
    for (size_t label = 1; label <= pieces.count; label++) {
        const float *mean = pieces.colors + label * (palette->channels + 1);
        int ink = ink_of[label];
        weights[ink] += mean[palette->channels];
        float share = (float)(mean[palette->channels] / weights[ink]);
        for (int c = 0; c < palette->channels && ink >= palette->pinned; c++)
            palette->colors[ink][c] += share * (mean[c] - palette->colors[ink][c]);
    }
    draft->regions.labels = g_steal_pointer(&pieces.labels);
    mdl_labels_to_inks(draft->regions.labels, draft->field->pixels, ink_of);
    mdl_palette_color_regions(palette, &draft->regions);
    return TRUE;
}

/* Cuts and settling take turns. Given inks do not move, so they need fewer turns. */
static gboolean improve(MdlPalette *palette, MdlDraft *draft, MdlQuality quality,
                        MdlBackend *backend, MdlProgress progress, GError **error)
{
    int passes = passes_for[quality];
    int turns = palette->count > palette->pinned ? passes : (passes + 2) / 3;
    for (int turn = 0; turn < turns; turn++) {
        MdlMove move = {draft->lambda, MDL_REACH_ALL, turn * passes / turns};
        MdlProgress part = mdl_progress_part(progress, (double)turn / turns, (turn + 1.0) / turns);
        if (!mdl_inks_expand(draft, backend, move, passes / turns, part, error) ||
            !settle(palette, draft, error))
            return FALSE;
    }
    return TRUE;
}

gboolean mdl_inks_assign(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error)
{
    if (params->mode == MDL_MODE_POSTER && params->colors && !measure_stored(draft, error))
        return FALSE;
    g_autofree MdlPalette *palette = mdl_palette_new(draft, params, error);
    if (!palette)
        return FALSE;
    if (!palette->count && !params->colors)
        return TRUE;
    float glaring = params->mode == MDL_MODE_POSTER || params->mode == MDL_MODE_ARTWORK
                        ? GLARING_DISTANCE / draft->metric.span
                        : INFINITY;
    MdlClustering clustering = {params->colors ? params->colors : palette->count,
                                INK_COST * draft->lambda + draft->region_cost, glaring * glaring};
    if (params->mode == MDL_MODE_POSTER)
        draft->lambda *= POSTER_LAMBDA_SHARE;
    if (!mdl_palette_choose(palette, draft->regions.colors, draft->regions.count, clustering,
                            error) ||
        !start_from_regions(palette, draft, error) ||
        !improve(palette, draft, params->quality, backend, progress, error))
        return FALSE;
    for (int ink = palette->pinned; ink < palette->count; ink++)
        palette->values[ink][0] = NAN;
    mdl_palette_hand_over(palette, draft);
    return TRUE;
}
