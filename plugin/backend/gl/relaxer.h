/* The two ways to run the GNC sweeps in GLSL. */
#pragma once

#include "backend/gl/card-field.h"

typedef struct {
    MdlGlVersion version;
    int lanes; /* see MdlCardField; one channel always takes one lane */
    MdlTileLimits (*limits)(int channels);

    /* Sweeps an uploaded field and leaves u on the card, in card->relaxed. */
    gboolean (*relax)(MdlGpu *gpu, MdlCardField *card, const MdlSweep *sweeps, int count,
                      MdlProgress progress, GError **error);
} MdlGlRelaxer;

extern const MdlGlRelaxer mdl_gl_fragment_relaxer;

extern const MdlGlRelaxer mdl_gl_compute_relaxer;
