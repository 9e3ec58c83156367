#include "backend/runner.h"

#include "backend/cpu.h"
#include "backend/device.h"
#include "backend/opening.h"
#include "backend/pace-record.h"
#include "backend/payoff.h"
#include "base/error.h"
#include "pipeline/pipeline.h"

#include <omp.h>

#define CANCEL_POLL_SECONDS 0.05

struct MdlRunner {
    MdlBackend *cpu;
    GHashTable *openings;  /* MdlOpening by the MdlBackendKind that was asked for */
    double known_pace;     /* of the GPU, in an earlier process */
    double cpu_workload;   /* of the jobs so far that `auto` ran on the CPU */
    MdlDraftCache *drafts; /* NULL unless they are to be kept */
};

MdlRunner *mdl_runner_new(void)
{
    MdlRunner *runner = g_new0(MdlRunner, 1);
    runner->cpu = mdl_cpu_open();
    runner->known_pace = mdl_pace_record_read();
    runner->openings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)mdl_opening_free);
    return runner;
}

void mdl_runner_free(MdlRunner *runner)
{
    if (!runner)
        return;
    mdl_draft_cache_free(runner->drafts);
    g_hash_table_unref(runner->openings);
    mdl_backend_close(runner->cpu);
    g_free(runner);
}

void mdl_runner_keep_drafts(MdlRunner *runner, gboolean keep)
{
    mdl_draft_cache_free(runner->drafts);
    runner->drafts = keep ? mdl_draft_cache_new() : NULL;
}

static MdlOpening *find_opening(const MdlRunner *runner, MdlBackendKind kind)
{
    return g_hash_table_lookup(runner->openings, GINT_TO_POINTER(kind));
}

static int core_count(void)
{
    return MIN(omp_get_max_threads(), omp_get_num_procs());
}

/* `auto` opens a GPU for one large job, or once enough small ones would have paid for it. */
static void start_opening(MdlRunner *runner, MdlBackendKind kind, double workload)
{
    if (kind == MDL_BACKEND_CPU || find_opening(runner, kind))
        return;
    if (kind != MDL_BACKEND_AUTO || mdl_payoff_repays_opening(runner->cpu_workload + workload,
                                                              core_count(), runner->known_pace))
        g_hash_table_insert(runner->openings, GINT_TO_POINTER(kind), mdl_opening_start(kind));
}

void mdl_runner_prepare(MdlRunner *runner, int width, int height, int channels,
                        const MdlParams *params)
{
    start_opening(runner, params->backend, mdl_pipeline_workload(width, height, channels, params));
}

/* The GPU of `auto`, if it is open within `seconds` and beats the CPU to the end of the job. */
static MdlBackend *faster_gpu(const MdlRunner *runner, double workload, double left, double seconds)
{
    MdlOpening *opening = find_opening(runner, MDL_BACKEND_AUTO);
    const MdlOpened *gpu = opening ? mdl_opening_wait(opening, seconds) : NULL;
    return gpu && mdl_payoff_saving(workload, left, core_count(), gpu->pace) > 0 ? gpu->backend
                                                                                 : NULL;
}

/* A job of `auto` on the CPU, which a GPU that opens late may still take over. */
typedef struct {
    const MdlRunner *runner;
    double workload;
    MdlProgress progress;
    double fraction;
    MdlBackend *winner;
} Race;

static gboolean watch_race(double fraction, void *data)
{
    Race *race = data;
    race->fraction = fraction;
    if (!mdl_progress_report(race->progress, fraction, NULL))
        return FALSE;
    /* The stages that a GPU takes over fill at least the first half of the progress bar. */
    race->winner = faster_gpu(race->runner, race->workload, 1 - 2 * fraction, 0);
    return !race->winner;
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

static MdlPartition *run_on(MdlRunner *runner, MdlBackend *backend, const MdlPicture *picture,
                            const MdlParams *params, MdlProgress progress, GError **error)
{
    g_autoptr(GError) failure = NULL;
    MdlPartition *partition =
        mdl_pipeline_resume(picture, params, backend, runner->drafts, progress, &failure);
    if (g_error_matches(failure, MDL_ERROR, MDL_ERROR_DEVICE)) {
        g_info("Redoing the work of %s on the CPU: %s", mdl_backend_name(backend->kind),
               failure->message);
        retire_gpu(runner, params->backend);
        return mdl_pipeline_resume(picture, params, runner->cpu, runner->drafts, progress, error);
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return partition;
}

static MdlPartition *run_on_fastest(MdlRunner *runner, double workload, const MdlPicture *picture,
                                    const MdlParams *params, MdlProgress progress, GError **error)
{
    double patience = mdl_payoff_patience(workload, core_count(), runner->known_pace);
    Race race = {runner, workload, progress, 0, faster_gpu(runner, workload, 1, patience)};
    if (!race.winner) {
        runner->cpu_workload += workload;
        MdlPartition *partition =
            mdl_pipeline_resume(picture, params, runner->cpu, runner->drafts,
                                (MdlProgress){watch_race, &race, 0, 1}, error);
        if (partition || !race.winner)
            return partition;
        g_clear_error(error);
    }
    return run_on(runner, race.winner, picture, params,
                  mdl_progress_part(progress, race.fraction, 1), error);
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
    if (kind == MDL_BACKEND_AUTO)
        return run_on_fastest(runner, workload, picture, params, progress, error);
    MdlBackend *backend = kind == MDL_BACKEND_CPU
                              ? runner->cpu
                              : await_named(find_opening(runner, kind), progress, error);
    return backend ? run_on(runner, backend, picture, params, progress, error) : NULL;
}
