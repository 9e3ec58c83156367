/* The preview's threads without a window, so that hundreds of dialogs can open and close. */
#include "support/scenes.h"
#include "ui/frame.h"
#include "ui/lane.h"
#include "ui/worker.h"

/* Just large enough for a reduced version. */
enum { WIDTH = 300, HEIGHT = 220 };

static MdlSnapshot *new_source(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GeglRectangle area = {0, 0, WIDTH, HEIGHT};
    MdlMember *member = g_new(MdlMember, 1);
    *member = (MdlMember){.area = area,
                          .held = area,
                          .encoding = mdl_encoding_for(babl_format("R'G'B' u8")),
                          .picture = scene_cells(random, WIDTH, HEIGHT, 3, 12, 0.02)};
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_ptr_array_add(members, member);
    return mdl_snapshot_new(members, NULL);
}

typedef struct {
    MdlLane *painter;
    int reduced, exact;        /* scenes so far */
    const MdlSolution *latest; /* of the exact ones */
} Watcher;

static void paint(void *scene, void *source)
{
    MdlViewport viewport = {90, 70, -7, 3, 0.3, 1, NULL};
    cairo_surface_t *frame = mdl_frame_draw(&viewport, source, scene, NULL);
    g_assert_nonnull(frame);
    cairo_surface_destroy(frame);
}

static void ignore(G_GNUC_UNUSED void *scene, G_GNUC_UNUSED void *data)
{
}

static void watch(MdlScene *scene, const GError *error, void *data)
{
    Watcher *watcher = data;
    g_assert_no_error(error);
    if (scene->solution->factor > 1) {
        watcher->reduced++;
    } else {
        watcher->exact++;
        watcher->latest = scene->solution;
    }
    if (watcher->painter)
        mdl_lane_post(watcher->painter, g_atomic_rc_box_acquire(scene));
}

static void request(MdlWorker *worker, const char *text, gboolean overlay)
{
    g_auto(MdlSettings) settings = {.params = scene_params(text)};
    mdl_worker_request(worker, &settings, overlay);
}

static void await_exact(const Watcher *watcher, int count)
{
    while (watcher->exact < count)
        g_main_context_iteration(NULL, TRUE);
}

static void test_outputs_and_ok_reuse_the_partition(void)
{
    g_autoptr(MdlSnapshot) source = new_source();
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    g_autoptr(MdlWorker) worker = mdl_worker_new(source, runner);
    Watcher watcher = {0};
    mdl_worker_connect(worker, watch, &watcher);
    request(worker, "backend=cpu simplify=90", FALSE);
    request(worker, "backend=cpu colors=4", FALSE);
    await_exact(&watcher, 1);
    const MdlPartition *shown = watcher.latest->partition;
    g_assert_cmpint(shown->ink_count, ==, 4);
    int reduced = watcher.reduced;
    request(worker, "backend=cpu colors=4 ink-layers=true drop-background=true", TRUE);
    await_exact(&watcher, 2);
    g_assert_cmpint(watcher.reduced, ==, reduced);

    g_auto(MdlSettings) settings = {.params = scene_params("backend=cpu colors=4 paths=single")};
    g_autoptr(MdlPartition) taken = mdl_worker_finish(worker, &settings, (MdlProgress){0});
    g_assert_true(taken == shown);
}

static void idle_for(int milliseconds)
{
    for (int i = 0; i < milliseconds; i++) {
        g_usleep(1000);
        while (g_main_context_iteration(NULL, FALSE)) {
        }
    }
}

static const char *const hurried[] = {
    "backend=cpu quality=fast simplify=40", "backend=cpu quality=fast simplify=70",
    "backend=cpu quality=fast simplify=70 colors=3 number-sheet=true",
    "backend=cpu quality=fast mode=potts antialias=true drop-background=true"};

/* Returns the settings that it ended on. Some pauses let the exact work begin. */
static int drag(MdlWorker *worker, GRand *random)
{
    int last = 0;
    for (int moves = g_rand_int_range(random, 1, 4); moves > 0; moves--) {
        last = g_rand_int_range(random, 0, G_N_ELEMENTS(hurried));
        request(worker, hurried[last], g_rand_boolean(random));
        idle_for(g_rand_int_range(random, 0, 12) ? 1 : 120);
    }
    return last;
}

static void test_closing_at_any_moment(void)
{
    enum { DIALOGS = 200, OK_EVERY = 5 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MdlSnapshot) source = new_source();
    g_autoptr(GPtrArray) expected =
        g_ptr_array_new_with_free_func((GDestroyNotify)mdl_partition_free);
    for (size_t i = 0; i < G_N_ELEMENTS(hurried); i++)
        g_ptr_array_add(expected, scene_partition(source->picture, hurried[i]));
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    for (int dialog = 0; dialog < DIALOGS; dialog++) {
        g_autoptr(MdlWorker) worker = mdl_worker_new(source, runner);
        Watcher watcher = {
            .painter = mdl_lane_new(paint, ignore, (GDestroyNotify)mdl_scene_unref, source)};
        mdl_worker_connect(worker, watch, &watcher);
        int last = drag(worker, random);
        mdl_lane_free(watcher.painter);
        g_auto(MdlSettings) settings = {.params = scene_params(hurried[last])};
        g_autoptr(MdlPartition) taken =
            dialog % OK_EVERY ? NULL : mdl_worker_finish(worker, &settings, (MdlProgress){0});
        size_t size = sizeof(uint32_t) * WIDTH * HEIGHT;
        if (taken)
            g_assert_cmpmem(taken->labels, size, ((MdlPartition *)expected->pdata[last])->labels,
                            size);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    babl_init();
    g_test_add_func("/worker/outputs-and-ok-reuse-the-partition",
                    test_outputs_and_ok_reuse_the_partition);
    g_test_add_func("/worker/closing-at-any-moment", test_closing_at_any_moment);
    return g_test_run();
}
