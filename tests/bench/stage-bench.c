/* Times each stage of a Potts job on one back end, and prints the means of warm runs as JSON. */
#include "backend/device.h"
#include "base/error.h"
#include "picture-file.h"
#include "pipeline/pipeline.h"
#include "stopwatch.h"
#include "timed-backend.h"

#include <stdio.h>

typedef struct {
    const MdlPicture *picture;
    const MdlParams *params;
    TimedBackend timed;
} Job;

static gboolean run_job(void *data, GError **error)
{
    Job *job = data;
    g_autoptr(MdlPartition) partition =
        mdl_pipeline_run(job->picture, job->params, &job->timed.backend, (MdlProgress){0}, error);
    return partition != NULL;
}

static gboolean measure(const MdlPicture *picture, const MdlParams *params, int runs,
                        GError **error)
{
    g_autoptr(MdlBackend) backend = mdl_backend_open(params->backend, MDL_ANY_RENDERER, error);
    if (!backend)
        return FALSE;
    Job job = {picture, params, timed_backend(backend)};
    if (!run_job(&job, error))
        return FALSE;
    job.timed = timed_backend(backend);
    double seconds = 0;
    for (int run = 0; run < runs; run++) {
        Timing timing;
        if (!stopwatch_time(run_job, &job, 0, &timing, error))
            return FALSE;
        seconds += timing.cold_seconds;
    }
    printf("{\"pixels\": %d, \"channels\": %d, \"seconds\": %.6f", picture->width * picture->height,
           picture->channels, seconds / runs);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        printf(", \"%s\": {\"seconds\": %.6f, \"calls\": %d}", stage_names[stage],
               job.timed.times.seconds[stage] / runs, job.timed.times.calls[stage] / runs);
    printf("}\n");
    return TRUE;
}

static gboolean parse_setting(const char *name, const char *text, MdlParams *params, GError **error)
{
    return !text || mdl_param_parse(mdl_param_find(name), text, params, error);
}

static gboolean run(int argc, char **argv, GError **error)
{
    g_autofree char *backend = NULL, *quality = NULL, *lambda = NULL;
    int repeat = 3;
    const GOptionEntry options[] = {
        {"backend", 0, 0, G_OPTION_ARG_STRING, &backend, "The back end to time", "NAME"},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &quality, "The schedule to run", "NAME"},
        {"lambda", 0, 0, G_OPTION_ARG_STRING, &lambda, "The cost of a boundary", "VALUE"},
        {"repeat", 0, 0, G_OPTION_ARG_INT, &repeat, "Warm runs to take the mean of", "N"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("IN");
    g_option_context_add_main_entries(context, options, NULL);
    g_auto(MdlParams) params = mdl_params_default();
    params.mode = MDL_MODE_POTTS;
    if (!g_option_context_parse(context, &argc, &argv, error) ||
        !parse_setting("backend", backend, &params, error) ||
        !parse_setting("quality", quality, &params, error) ||
        !parse_setting("lambda", lambda, &params, error))
        return FALSE;
    if (argc != 2) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "Name one picture; see --help");
        return FALSE;
    }
    if (params.backend == MDL_BACKEND_AUTO)
        params.backend = MDL_BACKEND_CPU;
    g_autoptr(MdlPicture) picture = picture_file_read(argv[1], error);
    return picture && measure(picture, &params, MAX(repeat, 1), error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "stage-bench: %s\n", error->message);
    return EXIT_FAILURE;
}
