#include "runner-job.h"

#include "engine/energy.h"
#include "support/scenes.h"

#include <omp.h>

/* The cells are small because later stages would recover large ones from any relaxation. */
static MdlPicture *new_picture(int side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    return scene_cells(random, side, side, 3, side * side / 60, 0.06);
}

static MdlParams job_params(MdlBackendKind asked)
{
    MdlParams params = scene_params("mode=potts");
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
    g_autoptr(MdlPicture) result = scene_paint(partition, source->type);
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
