/* What compression, scanning or resampling did to a piece of artwork. */
#pragma once

#include "base/field.h"

typedef struct {
    float noise;     /* grain and ringing beside edges, in levels */
    int edge_radius; /* how many pixels an edge spreads to either side, 1 to 4 */
    int chroma_blur; /* beyond that of luma, in passes of mdl_swatch_blur */
} MdlDamage;

/* Measured on a sample of the edges. */
gboolean mdl_damage_measure(const MdlField *field, MdlDamage *damage, GError **error);

/* Gives chroma the sharpness of luma. Around an edge between two inks, chroma is a linear function
 * of equally blurred luma, and the same function then applies to the sharp luma. For pictures
 * with no negative values. */
gboolean mdl_damage_sharpen_chroma(MdlField *field, int chroma_blur, GError **error);
