#include "backend/runner.h"

#include "backend/cpu.h"
#include "backend/device.h"
#include "backend/opening.h"
#include "backend/payoff.h"
#include "base/error.h"
#include "pipeline/pipeline.h"

#include <omp.h>

#define CANCEL_POLL_SECONDS 0.05

struct MdlRunner {
    MdlBackend *cpu;
    GHashTable *openings;   /* MdlOpening by the MdlBackendKind that was asked for */
    double forgone_seconds; /* the most that a GPU could have saved on the jobs so far */
};

MdlRunner *mdl_runner_new(void)
{
    MdlRunner *runner = g_new0(MdlRunner, 1);
    runner->cpu = mdl_cpu_open();
    runner->openings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)mdl_opening_free);
    return runner;
}

void mdl_runner_free(MdlRunner *runner)
{
    if (!runner)
        return;
    g_hash_table_unref(runner->openings);
    mdl_backend_close(runner->cpu);
    g_free(runner);
}

static MdlOpening *find_opening(const MdlRunner *runner, MdlBackendKind kind)
{
    return g_hash_table_lookup(runner->openings, GINT_TO_POINTER(kind));
}

static int core_count(void)
{
    return MIN(omp_get_max_threads(), omp_get_num_procs());
}

static double best_case_saving(double workload)
{
    return mdl_payoff_saving(workload, core_count(), 0);
}

/* `auto` opens a GPU for one large job, or once enough small ones would have paid for it. */
static void start_opening(MdlRunner *runner, MdlBackendKind kind, double workload)
{
    if (kind == MDL_BACKEND_CPU || find_opening(runner, kind))
        return;
    if (kind != MDL_BACKEND_AUTO ||
        runner->forgone_seconds + best_case_saving(workload) > MDL_GPU_OPEN_SECONDS)
        g_hash_table_insert(runner->openings, GINT_TO_POINTER(kind), mdl_opening_start(kind));
}

void mdl_runner_prepare(MdlRunner *runner, int width, int height, int channels,
                        const MdlParams *params)
{
    start_opening(runner, params->backend, mdl_pipeline_workload(width, height, channels, params));
}

static MdlBackend *choose_fastest(MdlRunner *runner, double workload)
{
    MdlOpening *opening = find_opening(runner, MDL_BACKEND_AUTO);
    const MdlOpened *gpu =
        opening ? mdl_opening_wait(opening, mdl_payoff_patience(workload, core_count())) : NULL;
    if (gpu && gpu->backend && mdl_payoff_saving(workload, core_count(), gpu->pace) > 0)
        return gpu->backend;
    runner->forgone_seconds += best_case_saving(workload);
    return runner->cpu;
}

static MdlBackend *await_named(MdlOpening *opening, MdlProgress progress, GError **error)
{
    const MdlOpened *gpu = NULL;
    while (!(gpu = mdl_opening_wait(opening, CANCEL_POLL_SECONDS)))
        if (!mdl_progress_report(progress, 0, error))
            return NULL;
    if (!gpu->backend)
        g_propagate_error(error, g_error_copy(gpu->error));
    return gpu->backend;
}

/* The context may be lost. A named back end gets a new one for its next job; `auto` gives up. */
static void retire_gpu(MdlRunner *runner, MdlBackendKind kind)
{
    if (kind == MDL_BACKEND_AUTO)
        g_clear_pointer(&mdl_opening_wait(find_opening(runner, kind), 0)->backend,
                        mdl_backend_close);
    else
        g_hash_table_remove(runner->openings, GINT_TO_POINTER(kind));
}

MdlPartition *mdl_runner_run(MdlRunner *runner, const MdlPicture *picture, const MdlParams *params,
                             MdlProgress progress, GError **error)
{
    if (!mdl_params_check(params, error))
        return NULL;
    MdlBackendKind kind = params->backend;
    double workload =
        mdl_pipeline_workload(picture->width, picture->height, picture->channels, params);
    start_opening(runner, kind, workload);
    MdlBackend *backend = runner->cpu;
    if (kind == MDL_BACKEND_AUTO)
        backend = choose_fastest(runner, workload);
    else if (kind != MDL_BACKEND_CPU)
        backend = await_named(find_opening(runner, kind), progress, error);
    if (!backend)
        return NULL;

    g_autoptr(GError) failure = NULL;
    MdlPartition *partition = mdl_pipeline_run(picture, params, backend, progress, &failure);
    if (g_error_matches(failure, MDL_ERROR, MDL_ERROR_DEVICE)) {
        g_info("Redoing the work of %s on the CPU: %s", mdl_backend_name(backend->kind),
               failure->message);
        retire_gpu(runner, kind);
        return mdl_pipeline_run(picture, params, runner->cpu, progress, error);
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return partition;
}
