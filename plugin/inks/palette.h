/* Inks in a draft's field. */
#pragma once

#include "engine/draft.h"

typedef struct {
    int channels, count;
    int pinned; /* the first so many are the user's, and keep their colours */
    float colors[MDL_MAX_INKS][MDL_MAX_CHANNELS]; /* in field units */
    float values[MDL_MAX_INKS][MDL_MAX_CHANNELS]; /* encoded as the picture is */
} MdlPalette;

static inline float mdl_distance2(int channels, const float *a, const float *b)
{
    float sum = 0;
    for (int c = 0; c < channels; c++)
        sum += (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

/* The inks that `params` lists, if any, with repeats retired. Free the result with g_free. */
MdlPalette *mdl_palette_new(const MdlDraft *draft, const MdlParams *params, GError **error);

/* The ink keeps its number and value, but its colour goes too far away for any pixel to take. */
void mdl_palette_retire(MdlPalette *palette, int ink);

/* The first of the nearest inks. */
int mdl_palette_nearest(const MdlPalette *palette, const float *color);

/* Gives `regions`, whose labels are inks counted from 1, their count and colours. */
void mdl_palette_color_regions(const MdlPalette *palette, MdlRegions *regions);

/* Marks the draft's labels as these inks. Found inks whose values start with NAN will get the means
 * of their pixels. */
void mdl_palette_hand_over(const MdlPalette *palette, MdlDraft *draft);
