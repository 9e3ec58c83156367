/* The engine without GIMP: partitions one file and prints its time and energy as JSON. */
#include "backend/runner.h"
#include "base/error.h"
#include "engine/energy.h"
#include "picture-file.h"
#include "pipeline/paint.h"
#include "stopwatch.h"

#include <stdio.h>

typedef struct {
    MdlParams params;
    int repeat;
    const char *input, *output;
} Request;

typedef struct {
    const MdlParams *params;
    const MdlPicture *source;
    MdlPicture *result;
    MdlRunner *runner;
    MdlBackendKind backend;
    uint32_t regions;
} Job;

static gboolean parse_setting(const char *option, const char *text, void *params, GError **error)
{
    return mdl_param_parse(mdl_param_find(option + strlen("--")), text, params, error);
}

static GOptionGroup *new_option_group(Request *request)
{
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, &request->params, NULL);
    for (const MdlParam *param = mdl_param_table; param->name; param++) {
        const GOptionEntry setting[] = {{param->name, 0, 0, G_OPTION_ARG_CALLBACK,
                                         G_GNUC_EXTENSION(void *) parse_setting, param->help,
                                         "VALUE"},
                                        {0}};
        g_option_group_add_entries(group, setting);
    }
    const GOptionEntry own[] = {{"repeat", 0, 0, G_OPTION_ARG_INT, &request->repeat,
                                 "Warm runs to take the median of; 0 times the cold run", "N"},
                                {0}};
    g_option_group_add_entries(group, own);
    return group;
}

static gboolean parse_request(int argc, char **argv, Request *request, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new("IN OUT.png");
    g_option_context_set_summary(context, "Partitions a PNG or JPEG file, and prints JSON.");
    g_option_context_set_main_group(context, new_option_group(request));
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc != 3 || request->repeat < 0) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                            argc != 3 ? "Name one input file and one output file; see --help"
                                      : "'repeat' must not be negative");
        return FALSE;
    }
    request->input = argv[1];
    request->output = argv[2];
    return TRUE;
}

static gboolean run_job(void *data, GError **error)
{
    Job *job = data;
    g_autoptr(MdlPartition) partition =
        mdl_runner_run(job->runner, job->source, job->params, (MdlProgress){0}, error);
    if (!partition)
        return FALSE;
    mdl_paint_rows(partition, 0, partition->height, job->result->type, job->result->samples);
    job->backend = partition->backend;
    job->regions = partition->count;
    return TRUE;
}

/* getrusage would count the peak of the process that started this one too. */
static double peak_memory_bytes(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    return line ? 1024 * g_ascii_strtod(line + strlen("VmHWM:"), NULL) : 0;
}

static gboolean run_request(const Request *request, GError **error)
{
    g_autoptr(MdlPicture) source = picture_file_read(request->input, error);
    if (!source)
        return FALSE;
    g_autoptr(MdlPicture) result =
        mdl_picture_new(source->width, source->height, source->channels, source->type, error);
    if (!result)
        return FALSE;
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    Job job = {.params = &request->params, .source = source, .result = result, .runner = runner};
    Timing timing;
    if (!stopwatch_time(run_job, &job, request->repeat, &timing, error))
        return FALSE;
    double peak_bytes = peak_memory_bytes();

    result->coverage = g_memdup2(source->coverage, (size_t)source->width * source->height);
    if (!picture_file_write(request->output, result, error))
        return FALSE;
    printf("{\"backend\": \"%s\", \"seconds\": %.6f, \"cold_seconds\": %.6f, \"energy\": %.4f, "
           "\"regions\": %u, \"width\": %d, \"height\": %d, \"peak_bytes\": %.0f}\n",
           mdl_backend_name(job.backend), timing.warm_seconds, timing.cold_seconds,
           mdl_energy(source, result, request->params.lambda), job.regions, source->width,
           source->height, peak_bytes);
    return TRUE;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    Request request = {.params = mdl_params_default(), .repeat = 1};
    gboolean done = parse_request(argc, argv, &request, &error) && run_request(&request, &error);
    mdl_params_clear(&request.params);
    if (!done)
        fprintf(stderr, "partition-bench: %s\n", error->message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
