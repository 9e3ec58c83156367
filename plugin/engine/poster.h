/* The cut-paper look: the energy at a scale tied to the picture's size, without the specks and
 * the strips along blurred edges that its plain minimum has. */
#pragma once

#include "engine/draft.h"

/* Everything that `simplify` decides for a picture of a given size, in its own pixels. */
typedef struct {
    double lambda; /* in perceptual units */
    int least_area;
    double blur; /* half the width of an edge that still counts as sharp */
    int factor;  /* the shapes are found on a copy this many times smaller */
} MdlPosterScale;

MdlPosterScale mdl_poster_scale(int width, int height, double simplify);

/* An MdlModeFunc. */
gboolean mdl_poster_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                          MdlProgress progress, GError **error);
