/* From a picture and settings to a partition. */
#pragma once

#include "base/backend.h"
#include "base/partition.h"
#include "pipeline/cache.h"

/* Runs the whole pipeline on `backend`, ignoring params->backend. */
MdlPartition *mdl_pipeline_run(const MdlPicture *picture, const MdlParams *params,
                               MdlBackend *backend, MdlProgress progress, GError **error);

/* Gives the same result, but skips the stages whose settings are those of the drafts in `cache`,
 * and leaves its own drafts there. NULL keeps nothing. */
MdlPartition *mdl_pipeline_resume(const MdlPicture *picture, const MdlParams *params,
                                  MdlBackend *backend, MdlDraftCache *cache, MdlProgress progress,
                                  GError **error);

/* The work that a back end would be given, in pixels of a balanced colour run. It tells whether
 * opening a GPU can pay. */
double mdl_pipeline_workload(int width, int height, int channels, const MdlParams *params);
