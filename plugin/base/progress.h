#pragma once

#include <glib.h>

/* Receives the finished fraction of the job, always on the thread that started the job.
 * Returning FALSE cancels it. */
typedef gboolean (*MdlProgressFunc)(double fraction, void *data);

/* One stage's share of the job. A zeroed value reports nothing. */
typedef struct {
    MdlProgressFunc report;
    void *data;
    double from, to;
} MdlProgress;

/* The share of `whole` between two fractions of it. */
MdlProgress mdl_progress_part(MdlProgress whole, double from, double to);

/* Returns FALSE with MDL_ERROR_CANCELLED when the job is to stop. */
gboolean mdl_progress_report(MdlProgress progress, double fraction, GError **error);
