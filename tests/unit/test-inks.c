#include "base/error.h"
#include "inks/distance.h"
#include "inks/inks.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>
#include <omp.h>
#include <string.h>

static const char *const modes[] = {"poster", "potts", "artwork", "denoise"};

static MdlPartition *partition_of(const MdlPicture *picture, const char *mode, const char *rest)
{
    g_autofree char *settings = g_strdup_printf("mode=%s %s", mode, rest);
    return scene_partition(picture, settings);
}

static void fill(MdlPicture *picture, int left, int top, int width, int height, uint32_t rgb)
{
    uint8_t *samples = picture->samples;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            for (int c = 0; c < 3; c++)
                samples[(y * picture->width + x) * 3 + c] = (uint8_t)(rgb >> (16 - 8 * c));
}

static uint32_t ink_rgb(const MdlPartition *partition, int ink)
{
    uint32_t rgb = 0;
    for (int c = 0; c < partition->channels; c++)
        rgb = rgb << 8 | (uint32_t)lroundf(255 * partition->inks[ink * partition->channels + c]);
    return rgb;
}

static int ink_at(const MdlPartition *partition, int x, int y)
{
    return partition->ink_of[partition->labels[y * partition->width + x]];
}

/* The regions are the connected areas of each ink, and have its colour. Returns the inks used. */
static int assert_valid(const MdlPartition *partition)
{
    size_t pixels = (size_t)partition->width * partition->height, channels = partition->channels;
    g_autofree uint32_t *inks = g_new0(uint32_t, pixels);
    gboolean used[MDL_MAX_INKS] = {0};
    int used_count = 0;
    for (size_t i = 0; i < pixels; i++)
        inks[i] = partition->labels[i] ? partition->ink_of[partition->labels[i]] + 1 : 0;
    uint32_t count;
    g_autofree uint32_t *areas =
        oracle_components(inks, partition->width, partition->height, &count);
    g_assert_cmpuint(partition->count, ==, count);
    g_assert_cmpmem(partition->labels, pixels * sizeof *areas, areas, pixels * sizeof *areas);
    for (size_t label = 1; label <= count; label++) {
        int ink = partition->ink_of[label];
        g_assert_cmpint(ink, <, partition->ink_count);
        g_assert_cmpmem(partition->colors + label * channels, channels * sizeof(float),
                        partition->inks + ink * channels, channels * sizeof(float));
        g_assert_true(isfinite(partition->colors[label * channels]));
        used_count += !used[ink];
        used[ink] = TRUE;
    }
    return used_count;
}

static MdlPicture *three_bands(void)
{
    MdlPicture *picture = mdl_picture_new(90, 60, 3, MDL_SAMPLE_U8, NULL);
    fill(picture, 0, 0, 30, 60, 0xf0e0d0);
    fill(picture, 30, 0, 30, 60, 0x102030);
    fill(picture, 60, 0, 30, 60, 0xc02828);
    return picture;
}

static void test_no_more_colors_than_the_picture_has(void)
{
    g_autoptr(MdlPicture) picture = three_bands();
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autoptr(MdlPartition) partition = partition_of(picture, modes[i], "colors=8");
        g_assert_cmpint(partition->ink_count, ==, 3);
        g_assert_cmphex(ink_rgb(partition, 0), ==, 0x102030);
        g_assert_cmphex(ink_rgb(partition, 1), ==, 0xc02828);
        g_assert_cmphex(ink_rgb(partition, 2), ==, 0xf0e0d0);
    }
}

static void test_given_inks_keep_their_numbers(void)
{
    g_autoptr(MdlPicture) picture = three_bands();
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autoptr(MdlPartition) only = partition_of(picture, modes[i], "inks=fff,0f0,f00,f00,000");
        g_assert_cmpint(assert_valid(only), ==, 3);
        g_assert_cmpint(only->ink_count, ==, 5);
        g_assert_cmphex(ink_rgb(only, 1), ==, 0x00ff00);
        g_assert_cmpint(ink_at(only, 5, 5), ==, 0);
        g_assert_cmpint(ink_at(only, 35, 5), ==, 4);
        g_assert_cmpint(ink_at(only, 65, 5), ==, 2);

        g_autoptr(MdlPartition) pinned = partition_of(picture, modes[i], "inks=d02020 colors=3");
        g_assert_cmphex(ink_rgb(pinned, ink_at(pinned, 65, 5)), ==, 0xd02020);
        g_assert_cmphex(ink_rgb(pinned, 1), ==, 0x102030);
        g_assert_cmphex(ink_rgb(pinned, 2), ==, 0xf0e0d0);

        g_autoptr(MdlPartition) few =
            partition_of(picture, modes[i], "inks=0f0,fff,f00,000 colors=2");
        g_assert_cmpint(assert_valid(few), ==, 2);
        g_assert_cmpint(ink_at(few, 5, 5), ==, 1);
    }
}

static void test_rare_color_keeps_its_ink(void)
{
    g_autoptr(MdlPicture) picture = mdl_picture_new(240, 160, 3, MDL_SAMPLE_U8, NULL);
    for (int x = 0; x < 240; x++)
        fill(picture, x, 0, 1, 160, 0x503010 + 0x010101 * (x * 2 / 3));
    fill(picture, 100, 70, 7, 7, 0x1040f0);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "colors=4");
    g_assert_cmphex(ink_rgb(partition, ink_at(partition, 103, 73)), ==, 0x1040f0);
}

/* With two inks an expansion is exact, and dynamic programming gives the optimum of a row. */
static void test_two_inks_reach_the_optimum(void)
{
    const double boundary = 0.3 * (G_SQRT2 - 1), inks[] = {0x33 / 255.0, 0xcc / 255.0};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 30; round++) {
        g_autoptr(MdlPicture) picture = scene_cells(random, 28, 1, 1, 6, 0.3);
        g_autoptr(MdlPartition) partition =
            scene_partition(picture, "mode=potts lambda=0.3 inks=333,ccc");
        double best[2] = {0}, energy = boundary * (partition->count - 1);
        for (int x = 0; x < picture->width; x++) {
            double value = ((uint8_t *)picture->samples)[x] / 255.0;
            double switched = MIN(best[0], best[1]) + boundary;
            for (int ink = 0; ink < 2; ink++)
                best[ink] = MIN(best[ink], switched) + pow(value - inks[ink], 2);
            energy += pow(value - inks[ink_at(partition, x, 0)], 2);
        }
        g_assert_cmpfloat_with_epsilon(energy, MIN(best[0], best[1]), 2e-3);
    }
}

static void test_any_picture(void)
{
    static const int sizes[][2] = {{1, 1}, {7, 1}, {1, 7}, {65, 63}, {130, 20}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes) * G_N_ELEMENTS(modes); i++) {
        const int *size = sizes[i % G_N_ELEMENTS(sizes)];
        g_autoptr(MdlPicture) picture =
            scene_cells(random, size[0], size[1], i % 3 ? 3 : 1, 12, i % 7 ? 0.04 : 1);
        if (i >= G_N_ELEMENTS(sizes) * G_N_ELEMENTS(modes))
            scene_add_coverage(random, picture);
        g_autoptr(MdlPartition) partition = partition_of(picture, modes[i % 4], "colors=5");
        g_assert_cmpint(assert_valid(partition), ==, partition->ink_count);
        g_assert_cmpint(partition->ink_count, <=, 5);
        for (int pixel = 0; picture->coverage && pixel < size[0] * size[1]; pixel++)
            g_assert_cmpint(!partition->labels[pixel], ==, !picture->coverage[pixel]);
    }
}

static void test_nothing_shows(void)
{
    g_autoptr(MdlPicture) picture = three_bands();
    picture->coverage = g_malloc0((size_t)picture->width * picture->height);
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autoptr(MdlPartition) partition = partition_of(picture, modes[i], "colors=4 min-width=3");
        g_assert_cmpuint(partition->count, ==, 0);
    }
}

static void test_grey_and_stacks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(MdlPicture) grey = scene_cells(random, 40, 30, 1, 9, 0);
    g_autoptr(MdlPartition) inked = scene_partition(grey, "inks=808080,f00");
    g_assert_cmphex(ink_rgb(inked, 0), ==, 0x80);
    g_assert_cmphex(ink_rgb(inked, 1), ==, 0x7f); /* the luminance of red */

    g_autoptr(MdlPicture) stack = scene_cells(random, 40, 30, 7, 9, 0.02);
    g_autoptr(MdlPartition) classes = scene_partition(stack, "mode=potts colors=4");
    g_assert_cmpint(assert_valid(classes), ==, 4);
    g_auto(MdlParams) params = scene_params("inks=fff");
    g_autoptr(GError) error = NULL;
    g_assert_false(mdl_inks_check(stack, &params, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT);
}

static void test_least_area(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(MdlPicture) picture = scene_cells(random, 100, 70, 3, 300, 0.03);
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autoptr(MdlPartition) partition = partition_of(picture, modes[i], "colors=9 min-area=60");
        assert_valid(partition);
        g_assert_cmpuint(partition->count, >, 15);
        g_assert_cmpuint(oracle_smallest_area(partition->labels, 7000, partition->count), >=, 60);
    }
}

/* By trying every pixel, those of a frame around the map included if it is `bounded`. */
static uint32_t distance2_at(const uint32_t *labels, int width, int height, int pixel, int bounded)
{
    uint32_t least = (uint32_t)MDL_FARTHEST * MDL_FARTHEST;
    for (int y = -bounded; y < height + bounded; y++) {
        for (int x = -bounded; x < width + bounded; x++) {
            uint32_t dx = ABS(x - pixel % width), dy = ABS(y - pixel / width);
            if (x < 0 || y < 0 || x == width || y == height ||
                labels[y * width + x] != labels[pixel])
                least = MIN(least, dx * dx + dy * dy);
        }
    }
    return least;
}

static void test_distances(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 60; round++) {
        int width = g_rand_int_range(random, 1, 30), height = g_rand_int_range(random, 1, 30);
        g_autoptr(MdlPicture) picture = scene_cells(random, width, height, 1, 1 + round / 4, 0);
        uint32_t labels[30 * 30] = {0};
        for (int i = 0; i < width * height; i++)
            labels[i] = ((uint8_t *)picture->samples)[i] % 3;
        g_autofree uint32_t *distances =
            mdl_label_distances(labels, width, height, round % 2, NULL);
        for (int i = 0; i < width * height; i++)
            g_assert_cmpuint(distances[i], ==, distance2_at(labels, width, height, i, round % 2));
    }
}

static void test_least_width(void)
{
    static const char *const settings[] = {"min-width=7 min-area=70 lambda=0.01",
                                           "min-width=7 min-area=70 lambda=0.01 colors=6"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 8; round++) {
        g_autoptr(MdlPicture) picture = scene_cells(random, 90, 70, 3, 120, 0.02);
        g_autoptr(MdlPartition) partition =
            partition_of(picture, modes[round / 2], settings[round % 2]);
        g_autofree uint32_t *distances = mdl_label_distances(partition->labels, 90, 70, TRUE, NULL);
        g_autofree uint32_t *deepest = g_new0(uint32_t, partition->count + 1);
        for (int i = 0; i < 90 * 70; i++)
            deepest[partition->labels[i]] = MAX(deepest[partition->labels[i]], distances[i]);
        g_assert_cmpuint(partition->count, >, 8);
        for (uint32_t label = 1; label <= partition->count; label++)
            g_assert_cmpfloat(sqrt(deepest[label]), >, 3.5);
        g_assert_cmpuint(oracle_smallest_area(partition->labels, 6300, partition->count), >=, 70);
    }
}

static void test_necks_and_tails_go_but_corners_stay(void)
{
    g_autoptr(MdlPicture) picture = mdl_picture_new(120, 50, 3, MDL_SAMPLE_U8, NULL);
    fill(picture, 0, 0, 120, 50, 0xffffff);
    fill(picture, 15, 15, 20, 20, 0);
    fill(picture, 60, 15, 20, 20, 0);
    fill(picture, 15, 24, 90, 3, 0);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork min-width=9");
    g_assert_cmpuint(partition->count, ==, 3);
    g_assert_cmpint(ink_at(partition, 47, 25), ==, 1);
    g_assert_cmpint(ink_at(partition, 90, 25), ==, 1);
    g_assert_cmpint(ink_at(partition, 15, 15), ==, 0);
}

static void test_any_thread_count(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(MdlPicture) picture = scene_cells(random, 150, 140, 3, 30, 0.05);
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        omp_set_num_threads(1);
        g_autoptr(MdlPartition) one = partition_of(picture, modes[i], "colors=7 min-width=3");
        omp_set_num_threads(3);
        g_autoptr(MdlPartition) three = partition_of(picture, modes[i], "colors=7 min-width=3");
        size_t bytes = sizeof(uint32_t) * 150 * 140;
        g_assert_cmpmem(one->labels, bytes, three->labels, bytes);
        g_assert_cmpmem(one->inks, sizeof(float) * 3 * one->ink_count, three->inks,
                        sizeof(float) * 3 * three->ink_count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inks/no-more-than-the-picture-has", test_no_more_colors_than_the_picture_has);
    g_test_add_func("/inks/given-inks-keep-their-numbers", test_given_inks_keep_their_numbers);
    g_test_add_func("/inks/rare-color", test_rare_color_keeps_its_ink);
    g_test_add_func("/inks/two-inks-reach-the-optimum", test_two_inks_reach_the_optimum);
    g_test_add_func("/inks/any-picture", test_any_picture);
    g_test_add_func("/inks/nothing-shows", test_nothing_shows);
    g_test_add_func("/inks/grey-and-stacks", test_grey_and_stacks);
    g_test_add_func("/inks/least-area", test_least_area);
    g_test_add_func("/inks/distances", test_distances);
    g_test_add_func("/inks/least-width", test_least_width);
    g_test_add_func("/inks/necks-and-tails", test_necks_and_tails_go_but_corners_stay);
    g_test_add_func("/inks/any-thread-count", test_any_thread_count);
    return g_test_run();
}
