#include "engine/color.h"
#include "engine/poster.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>

/* Three inks at any resolution: a blurred disc and a small spot on a ground, with grain. */
static MdlPicture *blurred_disc(int size)
{
    static const double ground[] = {0.1, 0.2, 0.6}, disc[] = {1, 0.9, 0.3},
                        spot[] = {0.8, 0.1, 0.1};
    g_autoptr(GRand) random = g_rand_new_with_seed(size);
    MdlPicture *picture = mdl_picture_new(size, size, 3, MDL_SAMPLE_FLOAT, NULL);
    float *samples = picture->samples;
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            double x = (column + 0.5) / size, y = (row + 0.5) / size;
            double inside = 0.5 + 0.5 * erf((0.3 - hypot(x - 0.5, y - 0.5)) / 0.004);
            gboolean in_spot = hypot(x - 0.1, y - 0.1) < 0.012;
            for (int c = 0; c < 3; c++)
                *samples++ =
                    (float)((in_spot ? spot[c] : ground[c] + inside * (disc[c] - ground[c])) +
                            g_rand_double_range(random, -0.03, 0.03));
        }
    }
    return picture;
}

/* The largest size is found on a shrunk copy. */
static void test_one_edge_at_any_size(void)
{
    static const int sizes[] = {256, 512, 1301};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(MdlPicture) picture = blurred_disc(sizes[i]);
        g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=poster");
        g_assert_cmpuint(partition->count, ==, 3);
        size_t pixels = (size_t)sizes[i] * sizes[i], disc = 0;
        for (size_t pixel = 0; pixel < pixels; pixel++)
            disc += partition->labels[pixel] == 3;
        g_assert_cmpfloat_with_epsilon((double)disc / (double)pixels, G_PI * 0.3 * 0.3, 0.005);
    }
}

/* The edges cut through the shrunk copy's blocks, and cross many of the cuts' patches. */
static void test_sharp_edges_stay_exact(void)
{
    enum { SIDE = 1930, EDGE = 1001 };
    g_autoptr(MdlPicture) picture = mdl_picture_new(SIDE, SIDE, 1, MDL_SAMPLE_U8, NULL);
    uint8_t *samples = picture->samples;
    for (int i = 0; i < SIDE * SIDE; i++)
        samples[i] = (i % SIDE < EDGE ? 20 : 140) + (i / SIDE < EDGE ? 0 : 70);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=poster");
    g_autoptr(MdlPicture) result = scene_paint(partition, MDL_SAMPLE_U8);
    g_assert_cmpmem(result->samples, SIDE * SIDE, samples, SIDE * SIDE);
}

static void test_no_specks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MdlPicture) picture = scene_cells(random, 400, 300, 3, 20, 0.05);
    for (int speck = 0; speck < 500; speck++)
        ((uint8_t *)picture->samples)[g_rand_int_range(random, 0, 400 * 300 * 3)] ^= 0x80;
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=poster");
    g_assert_cmpuint(partition->count, <=, 20);
    g_assert_cmpuint(partition->count, >=, 17);
}

static void test_simplify_gives_fewer_regions(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(MdlPicture) picture = scene_cells(random, 160, 120, 3, 600, 0.1);
    uint32_t before = G_MAXUINT32;
    for (int simplify = 0; simplify <= 100; simplify += 25) {
        g_autofree char *settings = g_strdup_printf("simplify=%d", simplify);
        g_autoptr(MdlPartition) partition = scene_partition(picture, settings);
        g_assert_cmpuint(partition->count, <, before);
        before = partition->count;
    }
}

static void test_srgb_curve(void)
{
    for (int level = 0; level <= 1000; level++) {
        float value = (float)level / 500, linear[3];
        mdl_color_to_linear(&(MdlColorSpace){0}, 1, &value, 1, linear);
        double exact = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        g_assert_cmpfloat_with_epsilon(linear[1], exact, 1e-5 * exact + 1e-9);
    }
}

static void test_greys_have_no_chroma(void)
{
    for (int level = 0; level <= 100; level++) {
        float light = (float)level / 100, linear[] = {light, light, light}, color[3];
        mdl_color_to_perceptual(linear, 1, 3, color);
        g_assert_cmpfloat_with_epsilon(color[0], (cbrt(light + 0.008) - 0.2) / (cbrt(1.008) - 0.2),
                                       1e-4);
        g_assert_cmpfloat(hypotf(color[1], color[2]), <, 1e-5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/poster/one-edge-at-any-size", test_one_edge_at_any_size);
    g_test_add_func("/poster/sharp-edges-stay-exact", test_sharp_edges_stay_exact);
    g_test_add_func("/poster/no-specks", test_no_specks);
    g_test_add_func("/poster/simplify-gives-fewer-regions", test_simplify_gives_fewer_regions);
    g_test_add_func("/color/srgb-curve", test_srgb_curve);
    g_test_add_func("/color/greys-have-no-chroma", test_greys_have_no_chroma);
    return g_test_run();
}
