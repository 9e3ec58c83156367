#include "ui/worker.h"

#define THUMBNAIL_SIDE 1400

struct MdlWorker {
    const MdlSnapshot *source;
    MdlRunner *runner;
    MdlWorkerFunc on_result;
    void *data;
    GThreadPool *thread;
    GAsyncQueue *finished; /* of Task */
    GSource *wake_up;
    int generation; /* atomic; only the task with this number is still wanted */
    MdlPartition *shown;
};

typedef struct {
    MdlWorker *worker;
    gboolean source_only;
    int generation;
    MdlSettings settings;
    MdlWorkerResult result;
} Task;

static void task_free(void *data)
{
    Task *task = data;
    mdl_settings_clear(&task->settings);
    mdl_partition_free(task->result.partition);
    g_free(task->result.thumbnail);
    g_clear_error(&task->result.error);
    g_free(task);
}

static gboolean is_wanted(const Task *task)
{
    return task->source_only || task->generation == g_atomic_int_get(&task->worker->generation);
}

static gboolean keep_going(G_GNUC_UNUSED double fraction, void *task)
{
    return is_wanted(task);
}

static void run_task(void *data, G_GNUC_UNUSED void *pool_data)
{
    Task *task = data;
    MdlWorker *worker = task->worker;
    MdlWorkerResult *result = &task->result;
    if (!task->source_only && is_wanted(task)) {
        gint64 start = g_get_monotonic_time();
        MdlProgress progress = {.report = keep_going, .data = task, .to = 1};
        result->partition = mdl_snapshot_partition(worker->source, &task->settings, worker->runner,
                                                   progress, &result->error);
        result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    if (!result->error && is_wanted(task))
        result->thumbnail =
            mdl_thumbnail_new(worker->source, result->partition, &task->settings.params,
                              THUMBNAIL_SIDE, &result->error);
    g_async_queue_push(worker->finished, task);
    g_source_set_ready_time(worker->wake_up, 0);
}

static gboolean deliver(GSource *wake_up, G_GNUC_UNUSED GSourceFunc callback, void *data)
{
    MdlWorker *worker = data;
    g_source_set_ready_time(wake_up, -1);
    for (Task *task; (task = g_async_queue_try_pop(worker->finished)); task_free(task)) {
        if (is_wanted(task)) {
            worker->on_result(&task->result, worker->data);
            worker->shown = g_steal_pointer(&task->result.partition);
        }
    }
    return G_SOURCE_CONTINUE;
}

static void push_task(MdlWorker *worker, Task task)
{
    g_thread_pool_push(worker->thread, g_memdup2(&task, sizeof task), NULL);
}

MdlWorker *mdl_worker_new(const MdlSnapshot *source, MdlRunner *runner, MdlWorkerFunc on_result,
                          void *data)
{
    static GSourceFuncs wake_up_funcs = {.dispatch = deliver};
    MdlWorker *worker = g_new(MdlWorker, 1);
    *worker = (MdlWorker){.source = source,
                          .runner = runner,
                          .on_result = on_result,
                          .data = data,
                          .thread = g_thread_pool_new(run_task, NULL, 1, TRUE, NULL),
                          .finished = g_async_queue_new_full(task_free),
                          .wake_up = g_source_new(&wake_up_funcs, sizeof(GSource))};
    g_source_set_callback(worker->wake_up, NULL, worker, NULL);
    g_source_attach(worker->wake_up, NULL);
    push_task(worker, (Task){.worker = worker, .source_only = TRUE});
    return worker;
}

void mdl_worker_cancel(MdlWorker *worker)
{
    g_atomic_int_inc(&worker->generation);
    g_clear_pointer(&worker->shown, mdl_partition_free);
}

void mdl_worker_request(MdlWorker *worker, const MdlSettings *settings)
{
    mdl_worker_cancel(worker);
    push_task(worker, (Task){.worker = worker,
                             .generation = g_atomic_int_get(&worker->generation),
                             .settings = mdl_settings_copy(settings)});
}

MdlPartition *mdl_worker_finish(MdlWorker *worker)
{
    MdlPartition *partition = g_steal_pointer(&worker->shown);
    mdl_worker_cancel(worker);
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    g_source_destroy(worker->wake_up);
    g_source_unref(worker->wake_up);
    g_async_queue_unref(worker->finished);
    g_free(worker);
    return partition;
}
