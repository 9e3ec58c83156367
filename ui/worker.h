/* Computes a reduced scene and then the exact one, each on a thread of its own. All calls, and the
 * callback, are on the UI thread. */
#pragma once

#include "ui/scene.h"

typedef struct MdlWorker MdlWorker;

/* Gets a scene, which it may acquire, or an error. */
typedef void (*MdlWorkerFunc)(MdlScene *scene, const GError *error, void *data);

/* The runner is idle again once the worker is freed, and still has its drafts. */
MdlWorker *mdl_worker_new(const MdlSnapshot *source, MdlRunner *runner);
void mdl_worker_free(MdlWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlWorker, mdl_worker_free)

/* NULL ends the calls. The scenes must be released before the worker is finished or freed. */
void mdl_worker_connect(MdlWorker *worker, MdlWorkerFunc on_result, void *data);

/* After this, no earlier exact scene reaches the callback. An earlier reduced one may, so that a
 * slider shows its effect while it is dragged. */
void mdl_worker_request(MdlWorker *worker, const MdlSettings *settings, gboolean overlay);

/* After this, no earlier scene reaches the callback. */
void mdl_worker_cancel(MdlWorker *worker);

/* Waits for the partition of `settings` and hands it over. NULL if it was not begun, or failed. */
MdlPartition *mdl_worker_finish(MdlWorker *worker, const MdlSettings *settings,
                                MdlProgress progress);
