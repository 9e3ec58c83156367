#include "base/ramp.h"
#include "shading/ramp-merge.h"
#include "support/noisy-scene.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>

static MdlPicture *grey_picture(int width, int height, double (*value)(double x, double y))
{
    MdlPicture *picture = mdl_picture_new(width, height, 1, MDL_SAMPLE_FLOAT, NULL);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            ((float *)picture->samples)[y * width + x] =
                (float)value((double)x / width, (double)y / height);
    return picture;
}

static void test_recovers_ramps(void)
{
    static const char *const settings[] = {
        "mode=denoise shading=smooth", "mode=denoise shading=smooth quality=fast",
        "mode=denoise shading=smooth quality=best", "mode=potts lambda=0.01 shading=smooth"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_auto(NoisyScene) scene =
            noisy_scene_new((NoisySpec){128, 96, i == 2 ? 7 : 3, 6, 60, 0.7, .own = 6, .seed = i});
        g_autoptr(MdlPartition) partition = scene_partition(scene.picture, settings[i]);
        g_assert_cmpuint(partition->count, ==, 6);
        g_assert_cmpfloat(noisy_scene_psnr(scene.truth, partition), >, 48);
    }
}

static double steep_plane(double x, double y)
{
    return 0.6 * x + 0.4 * y;
}

static void test_clean_gradient_is_one_region(void)
{
    g_autoptr(MdlPicture) picture = grey_picture(130, 70, steep_plane);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=denoise shading=smooth");
    g_assert_cmpuint(partition->count, ==, 1);
    g_assert_cmpfloat(noisy_scene_psnr(picture, partition), >, 90);
}

static void test_flat_regions_take_no_ramp(void)
{
    g_auto(NoisyScene) scene = noisy_scene_new((NoisySpec){128, 96, 3, 6, 60, .own = 10});
    g_autoptr(MdlPartition) partition =
        scene_partition(scene.picture, "mode=denoise shading=smooth");
    for (size_t i = 0; i < (partition->count + 1) * mdl_ramp_length(3); i++)
        g_assert_true(i % mdl_ramp_length(3) < MDL_RAMP_SLOPES || partition->ramps[i] == 0);
}

static double sky_over_ground(double x, double y)
{
    return y < 0.7 + 0.1 * x ? 0.4 + 0.6 * y + 0.05 * x : 0.15;
}

static void test_poster_sky_has_no_bands(void)
{
    /* The second size is partitioned on a shrunk copy. */
    static const int widths[] = {200, 1400};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(MdlPicture) picture = grey_picture(widths[i], widths[i] * 7 / 8, sky_over_ground);
        g_autoptr(MdlPartition) smooth = scene_partition(picture, "shading=smooth quality=fast");
        g_assert_cmpuint(smooth->count, ==, 2);
        g_assert_cmpfloat(noisy_scene_psnr(picture, smooth), >, 50);
    }
}

static void test_poster_keeps_faint_steps(void)
{
    int kept = 0;
    for (int levels = 2; levels <= 12; levels++) {
        g_auto(NoisyScene) scene = noisy_scene_new((NoisySpec){96, 64, 1, 1, .seed = 0});
        for (int i = 0; i < 96 * 64; i++)
            ((float *)scene.picture->samples)[i] += i % 96 < 48 ? (float)levels / 255 : 0;
        g_autoptr(MdlPartition) flat = scene_partition(scene.picture, "shading=flat");
        g_autoptr(MdlPartition) smooth = scene_partition(scene.picture, "shading=smooth");
        g_assert_cmpuint(smooth->count, ==, flat->count);
        kept += flat->count == 2;
    }
    g_assert_true(kept > 0 && kept < 11);
}

static double steep_corner(double x, double y)
{
    return CLAMP(4 * (x + y) - 6, 0, 0.5);
}

static void test_ramps_stay_in_range(void)
{
    g_autoptr(MdlPicture) picture = grey_picture(64, 64, steep_corner);
    g_autoptr(MdlPartition) partition =
        scene_partition(picture, "mode=potts lambda=2 shading=smooth");
    g_autoptr(MdlPicture) painted = scene_paint(partition, MDL_SAMPLE_FLOAT);
    const float *samples = painted->samples;
    g_assert_cmpfloat(samples[0], <, samples[65]);
    for (int i = 0; i < 64 * 64; i++)
        g_assert_true(samples[i] > -0.0251 && samples[i] < 0.5251);
}

static double energy_with_ramps(const MdlField *field, const MdlRegions *regions,
                                MdlRampCosts costs)
{
    double energy = oracle_energy(field, regions->labels, NULL, costs.merging.lambda) -
                    oracle_energy(field, regions->labels, NULL, 0);
    for (size_t i = 0; i < field->pixels; i++) {
        size_t label = regions->labels[i], x = i % field->width, y = i / field->width;
        for (int c = 0; c < 3; c++) {
            double value = regions->colors[label * 4 + c] +
                           mdl_ramp_offset(regions->ramps + label * mdl_ramp_length(3), c, x, y);
            energy += field->weight[i] / 255.0 *
                      pow(field->samples[c * field->pixels + i] / 65535.0 - value, 2);
        }
    }
    for (size_t label = 1; label <= regions->count; label++) {
        const float *slope = regions->ramps + label * mdl_ramp_length(3) + MDL_RAMP_SLOPES;
        energy +=
            costs.merging.region_cost + (slope[0] != 0 || slope[1] != 0 ? costs.ramp_cost : 0);
    }
    return energy;
}

static void test_merging_lowers_the_energy(void)
{
    enum { WIDTH = 270, HEIGHT = 70, BLOCK = 5 };
    for (guint32 seed = 0; seed < 4; seed++) {
        g_auto(NoisyScene) scene =
            noisy_scene_new((NoisySpec){WIDTH, HEIGHT, 3, 9, 40, 1, .own = 5, .seed = seed});
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        scene_add_coverage(random, scene.picture);
        g_autoptr(MdlField) field = scene_field(scene.picture);
        g_auto(MdlRegions) regions = {.labels = g_new(uint32_t, field->pixels)};
        for (uint32_t i = 0; i < field->pixels; i++)
            regions.labels[i] =
                field->weight[i] ? 1 + i % WIDTH / BLOCK + i / WIDTH / BLOCK * WIDTH : 0;
        MdlRampCosts costs = {{1e-9f, 0}, 0.02f, seed % 2};
        g_assert_true(mdl_ramps_merge(field, &regions, costs, NULL));
        for (int round = 1; round <= 3; round++) {
            costs.merging = (MdlMerging){0.001f * (float)(round * round * round), 0.002f};
            double before = energy_with_ramps(field, &regions, costs);
            g_assert_true(mdl_ramps_merge(field, &regions, costs, NULL));
            g_assert_cmpfloat(energy_with_ramps(field, &regions, costs), <=,
                              before * (round == 1 ? 0.99 : 1.00001));
        }
        uint32_t count;
        g_autofree uint32_t *expected = oracle_components(regions.labels, WIDTH, HEIGHT, &count);
        g_assert_cmpuint(regions.count, ==, count);
        g_assert_cmpmem(regions.labels, field->pixels * sizeof count, expected,
                        field->pixels * sizeof count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shading/recovers-ramps", test_recovers_ramps);
    g_test_add_func("/shading/clean-gradient-is-one-region", test_clean_gradient_is_one_region);
    g_test_add_func("/shading/flat-regions-take-no-ramp", test_flat_regions_take_no_ramp);
    g_test_add_func("/shading/poster-sky-has-no-bands", test_poster_sky_has_no_bands);
    g_test_add_func("/shading/poster-keeps-faint-steps", test_poster_keeps_faint_steps);
    g_test_add_func("/shading/ramps-stay-in-range", test_ramps_stay_in_range);
    g_test_add_func("/shading/merging-lowers-the-energy", test_merging_lowers_the_energy);
    return g_test_run();
}
