#pragma once

#include "base/params.h"

#include <glib-object.h>

/* Sets `params` from the properties of a procedure's config, and checks them. */
gboolean mdl_params_from_config(GObject *config, MdlParams *params, GError **error);
