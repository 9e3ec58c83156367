/* Whole runs on the CPU. */
#include "backend/cpu.h"
#include "base/error.h"
#include "engine/energy.h"
#include "pipeline/pipeline.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>
#include <omp.h>
#include <string.h>

static const char *const modes[] = {"mode=potts", "mode=poster"};

static size_t pixels_of(const MdlPartition *partition)
{
    return (size_t)partition->width * partition->height;
}

static void assert_same(const MdlPartition *a, const MdlPartition *b)
{
    size_t labels = pixels_of(a) * sizeof *a->labels;
    g_assert_cmpmem(a->labels, labels, b->labels, labels);
    for (size_t i = 0; i < ((size_t)a->count + 1) * a->channels; i++)
        g_assert_cmpfloat_with_epsilon(a->colors[i], b->colors[i], 2e-6);
}

/* The energy reached over all the pictures, against the sum of their optima. */
static double excess_over_optimum(int width, int height, int cells, int rounds,
                                  double (*optimum)(const MdlField *, double))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(width);
    double reached = 0, least = 0;
    for (int round = 0; round < rounds; round++) {
        g_autoptr(MdlPicture) picture =
            scene_cells(random, width, height, round % 2 ? 1 : 3, cells, 0.1);
        g_autoptr(MdlField) field = scene_field(picture);
        g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=potts lambda=0.1");
        double energy = oracle_energy(field, partition->labels, NULL, 0.1),
               best = optimum(field, 0.1);
        g_assert_cmpfloat(energy, >=, best - 1e-9);
        reached += energy;
        least += best;
    }
    return reached / least - 1;
}

static void test_rows_near_the_optimum(void)
{
    g_assert_cmpfloat(excess_over_optimum(300, 1, 25, 20, oracle_row_optimum), <, 0.01);
}

static void test_tiny_grids_near_the_optimum(void)
{
    g_assert_cmpfloat(excess_over_optimum(4, 2, 3, 40, oracle_grid_optimum), <, 0.01);
}

static void test_energy_matches_oracle(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MdlPicture) picture = scene_cells(random, 90, 70, 3, 20, 0.2);
    scene_add_coverage(random, picture);
    g_autoptr(MdlField) field = scene_field(picture);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=potts");
    g_autoptr(MdlPicture) result = scene_paint(partition, MDL_SAMPLE_FLOAT);
    g_assert_cmpfloat_with_epsilon(mdl_energy(picture, result, 0.1),
                                   oracle_energy(field, partition->labels, NULL, 0.1), 1e-3);
}

/* Where the cells stand well clear of the noise, GNC needs no help. */
static void test_relaxation_alone_finds_cells(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(MdlPicture) picture = scene_cells(random, 40, 30, 3, 4, 0.04);
    scene_add_coverage(random, picture);
    for (int i = 0; i < 40 * 30; i++)
        picture->coverage[i] = picture->coverage[i] == 255 ? 255 : 0;
    g_autoptr(MdlPartition) full = scene_partition(picture, "mode=potts lambda=0.05");
    g_autoptr(MdlPartition) relaxed =
        scene_partition(picture, "mode=potts lambda=0.05 method=relaxation stages=6");
    g_autoptr(MdlPartition) hurried =
        scene_partition(picture, "mode=potts lambda=0.05 method=relaxation stages=1 sweeps=1");
    g_autoptr(MdlField) field = scene_field(picture);
    g_assert_cmpfloat(oracle_energy(field, relaxed->labels, NULL, 0.05), <,
                      1.05 * oracle_energy(field, full->labels, NULL, 0.05));
    g_assert_cmpuint(hurried->count, >, 10 * full->count);
}

static void test_zero_lambda_changes_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(MdlPicture) picture = scene_cells(random, 140, 70, 3, 5, 0.005);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=potts lambda=0");
    g_autoptr(MdlPicture) result = scene_paint(partition, MDL_SAMPLE_U8);
    size_t bytes = 3 * pixels_of(partition);
    g_assert_cmpmem(result->samples, bytes, picture->samples, bytes);
}

static void test_any_thread_count(gconstpointer mode)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(MdlPicture) picture = scene_cells(random, 300, 200, 3, 60, 0.3);
    int usual = omp_get_max_threads();
    omp_set_num_threads(1);
    g_autoptr(MdlPartition) alone = scene_partition(picture, mode);
    omp_set_num_threads(7);
    g_autoptr(MdlPartition) together = scene_partition(picture, mode);
    omp_set_num_threads(usual);
    assert_same(alone, together);
}

static void test_any_precision(gconstpointer mode)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(MdlPicture) picture = scene_cells(random, 150, 90, 3, 30, 0.3);
    g_autoptr(MdlPartition) expected = scene_partition(picture, mode);
    for (MdlSampleType type = MDL_SAMPLE_U16; type <= MDL_SAMPLE_FLOAT; type++) {
        g_autoptr(MdlPicture) copy = scene_convert(picture, type);
        g_autoptr(MdlPartition) partition = scene_partition(copy, mode);
        assert_same(expected, partition);
    }
}

static void test_hidden_colors_change_nothing(gconstpointer mode)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(MdlPicture) bytes = scene_cells(random, 150, 90, 3, 30, 0.2);
    scene_add_coverage(random, bytes);
    g_autoptr(MdlPicture) picture = scene_convert(bytes, MDL_SAMPLE_FLOAT);
    g_autoptr(MdlPartition) expected = scene_partition(picture, mode);
    for (size_t i = 0; i < pixels_of(expected); i++) {
        g_assert_cmpint(expected->labels[i] == MDL_OUTSIDE, ==, picture->coverage[i] == 0);
        if (!picture->coverage[i])
            ((float *)picture->samples)[3 * i + i % 3] = i % 2 ? 900 : NAN;
    }
    g_autoptr(MdlPartition) partition = scene_partition(picture, mode);
    assert_same(expected, partition);
}

static void test_wild_floats_do_not_spread(gconstpointer mode)
{
    enum { WIDTH = 100, HEIGHT = 60 };
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e9f}, sides[] = {-0.25f, 1.5f};
    g_autoptr(MdlPicture) picture = mdl_picture_new(WIDTH, HEIGHT, 1, MDL_SAMPLE_FLOAT, NULL);
    float *samples = picture->samples;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        samples[i] =
            i % 901 == 500 ? wild[i / 901 % G_N_ELEMENTS(wild)] : sides[i % WIDTH >= WIDTH / 2];
    g_autoptr(MdlPartition) partition = scene_partition(picture, mode);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        float color = partition->colors[partition->labels[i]];
        g_assert_true(isfinite(color));
        if (i % 901 != 500)
            g_assert_cmpfloat_with_epsilon(color, samples[i], 0.005);
    }
}

static void test_degenerate_pictures(gconstpointer mode)
{
    static const int sizes[][2] = {{1, 1}, {7, 1}, {1, 7}, {2000, 1}, {70, 70}};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        g_autoptr(MdlPicture) flat = scene_cells(random, width, height, 3, 1, 0);
        g_autoptr(MdlPartition) one = scene_partition(flat, mode);
        g_autoptr(MdlPicture) result = scene_paint(one, MDL_SAMPLE_U8);
        g_assert_cmpuint(one->count, ==, 1);
        g_assert_cmpmem(result->samples, 3 * pixels_of(one), flat->samples, 3 * pixels_of(one));

        flat->coverage = g_new0(uint8_t, pixels_of(one));
        g_autoptr(MdlPartition) none = scene_partition(flat, mode);
        g_assert_cmpuint(none->count, ==, 0);

        g_autoptr(MdlPicture) noise = scene_cells(random, width, height, 3, 1, 2);
        g_autoptr(MdlPartition) many = scene_partition(noise, mode);
        uint32_t count;
        g_autofree uint32_t *components = oracle_components(many->labels, width, height, &count);
        size_t bytes = pixels_of(many) * sizeof count;
        g_assert_cmpmem(many->labels, bytes, components, bytes);
        g_assert_cmpuint(many->count, ==, count);
    }
}

typedef struct {
    double last;
    int calls_left;
} Watcher;

static gboolean watch(double fraction, void *data)
{
    Watcher *watcher = data;
    g_assert_cmpfloat(fraction, >=, watcher->last);
    watcher->last = fraction;
    return watcher->calls_left-- > 0;
}

static void test_cancel_at_every_report(gconstpointer mode)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(MdlPicture) picture = scene_cells(random, 40, 30, 3, 6, 0.1);
    g_auto(MdlParams) params = scene_params(mode);
    MdlBackend *cpu = mdl_cpu_open();
    for (int allowed = 0;; allowed++) {
        Watcher watcher = {0, allowed};
        g_autoptr(GError) error = NULL;
        g_autoptr(MdlPartition) partition =
            mdl_pipeline_run(picture, &params, cpu, (MdlProgress){watch, &watcher, 0, 1}, &error);
        if (partition) {
            g_assert_cmpint(allowed, >, 5);
            g_assert_cmpfloat(watcher.last, ==, 1);
            break;
        }
        g_assert_error(error, MDL_ERROR, MDL_ERROR_CANCELLED);
    }
    cpu->close(cpu);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestDataFunc run;
    } in_each_mode[] = {
        {"any-thread-count", test_any_thread_count},
        {"any-precision", test_any_precision},
        {"hidden-colors-change-nothing", test_hidden_colors_change_nothing},
        {"wild-floats-do-not-spread", test_wild_floats_do_not_spread},
        {"degenerate-pictures", test_degenerate_pictures},
        {"cancel-at-every-report", test_cancel_at_every_report},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/rows-near-the-optimum", test_rows_near_the_optimum);
    g_test_add_func("/engine/tiny-grids-near-the-optimum", test_tiny_grids_near_the_optimum);
    g_test_add_func("/engine/energy-matches-oracle", test_energy_matches_oracle);
    g_test_add_func("/engine/relaxation-alone-finds-cells", test_relaxation_alone_finds_cells);
    g_test_add_func("/engine/zero-lambda-changes-nothing", test_zero_lambda_changes_nothing);
    for (size_t i = 0; i < G_N_ELEMENTS(in_each_mode); i++) {
        for (size_t m = 0; m < G_N_ELEMENTS(modes); m++) {
            g_autofree char *path =
                g_strdup_printf("/engine/%s/%s", in_each_mode[i].name, modes[m]);
            g_test_add_data_func(path, modes[m], in_each_mode[i].run);
        }
    }
    return g_test_run();
}
