#pragma once

#include "base/params.h"

/* Fails with MDL_ERROR_ARGUMENT if a file that the settings name could not be written, so that
 * the user hears of it before the long work. It creates nothing. */
gboolean mdl_destinations_check(const MdlParams *params, GError **error);
