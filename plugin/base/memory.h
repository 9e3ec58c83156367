#pragma once

#include <glib.h>

/* Uninitialised memory for anything that grows with the picture. Free it with g_free.
 * Returns NULL with MDL_ERROR_MEMORY on failure, never for a count of 0. If *error is already
 * set it returns NULL at once, so a run of calls needs a check of the last one only. */
void *mdl_alloc(size_t count, size_t size, GError **error);

#define MDL_NEW(type, count, error) ((type *)mdl_alloc(count, sizeof(type), error))

/* Sets MDL_ERROR_MEMORY and returns FALSE. For failures noticed inside a parallel loop. */
gboolean mdl_out_of_memory(GError **error);
