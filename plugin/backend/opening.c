#include "backend/opening.h"

#include "backend/device.h"
#include "backend/pace-record.h"
#include "backend/payoff.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

struct MdlOpening {
    MdlBackendKind kind;
    GThread *thread;
    MdlOpened opened; /* the thread's alone until `finished` */
    GMutex lock;
    GCond changed;
    gboolean finished, abandoned;
};

static MdlOpened open_best_gpu(void)
{
    /* For this thread alone: the job may be using all cores meanwhile. */
    omp_set_num_threads(1);
    /* If this process ends first, the driver may have lost its compiled shaders. */
    mdl_pace_record_write(INFINITY);
    for (const MdlDevice *device = mdl_device_table; device->automatic; device++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MdlBackend) gpu = mdl_backend_open(device->kind, MDL_HARDWARE_ONLY, &error);
        if (!gpu) {
            g_info("%s", error->message);
            continue;
        }
        double pace = mdl_payoff_measure_pace(gpu);
        g_info("%s partitions a megapixel in %.2f ms", mdl_backend_name(gpu->kind), pace * 1e9);
        mdl_pace_record_write(pace);
        if (isfinite(pace))
            return (MdlOpened){.backend = g_steal_pointer(&gpu), .pace = pace};
    }
    return (MdlOpened){0};
}

static void *open_in_background(void *data)
{
    MdlOpening *opening = data;
    MdlOpened *opened = &opening->opened;
    if (opening->kind == MDL_BACKEND_AUTO)
        *opened = open_best_gpu();
    else
        opened->backend = mdl_backend_open(opening->kind, MDL_ANY_RENDERER, &opened->error);

    g_mutex_lock(&opening->lock);
    if (opening->abandoned) {
        g_mutex_unlock(&opening->lock);
        g_clear_pointer(&opened->backend, mdl_backend_close);
        g_mutex_lock(&opening->lock);
    }
    opening->finished = TRUE;
    g_cond_signal(&opening->changed);
    g_mutex_unlock(&opening->lock);
    return NULL;
}

MdlOpening *mdl_opening_start(MdlBackendKind kind)
{
    MdlOpening *opening = g_new0(MdlOpening, 1);
    opening->kind = kind;
    g_mutex_init(&opening->lock);
    g_cond_init(&opening->changed);
    opening->thread = g_thread_new("mdl-open-gpu", open_in_background, opening);
    return opening;
}

MdlOpened *mdl_opening_wait(MdlOpening *opening, double seconds)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    g_mutex_lock(&opening->lock);
    while (!opening->finished && g_cond_wait_until(&opening->changed, &opening->lock, deadline))
        continue;
    gboolean finished = opening->finished;
    g_mutex_unlock(&opening->lock);
    return finished ? &opening->opened : NULL;
}

static void free_finished(MdlOpening *opening)
{
    g_thread_join(opening->thread);
    mdl_backend_close(opening->opened.backend);
    g_clear_error(&opening->opened.error);
    g_cond_clear(&opening->changed);
    g_mutex_clear(&opening->lock);
    g_free(opening);
}

/* A driver's exit handlers would tear it down under the thread that is still inside it. Handlers
 * run newest first, so this one can skip them. */
static void settle_at_exit(int status, void *opening)
{
    if (!mdl_opening_wait(opening, 0)) {
        fflush(NULL);
        _Exit(status);
    }
    free_finished(opening);
}

void mdl_opening_free(MdlOpening *opening)
{
    g_mutex_lock(&opening->lock);
    gboolean finished = opening->finished;
    opening->abandoned = TRUE;
    g_mutex_unlock(&opening->lock);
    if (finished)
        free_finished(opening);
    else
        on_exit(settle_at_exit, opening);
}
