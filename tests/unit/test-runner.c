/* The runner's choices, with a pretend module in place of the GPU's. */
#include "backend/cpu.h"
#include "backend/device.h"
#include "backend/pace-record.h"
#include "backend/payoff.h"
#include "base/error.h"
#include "runner-job.h"
#include "solver/cpu-solver.h"
#include "support/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALL = 64, LARGE = 256 };

typedef enum { WORKS, MISSING, SOFTWARE, SLOW, BROKEN, FAILS_REAL_JOBS } Behaviour;

static struct Pretend {
    Behaviour compute, fragment;
    gboolean module_missing;
    int opened, closed, real_jobs, threads_ended;
} pretend;

/* Opening takes as long as a test holds this. */
static GMutex gate;
static GThread *main_thread;
static MdlBackend *cpu;

static Behaviour behaviour_of(MdlBackendKind kind)
{
    return kind == MDL_BACKEND_GLSL_COMPUTE ? pretend.compute : pretend.fragment;
}

static gboolean skip_seed(G_GNUC_UNUSED MdlSolver *solver, G_GNUC_UNUSED const MdlSeeding *seeding,
                          G_GNUC_UNUSED MdlProgress progress, G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static gboolean skip_merge(G_GNUC_UNUSED MdlSolver *solver, G_GNUC_UNUSED MdlMerging merging,
                           G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static gboolean skip_move(G_GNUC_UNUSED MdlSolver *solver, G_GNUC_UNUSED MdlMove move,
                          G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static MdlSolver *pretend_new_solver(MdlBackend *backend, const MdlField *field, GError **error)
{
    Behaviour behaviour = behaviour_of(backend->kind);
    gboolean is_probe = g_thread_self() != main_thread;
    pretend.real_jobs += !is_probe;
    if (behaviour == BROKEN || (behaviour == FAILS_REAL_JOBS && !is_probe)) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_DEVICE, "It broke");
        return NULL;
    }
    if (behaviour == SLOW)
        g_usleep(G_USEC_PER_SEC / 15);
    MdlSolver *solver = mdl_cpu_solver_new(cpu, field);
    if (is_probe) {
        solver->seed = skip_seed;
        solver->merge = skip_merge;
        solver->nudge = solver->cut = skip_move;
    }
    return solver;
}

static void pretend_close(MdlBackend *backend)
{
    g_free(backend);
    g_atomic_int_inc(&pretend.closed);
}

static void count_ended_thread(void *count)
{
    g_atomic_int_inc((int *)count);
}

static MdlBackend *pretend_open(MdlBackendKind kind, MdlRenderers renderers, GError **error)
{
    static GPrivate at_thread_end = G_PRIVATE_INIT(count_ended_thread);
    g_private_set(&at_thread_end, &pretend.threads_ended);
    g_atomic_int_inc(&pretend.opened);
    g_mutex_lock(&gate);
    g_mutex_unlock(&gate);
    Behaviour behaviour = behaviour_of(kind);
    if (behaviour == MISSING || (behaviour == SOFTWARE && renderers == MDL_HARDWARE_ONLY)) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE, "no such card");
        return NULL;
    }
    MdlBackend *backend = g_new(MdlBackend, 1);
    *backend = (MdlBackend){.kind = kind, .new_solver = pretend_new_solver, .close = pretend_close};
    return backend;
}

/* These two replace GModule's own for the code under test. */

GModule *g_module_open(const char *file_name, GModuleFlags flags)
{
    return g_module_open_full(pretend.module_missing ? file_name + 1 : NULL, flags, NULL);
}

gboolean g_module_symbol(G_GNUC_UNUSED GModule *module, const char *symbol_name, void **symbol)
{
    *symbol = g_str_equal(symbol_name, "mdl_module_open") ? (void *)pretend_open : NULL;
    return *symbol != NULL;
}

static void await_first(int *count)
{
    while (g_atomic_int_get(count) == 0)
        g_usleep(1000);
}

static MdlRunner *new_settled_runner(Behaviour compute, Behaviour fragment)
{
    pretend = (struct Pretend){.compute = compute, .fragment = fragment};
    MdlRunner *runner = new_runner_expecting_huge_job();
    await_first(&pretend.threads_ended);
    return runner;
}

static void check_auto(Behaviour compute, Behaviour fragment, MdlBackendKind expected)
{
    g_autoptr(MdlRunner) runner = new_settled_runner(compute, fragment);
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, LARGE, expected);
    g_assert_cmpint(pretend.real_jobs > 0, ==, expected != MDL_BACKEND_CPU);
}

static void test_auto_takes_the_fastest_that_works(void)
{
    check_auto(WORKS, WORKS, MDL_BACKEND_GLSL_COMPUTE);
    check_auto(MISSING, WORKS, MDL_BACKEND_GLSL_FRAGMENT);
    check_auto(BROKEN, WORKS, MDL_BACKEND_GLSL_FRAGMENT);
    check_auto(MISSING, MISSING, MDL_BACKEND_CPU);
    check_auto(BROKEN, BROKEN, MDL_BACKEND_CPU);
    check_auto(SOFTWARE, SOFTWARE, MDL_BACKEND_CPU);
    check_auto(SLOW, SLOW, MDL_BACKEND_CPU);
}

static void test_auto_gives_up_on_a_failing_gpu(void)
{
    g_autoptr(MdlRunner) runner = new_settled_runner(FAILS_REAL_JOBS, WORKS);
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, LARGE, MDL_BACKEND_CPU);
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, LARGE, MDL_BACKEND_CPU);
    g_assert_cmpint(pretend.real_jobs, ==, 1);
    g_assert_cmpint(pretend.closed, ==, 1);
}

static void test_auto_opens_nothing_for_a_small_job(void)
{
    pretend = (struct Pretend){0};
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, SMALL, MDL_BACKEND_CPU);
    g_assert_cmpint(pretend.opened, ==, 0);
}

static void test_auto_does_not_wait_for_a_slow_opening(void)
{
    pretend = (struct Pretend){0};
    g_mutex_lock(&gate);
    g_autoptr(MdlRunner) runner = new_runner_expecting_huge_job();
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, LARGE, MDL_BACKEND_CPU);
    g_mutex_unlock(&gate);
    await_first(&pretend.threads_ended);
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, LARGE, MDL_BACKEND_GLSL_COMPUTE);
}

static gboolean finish_opening(G_GNUC_UNUSED double fraction, G_GNUC_UNUSED void *data)
{
    if (g_atomic_int_get(&pretend.threads_ended) == 0) {
        g_mutex_unlock(&gate);
        await_first(&pretend.threads_ended);
    }
    return TRUE;
}

static void check_late_gpu(Behaviour behaviour, MdlBackendKind expected)
{
    pretend = (struct Pretend){.compute = behaviour};
    g_mutex_lock(&gate);
    g_autoptr(MdlRunner) runner = new_runner_expecting_huge_job();
    g_autoptr(GError) error = NULL;
    MdlProgress progress = {.report = finish_opening};
    g_autoptr(MdlPartition) partition = run_job(runner, MDL_BACKEND_AUTO, LARGE, progress, &error);
    g_assert_no_error(error);
    g_assert_cmpint(partition->backend, ==, expected);
}

static void test_late_gpu_takes_over(void)
{
    check_late_gpu(WORKS, MDL_BACKEND_GLSL_COMPUTE);
    check_late_gpu(SLOW, MDL_BACKEND_CPU);
    check_late_gpu(FAILS_REAL_JOBS, MDL_BACKEND_CPU);
}

static void test_known_gpu_opens_for_less(void)
{
    mdl_pace_record_write(INFINITY);
    mdl_runner_free(new_settled_runner(WORKS, WORKS));
    g_assert_true(isfinite(mdl_pace_record_read()));

    g_assert_false(mdl_payoff_repays_opening(3000 * 3000, 1, INFINITY));
    pretend = (struct Pretend){.compute = MISSING, .fragment = MISSING};
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    g_auto(MdlParams) params = scene_params("mode=potts");
    mdl_runner_prepare(runner, 3000, 3000, 3, &params);
    await_first(&pretend.threads_ended);
    g_assert_true(isinf(mdl_pace_record_read()));
}

static void test_exit_leaves_an_opening_behind(void)
{
    if (g_test_subprocess()) {
        g_mutex_lock(&gate);
        MdlRunner *runner = new_runner_expecting_huge_job();
        await_first(&pretend.opened);
        atexit(abort); /* a driver that cannot be shut down while it starts */
        mdl_runner_free(runner);
        printf("unflushed");
        exit(EXIT_SUCCESS);
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("*unflushed*");
}

static gboolean cancel(G_GNUC_UNUSED double fraction, G_GNUC_UNUSED void *data)
{
    return FALSE;
}

static void assert_job_is_cancelled(MdlRunner *runner)
{
    g_autoptr(GError) error = NULL;
    MdlProgress progress = {.report = cancel};
    g_assert_null(run_job(runner, MDL_BACKEND_GLSL_COMPUTE, SMALL, progress, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_CANCELLED);
}

static void test_cancel_while_opening(void)
{
    pretend = (struct Pretend){0};
    g_mutex_lock(&gate);
    MdlRunner *runner = mdl_runner_new();
    assert_job_is_cancelled(runner);
    mdl_runner_free(runner);
    g_mutex_unlock(&gate);
    await_first(&pretend.threads_ended);
    g_assert_cmpint(pretend.closed, ==, 1);
}

static void test_named_stays_open_between_jobs(void)
{
    pretend = (struct Pretend){.compute = SOFTWARE};
    MdlRunner *runner = mdl_runner_new();
    assert_job_runs_on(runner, MDL_BACKEND_GLSL_COMPUTE, SMALL, MDL_BACKEND_GLSL_COMPUTE);
    assert_job_is_cancelled(runner);
    assert_job_runs_on(runner, MDL_BACKEND_GLSL_COMPUTE, SMALL, MDL_BACKEND_GLSL_COMPUTE);
    mdl_runner_free(runner);
    g_assert_cmpint(pretend.opened, ==, 1);
    g_assert_cmpint(pretend.closed, ==, 1);
}

static void check_missing(struct Pretend situation, const char *message)
{
    pretend = situation;
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    g_autoptr(GError) error = NULL;
    g_assert_null(run_job(runner, MDL_BACKEND_GLSL_COMPUTE, SMALL, (MdlProgress){0}, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE);
    g_assert_true(g_pattern_match_simple(message, error->message));
}

static void test_named_and_missing_names_the_cause(void)
{
    check_missing((struct Pretend){.compute = MISSING}, "*glsl-compute*no such card");
    check_missing((struct Pretend){.module_missing = TRUE}, "*glsl-compute*mdl-gl.so*");
}

static void test_gpu_pays_less_with_small_jobs_and_many_cores(void)
{
    const double pace = 8e-9;
    g_assert_cmpfloat(mdl_payoff_saving(1e7, 1, 2, pace), >, 0);
    g_assert_cmpfloat(mdl_payoff_saving(1e7, 0.01, 2, pace), <, 0);
    g_assert_cmpfloat(mdl_payoff_saving(1e3, 1, 2, pace), <, 0);
    g_assert_cmpfloat(mdl_payoff_saving(1e7, 1, 128, pace), <, 0);
    g_assert_false(mdl_payoff_repays_opening(1e6, 2, pace));
    g_assert_cmpfloat(mdl_payoff_patience(1e7, 2, INFINITY), <,
                      0.1 * mdl_payoff_saving(1e7, 1, 2, 0));
    g_assert_cmpfloat(mdl_payoff_patience(1e7, 2, pace), >, mdl_payoff_patience(1e7, 2, INFINITY));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    /* Spares the user's record of a real GPU. */
    g_autofree char *cache = g_test_build_filename(G_TEST_BUILT, "runner-cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_autoptr(MdlBackend) real_cpu = cpu = mdl_cpu_open();
    main_thread = g_thread_self();
    g_test_add_func("/runner/auto-takes-the-fastest-that-works",
                    test_auto_takes_the_fastest_that_works);
    g_test_add_func("/runner/auto-gives-up-on-a-failing-gpu", test_auto_gives_up_on_a_failing_gpu);
    g_test_add_func("/runner/auto-opens-nothing-for-a-small-job",
                    test_auto_opens_nothing_for_a_small_job);
    g_test_add_func("/runner/auto-does-not-wait-for-a-slow-opening",
                    test_auto_does_not_wait_for_a_slow_opening);
    g_test_add_func("/runner/late-gpu-takes-over", test_late_gpu_takes_over);
    g_test_add_func("/runner/known-gpu-opens-for-less", test_known_gpu_opens_for_less);
    g_test_add_func("/runner/exit-leaves-an-opening-behind", test_exit_leaves_an_opening_behind);
    g_test_add_func("/runner/cancel-while-opening", test_cancel_while_opening);
    g_test_add_func("/runner/named-stays-open-between-jobs", test_named_stays_open_between_jobs);
    g_test_add_func("/runner/named-and-missing-names-the-cause",
                    test_named_and_missing_names_the_cause);
    g_test_add_func("/runner/gpu-pays-less-with-small-jobs-and-many-cores",
                    test_gpu_pays_less_with_small_jobs_and_many_cores);
    return g_test_run();
}
