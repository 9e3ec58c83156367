#include "artwork/limit.h"

#include "artwork/swatch.h"
#include "inks/cluster.h"
#include "inks/settle.h"

#include <math.h>
#include <string.h>

/* In field units. A pinned ink stands for the found one nearest to it, if that is this close. */
#define SAME_INK (20 / MDL_LEVELS)
#define GLARING (40 / MDL_LEVELS)

/* The found inks as points for clustering. The root of the area spares small shapes. */
static float *weigh_inks(const MdlDraft *draft, const MdlPalette *found, const MdlPalette *allowed)
{
    size_t areas[MDL_MAX_INKS + 1] = {0}, channels = found->channels;
    for (size_t i = 0; i < draft->field->pixels; i++)
        areas[draft->regions.labels[i]]++;
    MdlRegions points = {0};
    mdl_palette_color_regions(found, &points);
    for (int ink = 1; ink <= found->count; ink++)
        points.colors[ink * (channels + 1) + channels] = sqrtf((float)areas[ink]);
    for (int ink = 0; ink < allowed->pinned && found->count; ink++) {
        const float *color = allowed->colors[ink];
        int nearest = mdl_palette_nearest(found, color);
        if (mdl_distance2(found->channels, color, found->colors[nearest]) < SAME_INK * SAME_INK &&
            mdl_palette_nearest(allowed, found->colors[nearest]) == ink)
            memcpy(points.colors + (nearest + 1) * (channels + 1), color, channels * sizeof *color);
    }
    return points.colors;
}

gboolean mdl_artwork_limit(MdlDraft *draft, const MdlPalette *found, const MdlParams *params,
                           GError **error)
{
    g_autofree MdlPalette *allowed = mdl_palette_new(draft, params, error);
    if (!allowed)
        return FALSE;
    if (!allowed->pinned && (!params->colors || params->colors >= found->count)) {
        mdl_palette_hand_over(found, draft);
        return TRUE;
    }
    g_autofree float *points = weigh_inks(draft, found, allowed);
    MdlClustering clustering = {params->colors ? params->colors : allowed->pinned, 1e-9f,
                                GLARING * GLARING};
    if (!mdl_palette_choose(allowed, points, found->count, clustering, error))
        return FALSE;
    /* A free ink is the commonest of those that it replaces, not a muddy mean. */
    uint8_t ink_of[MDL_MAX_INKS + 1] = {0};
    float heaviest[MDL_MAX_INKS] = {0};
    for (int label = 1; label <= found->count; label++) {
        const float *point = points + (size_t)label * (found->channels + 1);
        int ink = ink_of[label] = (uint8_t)mdl_palette_nearest(allowed, point);
        if (ink >= allowed->pinned && point[found->channels] >= heaviest[ink]) {
            heaviest[ink] = point[found->channels];
            memcpy(allowed->values[ink], found->values[label - 1], sizeof *found->values);
        }
    }
    mdl_labels_to_inks(draft->regions.labels, draft->field->pixels, ink_of);
    mdl_palette_hand_over(allowed, draft);
    return TRUE;
}
