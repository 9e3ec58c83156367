#pragma once

#include "artwork/window.h"

/* What a reading of artwork by its inks fills. */
typedef struct {
    uint32_t *labels; /* the ink that covers most of each pixel, from 1 */
    /* The picture with each blend replaced by that ink, noise kept, and weighted by how clear the
     * majority is. */
    MdlField *pure;
    float *unexplained; /* per block: its window's misfit, in ink costs */
} MdlReading;

gboolean mdl_artwork_unblend(const MdlArt *art, const MdlField *field, MdlReading reading,
                             GError **error);
