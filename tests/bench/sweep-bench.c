/* Times the relaxation alone on one back end, and splits that into sweeps and transfers. */
#include "backend/device.h"
#include "base/memory.h"
#include "base/picture.h"
#include "stopwatch.h"

#include <stdio.h>

/* Multiples of the number of sweeps that any back end fuses. */
enum { FEW_SWEEPS = 12, STRIDE = 24, MOST_SWEEPS = 2400 };

/* The long run takes several times as long as the short one, and at least this much longer. */
#define EXTRA_SECONDS 0.1

typedef struct {
    MdlBackend *backend;
    const MdlField *field;
    MdlSweep sweeps[MOST_SWEEPS];
    int count;
    float *relaxed;
} Job;

static gboolean run_job(void *data, GError **error)
{
    Job *job = data;
    return job->backend->relax(job->backend, job->field,
                               (MdlRelaxation){job->sweeps, job->count, NULL, job->relaxed},
                               (MdlProgress){0}, error);
}

static void fill_with_noise(MdlField *field)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < field->pixels * field->channels; i++)
        field->samples[i] = g_rand_int(random) >> 19;
    memset(field->weight, 0xff, field->pixels);
    memset(field->toll, 0xff, field->pixels);
}

static gboolean measure(MdlBackendKind kind, MdlField *field, GError **error)
{
    g_autofree float *relaxed = MDL_NEW(float, field->pixels * field->channels, error);
    gint64 start = g_get_monotonic_time();
    g_autoptr(MdlBackend) backend =
        relaxed ? mdl_backend_open(kind, MDL_ANY_RENDERER, error) : NULL;
    if (!backend)
        return FALSE;
    double open_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    fill_with_noise(field);
    Job job = {.backend = backend, .field = field, .count = FEW_SWEEPS, .relaxed = relaxed};
    for (int i = 0; i < MOST_SWEEPS; i++)
        job.sweeps[i] = (MdlSweep){.sharpness = 100, .stiffness = 4};

    Timing few, many = {0};
    if (!stopwatch_time(run_job, &job, 1, &few, error))
        return FALSE;
    double first_use_seconds = few.cold_seconds - few.warm_seconds;
    int repeat = few.warm_seconds < 2 * EXTRA_SECONDS ? 3 : 0;
    if (repeat && !stopwatch_time(run_job, &job, repeat, &few, error))
        return FALSE;
    while (job.count < MOST_SWEEPS && many.warm_seconds < MAX((2 + repeat) * few.warm_seconds,
                                                              few.warm_seconds + EXTRA_SECONDS)) {
        job.count = MIN(job.count * 3 / STRIDE * STRIDE + STRIDE, MOST_SWEEPS);
        if (!stopwatch_time(run_job, &job, 0, &many, error))
            return FALSE;
    }
    if (repeat && !stopwatch_time(run_job, &job, repeat, &many, error))
        return FALSE;
    double sweep_seconds = (many.warm_seconds - few.warm_seconds) / (job.count - FEW_SWEEPS);
    printf("{\"open_seconds\": %.6f, \"first_use_seconds\": %.6f, \"transfer_seconds\": %.6f, "
           "\"sweep_seconds\": %.9f}\n",
           open_seconds, first_use_seconds, few.warm_seconds - FEW_SWEEPS * sweep_seconds,
           sweep_seconds);
    return TRUE;
}

static gboolean run(int argc, char **argv, GError **error)
{
    g_autofree char *backend = NULL;
    int side = 2048, channels = 3;
    const GOptionEntry options[] = {
        {"backend", 0, 0, G_OPTION_ARG_STRING, &backend, "The back end to time", "NAME"},
        {"side", 0, 0, G_OPTION_ARG_INT, &side, "Width and height of the picture", "PIXELS"},
        {"channels", 0, 0, G_OPTION_ARG_INT, &channels, "Channels of the picture", "N"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    g_auto(MdlParams) params = mdl_params_default();
    if (!g_option_context_parse(context, &argc, &argv, error) ||
        (backend && !mdl_param_parse(mdl_param_find("backend"), backend, &params, error)) ||
        !mdl_picture_check_size(side, side, channels, error))
        return FALSE;
    g_autoptr(MdlField) field = mdl_field_new(side, side, channels, error);
    return field && measure(params.backend == MDL_BACKEND_AUTO ? MDL_BACKEND_CPU : params.backend,
                            field, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "sweep-bench: %s\n", error->message);
    return EXIT_FAILURE;
}
