/* Chooses a back end, keeps it open between jobs, and falls back to the CPU. */
#pragma once

#include "base/partition.h"
#include "base/progress.h"

/* Serves one call at a time, from any thread. */
typedef struct MdlRunner MdlRunner;

MdlRunner *mdl_runner_new(void);
void mdl_runner_free(MdlRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlRunner, mdl_runner_free)

/* Forgets all drafts. With `keep`, later runs, which must all be of one picture, skip the stages
 * whose settings have not changed, at the cost of holding their results. */
void mdl_runner_keep_drafts(MdlRunner *runner, gboolean keep);

/* Optional: starts opening the GPU that such a job would use, while the caller reads pixels. */
void mdl_runner_prepare(MdlRunner *runner, int width, int height, int channels,
                        const MdlParams *params);

/* A named back end that is missing is MDL_ERROR_UNAVAILABLE. Work that a GPU fails at is redone
 * on the CPU, and the result says so. */
MdlPartition *mdl_runner_run(MdlRunner *runner, const MdlPicture *picture, const MdlParams *params,
                             MdlProgress progress, GError **error);
