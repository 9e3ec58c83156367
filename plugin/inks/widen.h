/* Removes what a round brush cannot paint. */
#pragma once

#include "base/field.h"

/* Spreads labels over their neighbours until each connected piece has room for a disc `width`
 * pixels across, and has no neck or tail that is thinner and longer than a corner. An island in
 * transparency with no such room becomes one piece. */
gboolean mdl_labels_widen(const MdlField *field, uint32_t *labels, int width, GError **error);

/* No disc `width` pixels across has fewer pixels. */
static inline int mdl_disc_area(int width)
{
    return (int)(G_PI / 4 * (width - 1) * (width - 1));
}
