/* The engine without GIMP: partitions one file and prints its time and energy as JSON. */
#include "backend/runner.h"
#include "base/error.h"
#include "engine/energy.h"
#include "picture-file.h"
#include "picture-stack.h"
#include "pipeline/files.h"
#include "pipeline/paint.h"
#include "stopwatch.h"

#include <stdio.h>

typedef struct {
    MdlParams params;
    int repeat;
    const char *input, *output;
    char **stack, *detail;
} Request;

typedef struct {
    const MdlParams *params;
    const MdlPicture *source;
    MdlPicture *result;
    MdlRunner *runner;
    MdlPartition *partition; /* of the latest run */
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
    const GOptionEntry own[] = {
        {"repeat", 0, 0, G_OPTION_ARG_INT, &request->repeat,
         "Warm runs to take the median of; 0 times the cold run", "N"},
        {"stack", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->stack,
         "Adds a file's channels to those of IN; its result goes to OUT-2.png, and so on", "FILE"},
        {"detail", 0, 0, G_OPTION_ARG_FILENAME, &request->detail,
         "A map whose white keeps the most detail", "FILE"},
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
    mdl_partition_free(job->partition);
    job->partition = mdl_runner_run(job->runner, job->source, job->params, (MdlProgress){0}, error);
    if (job->partition)
        mdl_paint_rows(job->partition, 0, job->result->height, job->result->type,
                       job->result->samples);
    return job->partition != NULL;
}

static gboolean write_files(void *data, GError **error)
{
    const Job *job = data;
    return mdl_files_write(job->source, job->partition, NULL, job->params, &(MdlDocument){0},
                           error);
}

/* getrusage would count the peak of the process that started this one too. */
static double peak_memory_bytes(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    return line ? 1024 * g_ascii_strtod(line + strlen("VmHWM:"), NULL) : 0;
}

static void print_figures(const Job *job, Timing timing, Timing files, double peak_bytes)
{
    const MdlPartition *partition = job->partition;
    printf("{\"backend\": \"%s\", \"seconds\": %.6f, \"cold_seconds\": %.6f, \"energy\": %.4f, "
           "\"regions\": %u, \"width\": %d, \"height\": %d, \"channels\": %d, \"peak_bytes\": "
           "%.0f, \"files_seconds\": %.6f",
           mdl_backend_name(partition->backend), timing.warm_seconds, timing.cold_seconds,
           mdl_energy(job->source, job->result, job->params->lambda), partition->count,
           partition->width, partition->height, partition->channels, peak_bytes,
           files.cold_seconds);
    if (job->params->mode == MDL_MODE_DENOISE)
        printf(", \"noise\": %.6g, \"bits\": %.0f", partition->noise, partition->bits);
    if (partition->ink_count)
        printf(", \"inks\": %d", partition->ink_count);
    printf("}\n");
}

static gboolean measure(const Request *request, const PictureStack *stack, Job *job, GError **error)
{
    Timing timing, files;
    if (!stopwatch_time(run_job, job, request->repeat, &timing, error))
        return FALSE;
    double peak_bytes = peak_memory_bytes();
    if (!stopwatch_time(write_files, job, 0, &files, error) ||
        !picture_stack_write(stack, job->result, request->output, error))
        return FALSE;
    print_figures(job, timing, files, peak_bytes);
    return TRUE;
}

static gboolean run_request(const Request *request, GError **error)
{
    g_auto(PictureStack) stack = {0};
    if (!picture_stack_read(&stack, request->input, request->stack, request->detail, error))
        return FALSE;
    const MdlPicture *source = stack.picture;
    g_autoptr(MdlPicture) result =
        mdl_picture_new(source->width, source->height, source->channels, source->type, error);
    if (!result)
        return FALSE;
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    Job job = {.params = &request->params, .source = source, .result = result, .runner = runner};
    gboolean done = measure(request, &stack, &job, error);
    mdl_partition_free(job.partition);
    return done;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    Request request = {.params = mdl_params_default(), .repeat = 1};
    gboolean done = parse_request(argc, argv, &request, &error) && run_request(&request, &error);
    mdl_params_clear(&request.params);
    g_strfreev(request.stack);
    g_free(request.detail);
    if (!done)
        fprintf(stderr, "partition-bench: %s\n", error->message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
