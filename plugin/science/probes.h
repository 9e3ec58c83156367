/* Samples of a picture's noise. Each is (a - b - c + d) / 2 over a square of four cells, which
 * cancels flat colour, ramps, and edges along the axes, and has the covariance of the noise. */
#pragma once

#include "engine/extent.h"
#include "science/covariance.h"

typedef struct {
    MdlVectors residuals;         /* in steps */
    float step[MDL_MAX_CHANNELS]; /* what the channel's values appear to be rounded to */
    gboolean noisy;               /* the residuals fill areas, where edges would make lines */
} MdlProbes;

/* Noise that is independent from pixel to pixel gives the same residuals with any of these. */
typedef struct {
    int cell;         /* the cells' width in pixels, up to 4 */
    gboolean lateral; /* takes (a - b + c - d) / 2 instead, which ramps do enter */
} MdlProbeShape;

/* Takes an even sample from the parts that show. */
MdlProbes mdl_probes_take(const MdlSource *source, const MdlExtent *extent, MdlProbeShape shape);

static inline void mdl_probes_clear(MdlProbes *probes)
{
    g_clear_pointer(&probes->residuals.planes, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlProbes, mdl_probes_clear)
