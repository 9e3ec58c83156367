/* Chooses inks for a set of weighted colours. */
#pragma once

#include "inks/palette.h"

typedef struct {
    int most;       /* inks, the pinned ones included */
    float ink_cost; /* an ink that saves less misfit than this is left out */
    /* Beyond this squared distance, misfit counts more than its square. That keeps a small patch
     * of a distinct colour against one more shade of a large area. INFINITY for the plain sum. */
    float glaring;
} MdlClustering;

/* Adds colours to the palette's pinned inks, or if those are too many retires the least useful.
 * `points` is laid out like MdlRegions.colors, with `count` points after the first. */
gboolean mdl_palette_choose(MdlPalette *palette, const float *points, uint32_t count,
                            MdlClustering clustering, GError **error);
