/* From a partition with free colours to one with inks. */
#include "base/error.h"
#include "base/memory.h"
#include "inks/cluster.h"
#include "inks/inks.h"
#include "inks/list.h"
#include "inks/settle.h"

#include <math.h>

/* An ink must save as much as this many pixels of boundary cost. */
#define INK_COST 4
/* In the poster's perceptual units: about the step from one named colour to the next. */
#define GLARING_DISTANCE 0.15f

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

gboolean mdl_inks_assign(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error)
{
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
    MdlSettling settling = {{draft->lambda, draft->region_cost}, TRUE, 0};
    if (!mdl_palette_choose(palette, draft->regions.colors, draft->regions.count, clustering,
                            error) ||
        !start_from_regions(palette, draft, error) ||
        !mdl_inks_expand(draft, backend, MDL_REACH_ALL, 2, progress, error) ||
        !mdl_inks_settle_labels(draft->field, &draft->regions, settling, error))
        return FALSE;
    for (int ink = palette->pinned; ink < palette->count; ink++)
        palette->values[ink][0] = NAN;
    mdl_palette_hand_over(palette, draft);
    return TRUE;
}
