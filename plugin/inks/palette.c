#include "inks/palette.h"

#include "engine/color.h"
#include "inks/list.h"

#include <math.h>
#include <string.h>

#define RETIRED 100.0f

static float srgb_grey(const float *linear)
{
    double light = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    double value = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (float)round(255 * value) / 255;
}

static void encode(const MdlPicture *picture, const uint8_t *rgb, float *value)
{
    float srgb[3], linear[3];
    for (int c = 0; c < 3; c++)
        srgb[c] = (float)rgb[c] / 255;
    mdl_color_to_linear(&(MdlColorSpace){0}, 3, srgb, 1, linear);
    if (picture->space.from_linear)
        picture->space.from_linear(linear, value, 1, picture->space.data);
    else if (picture->channels == 3)
        memcpy(value, srgb, sizeof srgb);
    else
        *value = srgb_grey(linear);
}

static gboolean is_repeat(const MdlPalette *palette, int ink)
{
    for (int earlier = 0; earlier < ink; earlier++)
        if (mdl_distance2(palette->channels, palette->values[earlier], palette->values[ink]) == 0)
            return TRUE;
    return FALSE;
}

void mdl_palette_retire(MdlPalette *palette, int ink)
{
    for (int c = 0; c < palette->channels; c++)
        palette->colors[ink][c] = RETIRED;
}

MdlPalette *mdl_palette_new(const MdlDraft *draft, const MdlParams *params, GError **error)
{
    const MdlPicture *picture = draft->source.picture;
    const MdlMetric *metric = &draft->metric;
    MdlInkList list;
    if (!mdl_ink_list_parse(params->inks, &list, error))
        return NULL;
    MdlPalette *palette = g_new0(MdlPalette, 1);
    palette->channels = picture->channels;
    palette->count = palette->pinned = list.count;
    for (int ink = 0; ink < list.count; ink++) {
        float *color = palette->colors[ink];
        encode(picture, list.rgb[ink], palette->values[ink]);
        memcpy(color, palette->values[ink], sizeof *palette->colors);
        if (metric->transform)
            metric->transform(picture, color, 1, metric->data);
        for (int c = 0; c < picture->channels; c++)
            color[c] = (color[c] - metric->low) / metric->span;
        if (is_repeat(palette, ink))
            mdl_palette_retire(palette, ink);
    }
    return palette;
}

int mdl_palette_nearest(const MdlPalette *palette, const float *color)
{
    int nearest = 0;
    float least = INFINITY;
    for (int ink = 0; ink < palette->count; ink++) {
        float distance2 = mdl_distance2(palette->channels, palette->colors[ink], color);
        nearest = distance2 < least ? ink : nearest;
        least = MIN(least, distance2);
    }
    return nearest;
}

void mdl_palette_color_regions(const MdlPalette *palette, MdlRegions *regions)
{
    size_t stride = palette->channels + 1;
    g_clear_pointer(&regions->ramps, g_free);
    g_free(regions->colors);
    regions->count = palette->count;
    regions->colors = g_new0(float, (palette->count + 1) * stride);
    for (int ink = 0; ink < palette->count; ink++)
        memcpy(regions->colors + (ink + 1) * stride, palette->colors[ink],
               palette->channels * sizeof(float));
}

void mdl_palette_hand_over(const MdlPalette *palette, MdlDraft *draft)
{
    size_t channels = palette->channels;
    mdl_palette_color_regions(palette, &draft->regions);
    draft->tidy = FALSE;
    draft->ink_count = palette->count;
    draft->inks = g_new0(float, MAX(palette->count, 1) * channels);
    for (int ink = 0; ink < palette->count; ink++)
        memcpy(draft->inks + ink * channels, palette->values[ink], channels * sizeof(float));
}
