#include "backend/cpu.h"
#include "backend/device.h"
#include "pipeline/pipeline.h"
#include "support/scenes.h"

static const char *const modes[] = {"poster", "artwork", "denoise", "potts"};

static gboolean note_first(double fraction, void *data)
{
    double *first = data;
    *first = MIN(*first, fraction);
    return TRUE;
}

/* Checks the result against a run with no cache, and returns the progress at which it began. */
static double resume(const MdlPicture *picture, const char *settings, MdlDraftCache *cache)
{
    g_auto(MdlParams) params = scene_params(settings);
    MdlBackend *cpu = mdl_cpu_open();
    double first = 1;
    g_autoptr(MdlPartition) resumed = mdl_pipeline_resume(
        picture, &params, cpu, cache, (MdlProgress){note_first, &first, 0, 1}, NULL);
    mdl_backend_close(cpu);
    g_autoptr(MdlPartition) fresh = scene_partition(picture, settings);
    g_autoptr(MdlPicture) a = scene_paint(resumed, MDL_SAMPLE_FLOAT);
    g_autoptr(MdlPicture) b = scene_paint(fresh, MDL_SAMPLE_FLOAT);
    size_t pixels = (size_t)picture->width * picture->height;
    g_assert_cmpmem(resumed->labels, pixels * 4, fresh->labels, pixels * 4);
    g_assert_cmpmem(a->samples, pixels * 12, b->samples, pixels * 12);
    return first;
}

static void test_any_walk_matches_fresh_runs(void)
{
    static const char *const choices[][2] = {
        {"simplify=50", "simplify=70"}, {"colors=0", "colors=3"},
        {"inks=", "inks=#000,#fff"},    {"shading=flat", "shading=smooth"},
        {"min-area=0", "min-area=40"},  {"min-width=0", "min-width=5"},
        {"noise=0", "noise=0.2"},       {"antialias=false", "antialias=true"},
        {"lambda=0.1", "lambda=0.01"},  {"quality=fast", "quality=balanced"}};
    enum { COUNT = G_N_ELEMENTS(choices) };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MdlPicture) picture = scene_cells(random, 48, 40, 3, 40, 0.12);
    for (size_t mode = 0; mode < G_N_ELEMENTS(modes); mode++) {
        g_autoptr(MdlDraftCache) cache = mdl_draft_cache_new();
        unsigned state = 0;
        for (int step = 0; step < 4 * COUNT; step++) {
            g_autoptr(GString) settings = g_string_new("mode=");
            g_string_append(settings, modes[mode]);
            for (int i = 0; i < COUNT; i++)
                g_string_append_printf(settings, " %s", choices[i][state >> i & 1]);
            resume(picture, settings->str, cache);
            state ^= 1u << g_rand_int_range(random, 0, COUNT);
        }
    }
}

/* Many close colours, so that a field in another metric gives other regions. */
static void test_limit_leaves_no_trace(void)
{
    static const char *const walk[] = {
        "colors=0", "colors=5",       "colors=3", "inks=#000,#a44,#fff",
        "colors=4", "shading=smooth", "colors=6", "min-width=6"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(MdlPicture) picture = scene_cells(random, 80, 60, 3, 150, 0.15);
    g_autoptr(MdlDraftCache) cache = mdl_draft_cache_new();
    for (size_t i = 0; i < G_N_ELEMENTS(walk); i++)
        resume(picture, walk[i], cache);
}

/* The picture is large enough to be drafted on a shrunk copy. */
static void test_late_changes_skip_early_steps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(MdlPicture) picture = scene_cells(random, 1300, 1300, 3, 5, 0);
    g_autoptr(MdlDraftCache) cache = mdl_draft_cache_new();
    g_assert_cmpfloat(resume(picture, "quality=fast", cache), <, 0.6);
    g_assert_cmpfloat(resume(picture, "quality=fast colors=3", cache), >=, 0.6);
    g_assert_cmpfloat(resume(picture, "quality=fast colors=3 antialias=true", cache), >=, 0.8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cache/any-walk-matches-fresh-runs", test_any_walk_matches_fresh_runs);
    g_test_add_func("/cache/limit-leaves-no-trace", test_limit_leaves_no_trace);
    g_test_add_func("/cache/late-changes-skip-early-steps", test_late_changes_skip_early_steps);
    return g_test_run();
}
