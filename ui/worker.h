/* Computes previews on a thread of its own. All calls, and the callback, are on the UI thread. */
#pragma once

#include "bridge/thumbnail.h"

typedef struct {
    MdlPartition *partition; /* NULL in the first result, which shows the source */
    MdlThumbnail *thumbnail;
    double seconds;
    GError *error;
} MdlWorkerResult;

typedef struct MdlWorker MdlWorker;
typedef void (*MdlWorkerFunc)(const MdlWorkerResult *result, void *data);

MdlWorker *mdl_worker_new(const MdlSnapshot *source, MdlRunner *runner, MdlWorkerFunc on_result,
                          void *data);

/* After either, no earlier request reaches the callback. */
void mdl_worker_request(MdlWorker *worker, const MdlSettings *settings);
void mdl_worker_cancel(MdlWorker *worker);

/* Stops and frees the worker. Returns the partition for the last request, if that was shown. */
MdlPartition *mdl_worker_finish(MdlWorker *worker);
