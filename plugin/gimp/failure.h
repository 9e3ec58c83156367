/* These set an error and return FALSE. */
#pragma once

#include <glib.h>

/* MDL_ERROR_ARGUMENT. */
gboolean mdl_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For a call to GIMP that has just failed. */
gboolean mdl_gimp_failed(GError **error);
