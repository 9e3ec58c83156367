#pragma once

#include "bridge/view.h"

/* Refuses the palette, sheet and paths that need fewer colours than the result has. */
gboolean mdl_limits_check(const MdlParams *params, const MdlFills *fills, GError **error);
