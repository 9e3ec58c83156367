#pragma once

#include "base/field.h"

/* Makes a field treat edges as a person cutting paper would, looking `radius` pixels each way.
 *
 * Pixels on a blurred edge lose weight: their misfit, which would pay for a strip of an in-between
 * colour, is held below `allowance`. Lines and spots keep theirs.
 * Boundaries get cheaper where the colour changes by more than `contrast`, which keeps eyes and
 * mouths while smooth areas go flat. */
gboolean mdl_field_favor_edges(MdlField *field, int radius, float allowance, float contrast,
                               GError **error);
