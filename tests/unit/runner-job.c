#include "runner-job.h"

#include "engine/energy.h"
#include "engine/paint.h"

#include <omp.h>

/* Discs on a ramp, under noise. */
static MdlPicture *new_picture(int side)
{
    MdlPicture *picture = mdl_picture_new(side, side, 3, MDL_SAMPLE_U8, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    uint8_t *sample = picture->samples;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            int dx = x % 32 - 16, dy = y % 32 - 16, disc = x / 32 + 7 * (y / 32);
            for (int c = 0; c < 3; c++) {
                int level =
                    dx * dx + dy * dy < 130 ? (disc + 1) * (67 + 40 * c) % 220 : 99 * x / side;
                *sample++ = level + g_rand_int_range(random, 0, 30);
            }
        }
    }
    return picture;
}

static MdlParams job_params(MdlBackendKind asked)
{
    MdlParams params = mdl_params_default();
    params.mode = MDL_MODE_POTTS;
    params.backend = asked;
    return params;
}

MdlPartition *run_job(MdlRunner *runner, MdlBackendKind asked, int side, MdlProgress progress,
                      GError **error)
{
    g_autoptr(MdlPicture) picture = new_picture(side);
    g_auto(MdlParams) params = job_params(asked);
    return mdl_runner_run(runner, picture, &params, progress, error);
}

static MdlPartition *run_job_on(MdlRunner *runner, MdlBackendKind asked, int side,
                                MdlBackendKind expected)
{
    g_autoptr(GError) error = NULL;
    MdlPartition *partition = run_job(runner, asked, side, (MdlProgress){0}, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(mdl_backend_name(partition->backend), ==, mdl_backend_name(expected));
    return partition;
}

double job_energy(MdlRunner *runner, MdlBackendKind asked, int side)
{
    g_autoptr(MdlPartition) partition = run_job_on(runner, asked, side, asked);
    g_autoptr(MdlPicture) source = new_picture(side);
    g_autoptr(MdlPicture) result = mdl_picture_new(side, side, 3, source->type, NULL);
    mdl_paint_rows(partition, 0, side, result->type, result->samples);
    g_auto(MdlParams) params = job_params(asked);
    return mdl_energy(source, result, params.lambda);
}

void assert_job_runs_on(MdlRunner *runner, MdlBackendKind asked, int side, MdlBackendKind expected)
{
    g_autoptr(MdlPartition) partition = run_job_on(runner, asked, side, expected);
    g_assert_cmpuint(partition->count, >, 1);
    if (expected != MDL_BACKEND_CPU)
        return;
    g_autoptr(MdlPartition) direct = run_job_on(runner, expected, side, expected);
    size_t label_bytes = sizeof(uint32_t) * side * side;
    g_assert_cmpmem(partition->labels, label_bytes, direct->labels, label_bytes);
    g_assert_cmpmem(partition->colors, sizeof(float[3]) * (partition->count + 1), direct->colors,
                    sizeof(float[3]) * (direct->count + 1));
}

MdlRunner *new_runner_expecting_huge_job(void)
{
    omp_set_num_threads(1);
    MdlRunner *runner = mdl_runner_new();
    g_auto(MdlParams) params = job_params(MDL_BACKEND_AUTO);
    mdl_runner_prepare(runner, 15000, 15000, 3, &params);
    return runner;
}
