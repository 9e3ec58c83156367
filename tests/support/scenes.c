#include "support/scenes.h"

#include "backend/cpu.h"
#include "engine/metric.h"
#include "pipeline/paint.h"
#include "pipeline/pipeline.h"

#include <math.h>
#include <string.h>

/* For each pixel, the nearest of `cells` random points. */
static int *nearest_points(GRand *random, int width, int height, int cells)
{
    size_t pixels = (size_t)width * height;
    int *nearest = g_new0(int, pixels);
    g_autofree double *distance = g_new(double, pixels);
    for (int cell = 0; cell < cells; cell++) {
        double cx = g_rand_double(random) * width, cy = g_rand_double(random) * height;
        for (size_t i = 0; i < pixels; i++) {
            size_t x = i % width, y = i / width;
            double d = ((double)x - cx) * ((double)x - cx) + ((double)y - cy) * ((double)y - cy);
            if (cell == 0 || d < distance[i]) {
                distance[i] = d;
                nearest[i] = cell;
            }
        }
    }
    return nearest;
}

MdlPicture *scene_cells(GRand *random, int width, int height, int channels, int cells, double noise)
{
    MdlPicture *picture = mdl_picture_new(width, height, channels, MDL_SAMPLE_U8, NULL);
    g_autofree int *nearest = nearest_points(random, width, height, cells);
    g_autofree double *colors = g_new0(double, (size_t)cells *channels);
    for (int i = 0; i < cells * channels; i++)
        colors[i] = g_rand_double(random);
    uint8_t *samples = picture->samples;
    for (size_t i = 0; i < (size_t)width * height * channels; i++) {
        double value = colors[(size_t)nearest[i / channels] * channels + i % channels] +
                       noise * g_rand_double_range(random, -1, 1);
        samples[i] = (uint8_t)lround(255 * CLAMP(value, 0, 1));
    }
    return picture;
}

void scene_add_coverage(GRand *random, MdlPicture *picture)
{
    size_t pixels = (size_t)picture->width * picture->height;
    g_autofree int *nearest = nearest_points(random, picture->width, picture->height, 9);
    picture->coverage = g_new(uint8_t, pixels);
    for (size_t i = 0; i < pixels; i++) {
        int kind = nearest[i] % 3;
        picture->coverage[i] = kind == 0 ? 255 : kind == 1 ? 0 : g_rand_int_range(random, 0, 256);
    }
}

MdlPicture *scene_convert(const MdlPicture *picture, MdlSampleType type)
{
    size_t pixels = (size_t)picture->width * picture->height;
    MdlPicture *copy =
        mdl_picture_new(picture->width, picture->height, picture->channels, type, NULL);
    g_autofree float *values = g_new(float, pixels * picture->channels);
    mdl_picture_read(picture, 0, pixels, values);
    mdl_samples_from_floats(values, pixels * picture->channels, type, copy->samples);
    copy->coverage = g_memdup2(picture->coverage, pixels);
    return copy;
}

MdlField *scene_field(const MdlPicture *picture)
{
    MdlSource source = mdl_source_open(picture);
    MdlMetric metric = mdl_metric_stored(&source);
    return mdl_metric_field(&metric, &source, NULL);
}

MdlParams scene_params(const char *settings)
{
    MdlParams params = mdl_params_default();
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(settings, NULL, &words, NULL);
    for (char **word = words; word && *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        const MdlParam *param = mdl_param_find(parts[0]);
        g_assert_true(param && mdl_param_parse(param, parts[1], &params, NULL));
    }
    return params;
}

MdlPartition *scene_partition(const MdlPicture *picture, const char *settings)
{
    g_auto(MdlParams) params = scene_params(settings);
    g_autoptr(GError) error = NULL;
    MdlBackend *cpu = mdl_cpu_open();
    MdlPartition *partition = mdl_pipeline_run(picture, &params, cpu, (MdlProgress){0}, &error);
    cpu->close(cpu);
    g_assert_no_error(error);
    return partition;
}

MdlPicture *scene_paint(const MdlPartition *partition, MdlSampleType type)
{
    MdlPicture *picture =
        mdl_picture_new(partition->width, partition->height, partition->channels, type, NULL);
    mdl_paint_rows(partition, 0, partition->height, type, picture->samples);
    return picture;
}
