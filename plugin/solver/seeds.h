#pragma once

#include "base/field.h"

/* Writes each pixel's MDL_LINK bits (see pieces.h): the neighbours in its seed tile whose relaxed
 * values lie within `tolerance`. */
gboolean mdl_seeds_link(const MdlField *field, const float *relaxed, float tolerance,
                        uint32_t *links, GError **error);
