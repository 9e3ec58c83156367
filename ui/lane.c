#include "ui/lane.h"

struct MdlLane {
    GFunc work, done;
    GDestroyNotify free_task;
    void *data;
    GThread *thread;
    GAsyncQueue *finished;
    GSource *wake_up;
    GMutex lock; /* for the rest */
    GCond changed;
    void *waiting;
    gboolean busy, closing;
};

/* NULL when the lane closes. */
static void *take_task(MdlLane *lane)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->lock);
    lane->busy = FALSE;
    g_cond_broadcast(&lane->changed);
    while (!lane->waiting && !lane->closing)
        g_cond_wait(&lane->changed, &lane->lock);
    lane->busy = TRUE;
    return lane->closing ? NULL : g_steal_pointer(&lane->waiting);
}

static void *run(void *data)
{
    MdlLane *lane = data;
    for (void *task; (task = take_task(lane));) {
        lane->work(task, lane->data);
        g_async_queue_push(lane->finished, task);
        g_source_set_ready_time(lane->wake_up, 0);
    }
    return NULL;
}

static gboolean deliver(GSource *wake_up, G_GNUC_UNUSED GSourceFunc callback, void *data)
{
    MdlLane *lane = data;
    g_source_set_ready_time(wake_up, -1);
    for (void *task; (task = g_async_queue_try_pop(lane->finished)); lane->free_task(task))
        lane->done(task, lane->data);
    return G_SOURCE_CONTINUE;
}

MdlLane *mdl_lane_new(GFunc work, GFunc done, GDestroyNotify free_task, void *data)
{
    static GSourceFuncs wake_up_funcs = {.dispatch = deliver};
    MdlLane *lane = g_new(MdlLane, 1);
    *lane = (MdlLane){work,
                      done,
                      free_task,
                      data,
                      .finished = g_async_queue_new_full(free_task),
                      .wake_up = g_source_new(&wake_up_funcs, sizeof(GSource))};
    g_mutex_init(&lane->lock);
    g_cond_init(&lane->changed);
    g_source_set_callback(lane->wake_up, NULL, lane, NULL);
    g_source_attach(lane->wake_up, NULL);
    lane->thread = g_thread_new("preview", run, lane);
    return lane;
}

static void replace_waiting(MdlLane *lane, void *task)
{
    g_mutex_lock(&lane->lock);
    void *old = lane->waiting;
    lane->waiting = task;
    lane->closing = !task;
    g_cond_broadcast(&lane->changed);
    g_mutex_unlock(&lane->lock);
    if (old)
        lane->free_task(old);
}

void mdl_lane_free(MdlLane *lane)
{
    replace_waiting(lane, NULL);
    g_thread_join(lane->thread);
    g_source_destroy(lane->wake_up);
    g_source_unref(lane->wake_up);
    g_async_queue_unref(lane->finished);
    g_mutex_clear(&lane->lock);
    g_cond_clear(&lane->changed);
    g_free(lane);
}

void mdl_lane_post(MdlLane *lane, void *task)
{
    replace_waiting(lane, task);
}

gboolean mdl_lane_wait(MdlLane *lane, gint64 microseconds)
{
    gint64 deadline = g_get_monotonic_time() + microseconds;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->lock);
    while (lane->busy || lane->waiting)
        if (!g_cond_wait_until(&lane->changed, &lane->lock, deadline))
            return FALSE;
    return TRUE;
}
