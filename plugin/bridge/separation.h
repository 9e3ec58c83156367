/* Splits a view into one layer per ink. Laid over each other, they give the view's picture. */
#pragma once

#include "bridge/view.h"

typedef struct MdlSeparation MdlSeparation;

/* Each ink reaches `trap` pixels under those above it. Fails with MDL_ERROR_ARGUMENT if the view
 * has gradients or too many colours. The result refers to the view, which must have fills. */
MdlSeparation *mdl_separation_new(const MdlView *view, int trap, GError **error);
void mdl_separation_free(MdlSeparation *separation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSeparation, mdl_separation_free)

/* Levels count from the bottom, where the lightest ink is. Unused and dropped inks have none. */
int mdl_separation_levels(const MdlSeparation *separation);
const MdlFill *mdl_separation_fill(const MdlSeparation *separation, int level);

/* Fills a new layer's buffer, which has alpha. */
gboolean mdl_separation_write(MdlSeparation *separation, int level, MdlPlacedBuffer to,
                              MdlProgress progress, GError **error);
