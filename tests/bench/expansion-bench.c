/* The classic rival of GNC: alpha-expansion over a fixed set of k-means colours, from each pixel's
 * nearest one. It uses the product's own cuts, and each region ends with its mean. */
#include "backend/device.h"
#include "engine/energy.h"
#include "engine/means.h"
#include "engine/metric.h"
#include "engine/schedule.h"
#include "picture-file.h"
#include "pipeline/paint.h"
#include "solver/regions.h"
#include "stopwatch.h"

#include <stdio.h>

enum { LABELS = 64, LLOYD_ROUNDS = 10, LLOYD_PIXELS = 8192, CYCLES = 4 };

typedef struct {
    MdlBackend *backend;
    const MdlField *field;
    float lambda;
    MdlRegions regions;
} Job;

static float datum(const MdlField *field, size_t pixel, int channel)
{
    return (float)field->samples[channel * field->pixels + pixel] * MDL_SAMPLE_UNIT;
}

static uint32_t nearest_label(const MdlField *field, const float *colors, size_t pixel)
{
    uint32_t nearest = 1;
    float least = G_MAXFLOAT;
    for (uint32_t label = 1; label <= LABELS; label++) {
        float distance2 = 0;
        for (int c = 0; c < field->channels; c++) {
            float difference = datum(field, pixel, c) - colors[label * (field->channels + 1) + c];
            distance2 += difference * difference;
        }
        nearest = distance2 < least ? label : nearest;
        least = MIN(least, distance2);
    }
    return nearest;
}

/* The first round gives each label a random pixel. */
static float *find_colors(const MdlField *field)
{
    int channels = field->channels, length = (LABELS + 1) * (channels + 1);
    float *colors = g_new0(float, length);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round <= LLOYD_ROUNDS; round++) {
        g_autofree float *sums = g_new0(float, length);
        for (uint32_t i = 1; i <= (round ? LLOYD_PIXELS : LABELS); i++) {
            size_t pixel = g_rand_int_range(random, 0, (int)field->pixels);
            float *sum =
                sums + (size_t)(round ? nearest_label(field, colors, pixel) : i) * (channels + 1);
            for (int c = 0; c <= channels; c++)
                sum[c] += c < channels ? datum(field, pixel, c) : 1;
        }
        for (int i = 0; i < length; i++) {
            float count = sums[i - i % (channels + 1) + channels];
            colors[i] = count > 0 ? sums[i] / count : colors[i];
        }
    }
    return colors;
}

static gboolean run_job(void *data, GError **error)
{
    Job *job = data;
    const MdlField *field = job->field;
    MdlRegions *regions = &job->regions;
    mdl_regions_clear(regions);
    *regions = (MdlRegions){g_new(uint32_t, field->pixels), LABELS, find_colors(field), NULL};
#pragma omp parallel for
    for (size_t pixel = 0; pixel < field->pixels; pixel++)
        regions->labels[pixel] =
            field->weight[pixel] ? nearest_label(field, regions->colors, pixel) : 0;
    g_autoptr(MdlSolver) solver = mdl_solver_new(job->backend, field, error);
    gboolean done = solver && solver->load(solver, regions, error);
    for (int cycle = 0; done && cycle < CYCLES; cycle++)
        done = solver->cut(solver, (MdlMove){job->lambda, MDL_REACH_ALL, cycle}, error);
    return done && solver->take(solver, regions, error) && mdl_regions_split(field, regions, error);
}

static gboolean measure(const MdlPicture *picture, const MdlParams *params, GError **error)
{
    MdlSource source = mdl_source_open(picture);
    MdlMetric metric = mdl_metric_stored(&source);
    g_autoptr(MdlField) field = mdl_metric_field(&metric, &source, error);
    g_autoptr(MdlBackend) backend =
        field ? mdl_backend_open(params->backend, MDL_ANY_RENDERER, error) : NULL;
    Job job = {backend, field, (float)params->lambda, {0}};
    Timing timing;
    gboolean done = backend && stopwatch_time(run_job, &job, 1, &timing, error);
    g_auto(MdlRegions) regions = job.regions;
    g_autofree float *means =
        done ? mdl_region_means(&source, regions.labels, regions.count, error) : NULL;
    g_autoptr(MdlPicture) result = means ? mdl_picture_new(picture->width, picture->height,
                                                           picture->channels, picture->type, error)
                                         : NULL;
    if (!result)
        return FALSE;
    MdlPartition partition = {picture->width, picture->height, picture->channels,
                              regions.labels, regions.count,   .colors = means};
    mdl_paint_rows(&partition, 0, picture->height, result->type, result->samples);
    printf("{\"seconds\": %.6f, \"energy\": %.4f}\n", timing.warm_seconds,
           mdl_energy(picture, result, params->lambda));
    return TRUE;
}

static gboolean run(int argc, char **argv, GError **error)
{
    g_auto(MdlParams) params = mdl_params_default();
    g_autofree char *backend = NULL;
    const GOptionEntry options[] = {
        {"backend", 0, 0, G_OPTION_ARG_STRING, &backend, "The back end to time", "NAME"},
        {"lambda", 0, 0, G_OPTION_ARG_DOUBLE, &params.lambda, "The boundary cost", "VALUE"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("IN");
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error) ||
        !mdl_param_parse(mdl_param_find("backend"), backend ? backend : "cpu", &params, error))
        return FALSE;
    g_autoptr(MdlPicture) picture = picture_file_read(argc == 2 ? argv[1] : "", error);
    return picture && measure(picture, &params, error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "expansion-bench: %s\n", error->message);
    return EXIT_FAILURE;
}
