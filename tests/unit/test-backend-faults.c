/* The GLSL back ends under the runner, on a real driver that works, fails or is missing. */
#include "backend/device.h"
#include "backend/runner.h"
#include "base/error.h"
#include "faulty-driver.h"
#include "runner-job.h"

#define GL_OUT_OF_MEMORY 0x0505
#define GL_CONTEXT_LOST 0x0507

enum { SIDE = 64 };

static MdlPartition *run_afresh(MdlBackendKind kind, GError **error)
{
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    return run_job(runner, kind, SIDE, (MdlProgress){0}, error);
}

static void test_energy_is_close_to_the_cpus(const void *kind)
{
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    double cpu = job_energy(runner, MDL_BACKEND_CPU, 2 * SIDE);
    g_assert_cmpfloat_with_epsilon(job_energy(runner, GPOINTER_TO_INT(kind), 2 * SIDE), cpu,
                                   0.005 * cpu);
}

/* Fails the first, a middle and the last call that a whole job makes to the function. */
static void check_failures_of(MdlBackendKind kind, const char *function, int first_call)
{
    faults = (Faults){.function = function};
    g_autoptr(MdlRunner) counter = mdl_runner_new();
    assert_job_runs_on(counter, kind, SIDE, kind);
    int calls = faults.calls;
    g_assert_cmpint(calls, >=, first_call);
    const int failing_calls[] = {first_call, (first_call + calls) / 2, calls};
    for (size_t i = 0; i < G_N_ELEMENTS(failing_calls); i++) {
        if (i > 0 && failing_calls[i] == failing_calls[i - 1])
            continue;
        g_test_message("%s fails at call %d of %d", function, failing_calls[i], calls);
        faults = (Faults){.function = function, .failing_call = failing_calls[i]};
        g_autoptr(MdlRunner) runner = mdl_runner_new();
        assert_job_runs_on(runner, kind, SIDE, MDL_BACKEND_CPU);
    }
    faults = (Faults){0};
}

static void test_failure_at_any_stage_is_redone(const void *data)
{
    static const char *const shared[] = {
        "glShaderSource",
        "glLinkProgram",
        "glBufferData",
        "glMapBufferRange",
        "glUnmapBuffer",
        "glCopyBufferSubData",
        "glGetGraphicsResetStatusARB",
    };
    MdlBackendKind kind = GPOINTER_TO_INT(data);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        check_failures_of(kind, shared[i], 1);
    /* The first call is part of opening. */
    check_failures_of(kind, "eglMakeCurrent", 2);
    if (kind == MDL_BACKEND_GLSL_COMPUTE) {
        check_failures_of(kind, "glDispatchCompute", 1);
    } else {
        check_failures_of(kind, "glTexImage3D", 1);
        check_failures_of(kind, "glDrawArrays", 1);
        check_failures_of(kind, "glReadPixels", 1);
    }
}

static void test_next_job_gets_the_gpu_back(const void *data)
{
    MdlBackendKind kind = GPOINTER_TO_INT(data);
    const unsigned errors[] = {GL_OUT_OF_MEMORY, GL_CONTEXT_LOST};
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        faults = (Faults){"glCopyBufferSubData", .failing_call = 1, .reported_error = errors[i]};
        assert_job_runs_on(runner, kind, SIDE, MDL_BACKEND_CPU);
        faults = (Faults){0};
        assert_job_runs_on(runner, kind, SIDE, kind);
    }
}

static void test_too_large_even_for_tiles(const void *kind)
{
    faults = (Faults){.largest_side = 2};
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    assert_job_runs_on(runner, GPOINTER_TO_INT(kind), SIDE, MDL_BACKEND_CPU);
    faults = (Faults){0};
}

static gboolean counts_as_hardware(const char *egl_extensions, const char *renderer)
{
    faults = (Faults){.egl_extensions = egl_extensions, .renderer = renderer};
    g_autoptr(MdlBackend) backend =
        mdl_backend_open(MDL_BACKEND_GLSL_FRAGMENT, MDL_HARDWARE_ONLY, NULL);
    faults = (Faults){0};
    return backend != NULL;
}

static void test_software_renderers_are_known(void)
{
    g_assert_true(counts_as_hardware("EGL_EXT_device_drm", "A real card"));
    g_assert_false(counts_as_hardware("EGL_MESA_device_software", "A real card"));
    g_assert_false(counts_as_hardware("EGL_EXT_device_drm", "llvmpipe (LLVM 15.0.6, 256 bits)"));
}

/* Drivers read their environment once, so each of these needs a process of its own. */
static gboolean is_in_own_process(void)
{
    if (g_test_subprocess())
        return TRUE;
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
    return FALSE;
}

static void assert_unavailable(MdlBackendKind kind, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(run_afresh(kind, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE);
    g_assert_nonnull(strstr(error->message, mdl_backend_name(kind)));
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_no_egl_driver(void)
{
    if (!is_in_own_process())
        return;
    g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", TRUE);
    g_setenv("XDG_CACHE_HOME", "/dev/null", TRUE); /* spares the user's record of a real GPU */
    assert_unavailable(MDL_BACKEND_GLSL_FRAGMENT, "no EGL driver");
    assert_unavailable(MDL_BACKEND_GLSL_COMPUTE, "no EGL driver");
    g_autoptr(MdlRunner) runner = new_runner_expecting_huge_job();
    assert_job_runs_on(runner, MDL_BACKEND_AUTO, SIDE, MDL_BACKEND_CPU);
}

static void test_opengl_3_3_only(void)
{
    if (!is_in_own_process())
        return;
    g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json", TRUE);
    g_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", TRUE);
    g_setenv("MESA_GLSL_VERSION_OVERRIDE", "330", TRUE);
    assert_unavailable(MDL_BACKEND_GLSL_COMPUTE, "OpenGL 4.3");
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    assert_job_runs_on(runner, MDL_BACKEND_GLSL_FRAGMENT, SIDE, MDL_BACKEND_GLSL_FRAGMENT);
}

static void add_for_both(const char *name, GTestDataFunc test)
{
    for (MdlBackendKind kind = MDL_BACKEND_GLSL_FRAGMENT; kind <= MDL_BACKEND_GLSL_COMPUTE;
         kind++) {
        g_autofree char *path = g_strdup_printf("/faults/%s/%s", mdl_backend_name(kind), name);
        g_test_add_data_func(path, GINT_TO_POINTER(kind), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (!g_test_subprocess())
        faulty_driver_install();
    add_for_both("energy-is-close-to-the-cpus", test_energy_is_close_to_the_cpus);
    add_for_both("failure-at-any-stage-is-redone", test_failure_at_any_stage_is_redone);
    add_for_both("next-job-gets-the-gpu-back", test_next_job_gets_the_gpu_back);
    add_for_both("too-large-even-for-tiles", test_too_large_even_for_tiles);
    g_test_add_func("/faults/software-renderers-are-known", test_software_renderers_are_known);
    g_test_add_func("/faults/no-egl-driver", test_no_egl_driver);
    g_test_add_func("/faults/opengl-3.3-only", test_opengl_3_3_only);
    return g_test_run();
}
