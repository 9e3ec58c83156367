#include "ui/worker.h"

#include "bridge/reduced.h"
#include "pipeline/cache.h"
#include "ui/lane.h"

#include <sys/resource.h>

/* The exact work leaves the cores to the reduced one until that is done, and at least so long. */
#define PAUSE_MILLISECONDS 100
#define EXACT_NICENESS 5
#define PROGRESS_MICROSECONDS 50000
#define PROGRESS_STEPS 1000

/* What one lane's thread keeps between tasks. */
typedef struct {
    MdlLane *lane;
    MdlRunner *runner;
    GBytes *detail;        /* that the runner's drafts were made with */
    MdlSolution *solution; /* the last one */
    int version;           /* of that */
} Bench;

/* Every request has a new serial. Its version is new only if the partition changes. */
struct MdlWorker {
    const MdlSnapshot *source;
    MdlSnapshot *small; /* made and used by the quick lane */
    Bench quick, exact;
    int serial, version, closing, progress; /* atomic */

    MdlWorkerFunc on_result;
    void *data;
    MdlSettings settings;
    gboolean overlay, valid;
    guint pause;
    int outdated_serial; /* no reduced scene up to this one is to be shown */
    int exact_version;   /* of the last exact scene */
};

typedef struct {
    MdlWorker *worker;
    int serial, version;
    MdlSettings settings;
    gboolean overlay;
    MdlScene *scene;
    GError *error;
} Task;

static void task_free(void *data)
{
    Task *task = data;
    mdl_settings_clear(&task->settings);
    g_clear_pointer(&task->scene, mdl_scene_unref);
    g_clear_error(&task->error);
    g_free(task);
}

static gboolean is_open(G_GNUC_UNUSED double fraction, void *data)
{
    const Task *task = data;
    return !g_atomic_int_get(&task->worker->closing);
}

static gboolean is_latest(double fraction, void *data)
{
    const Task *task = data;
    return is_open(fraction, data) && task->serial == g_atomic_int_get(&task->worker->serial);
}

static gboolean is_partition_wanted(double fraction, void *data)
{
    const Task *task = data;
    g_atomic_int_set(&task->worker->progress, (int)(fraction * PROGRESS_STEPS));
    return task->version == g_atomic_int_get(&task->worker->version);
}

static gboolean solve(Bench *bench, Task *task, const MdlSnapshot *source, int factor,
                      const MdlSettings *settings, MdlProgressFunc keep_going)
{
    if (bench->solution && bench->version == task->version)
        return TRUE;
    g_clear_pointer(&bench->solution, mdl_solution_unref);
    if (bench->detail != task->settings.detail) {
        g_bytes_unref(bench->detail);
        bench->detail = task->settings.detail ? g_bytes_ref(task->settings.detail) : NULL;
        mdl_runner_keep_drafts(bench->runner, TRUE);
    }
    bench->version = task->version;
    bench->solution = mdl_solution_new(source, factor, settings, bench->runner,
                                       (MdlProgress){keep_going, task, 0, 1}, &task->error);
    return bench->solution != NULL;
}

static void work_quickly(void *data, void *user_data)
{
    Task *task = data;
    MdlWorker *worker = user_data;
    if (!worker->small)
        worker->small = mdl_reduced_snapshot(worker->source, &task->error);
    g_auto(MdlSettings) settings = mdl_reduced_settings(worker->source, &task->settings);
    if (worker->small && solve(&worker->quick, task, worker->small,
                               mdl_reduced_factor(worker->source), &settings, is_open))
        task->scene = mdl_scene_new(worker->quick.solution, &settings.params, task->overlay,
                                    (MdlProgress){is_open, task, 0, 1}, &task->error);
}

static void work_exactly(void *data, void *user_data)
{
    Task *task = data;
    MdlWorker *worker = user_data;
    /* Stale work takes a moment to stop, and must not hold up the other threads meanwhile. Linux
     * applies this to the calling thread and to those that it starts. */
    setpriority(PRIO_PROCESS, 0, EXACT_NICENESS);
    if (is_partition_wanted(0, task) &&
        solve(&worker->exact, task, worker->source, 1, &task->settings, is_partition_wanted) &&
        is_latest(0, task))
        task->scene = mdl_scene_new(worker->exact.solution, &task->settings.params, task->overlay,
                                    (MdlProgress){is_latest, task, 0, 1}, &task->error);
}

/* Errors are left to the exact work, which knows whether they are real. */
static void show_quick(void *data, void *user_data)
{
    Task *task = data;
    MdlWorker *worker = user_data;
    if (worker->on_result && task->scene && task->serial > worker->outdated_serial)
        worker->on_result(task->scene, NULL, worker->data);
}

static void show_exact(void *data, void *user_data)
{
    Task *task = data;
    MdlWorker *worker = user_data;
    if (!worker->on_result || !is_latest(0, task))
        return;
    worker->outdated_serial = task->serial;
    worker->exact_version = task->scene ? task->version : 0;
    worker->on_result(task->scene, task->error, worker->data);
}

MdlWorker *mdl_worker_new(const MdlSnapshot *source, MdlRunner *runner)
{
    MdlWorker *worker = g_new(MdlWorker, 1);
    *worker =
        (MdlWorker){.source = source, .quick.runner = mdl_runner_new(), .exact.runner = runner};
    mdl_runner_keep_drafts(worker->quick.runner, TRUE);
    mdl_runner_keep_drafts(runner, TRUE);
    worker->quick.lane = mdl_lane_new(work_quickly, show_quick, task_free, worker);
    worker->exact.lane = mdl_lane_new(work_exactly, show_exact, task_free, worker);
    return worker;
}

static void clear_bench(Bench *bench)
{
    mdl_lane_free(bench->lane);
    g_clear_pointer(&bench->solution, mdl_solution_unref);
}

void mdl_worker_free(MdlWorker *worker)
{
    g_atomic_int_set(&worker->closing, TRUE);
    mdl_worker_cancel(worker);
    clear_bench(&worker->quick);
    clear_bench(&worker->exact);
    if (worker->exact.detail != worker->settings.detail)
        mdl_runner_keep_drafts(worker->exact.runner, FALSE);
    g_bytes_unref(worker->quick.detail);
    g_bytes_unref(worker->exact.detail);
    mdl_runner_free(worker->quick.runner);
    mdl_snapshot_free(worker->small);
    mdl_settings_clear(&worker->settings);
    g_free(worker);
}

void mdl_worker_connect(MdlWorker *worker, MdlWorkerFunc on_result, void *data)
{
    worker->on_result = on_result;
    worker->data = data;
}

static void post(MdlWorker *worker, const Bench *bench)
{
    Task task = {worker, worker->serial, worker->version, mdl_settings_copy(&worker->settings),
                 .overlay = worker->overlay};
    mdl_lane_post(bench->lane, g_memdup2(&task, sizeof task));
}

static gboolean end_pause(void *data)
{
    MdlWorker *worker = data;
    if (!mdl_lane_wait(worker->quick.lane, 0))
        return G_SOURCE_CONTINUE;
    worker->pause = 0;
    post(worker, &worker->exact);
    return G_SOURCE_REMOVE;
}

static void adopt(MdlWorker *worker, const MdlSettings *settings)
{
    g_clear_handle_id(&worker->pause, g_source_remove);
    g_atomic_int_inc(&worker->serial);
    if (!worker->valid || settings->detail != worker->settings.detail ||
        !mdl_step_is_same(MDL_STEP_FINISH, &settings->params, &worker->settings.params))
        g_atomic_int_inc(&worker->version);
    mdl_settings_clear(&worker->settings);
    worker->settings = mdl_settings_copy(settings);
    worker->valid = TRUE;
}

void mdl_worker_request(MdlWorker *worker, const MdlSettings *settings, gboolean overlay)
{
    adopt(worker, settings);
    worker->overlay = overlay;
    if (worker->exact_version == worker->version || mdl_reduced_factor(worker->source) == 1) {
        post(worker, &worker->exact);
    } else {
        post(worker, &worker->quick);
        worker->pause = g_timeout_add(PAUSE_MILLISECONDS, end_pause, worker);
    }
}

void mdl_worker_cancel(MdlWorker *worker)
{
    g_clear_handle_id(&worker->pause, g_source_remove);
    worker->valid = FALSE;
    worker->outdated_serial = worker->serial;
    g_atomic_int_inc(&worker->serial);
    g_atomic_int_inc(&worker->version);
}

MdlPartition *mdl_worker_finish(MdlWorker *worker, const MdlSettings *settings,
                                MdlProgress progress)
{
    Bench *exact = &worker->exact;
    g_atomic_int_set(&worker->closing, TRUE);
    adopt(worker, settings);
    while (!mdl_lane_wait(exact->lane, PROGRESS_MICROSECONDS))
        mdl_progress_report(progress, (double)g_atomic_int_get(&worker->progress) / PROGRESS_STEPS,
                            NULL);
    return exact->solution && exact->version == worker->version
               ? g_steal_pointer(&exact->solution->partition)
               : NULL;
}
