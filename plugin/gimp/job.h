/* One call of the procedure: read, ask, partition, write. */
#pragma once

#include "gimp/outcome.h"

/* On failure, and on MDL_ERROR_CANCELLED, the image is as it was. */
gboolean mdl_job_run(GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
                     GimpProcedureConfig *config, MdlOutcome *outcome, GError **error);
