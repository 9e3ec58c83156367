#include "support/noisy-scene.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>
#include <omp.h>
#include <string.h>

enum { WIDTH = 128, HEIGHT = 96, PIXELS = WIDTH * HEIGHT, CELLS = 6 };

static NoisyScene scene_of(int channels, double own, double shared)
{
    return noisy_scene_new((NoisySpec){WIDTH, HEIGHT, channels, CELLS, 50, 0, own, shared, 1});
}

static MdlPartition *denoise(const MdlPicture *picture)
{
    return scene_partition(picture, "mode=denoise");
}

static void assert_noise(const MdlPartition *partition, double levels)
{
    g_assert_cmpfloat_with_epsilon(partition->noise * 255 / levels, 1, 0.07);
}

static double share_alike(const MdlPartition *a, const MdlPartition *b)
{
    double alike = 0;
    for (size_t i = 0; i < PIXELS; i++)
        alike += a->labels[i] == b->labels[i];
    return alike / PIXELS;
}

static void test_recovers_scenes(void)
{
    static const struct {
        int channels;
        double own, shared, least_psnr;
    } cases[] = {{3, 2, 0, 58},  {3, 20, 0, 43},  {1, 3, 0, 52},
                 {3, 4, 25, 48}, {16, 20, 0, 48}, {MDL_MAX_CHANNELS, 10, 20, 48}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(NoisyScene) scene = scene_of(cases[i].channels, cases[i].own, cases[i].shared);
        g_autoptr(MdlPartition) partition = denoise(scene.picture);
        g_assert_cmpuint(partition->count, ==, CELLS);
        g_assert_cmpfloat(noisy_scene_psnr(scene.truth, partition), >, cases[i].least_psnr);
        assert_noise(partition, hypot(cases[i].own, cases[i].shared));
    }
}

static void test_fifth_channel(void)
{
    for (int channels = 5; channels <= MDL_MAX_CHANNELS; channels += 21) {
        g_auto(NoisyScene) scene =
            noisy_scene_new((NoisySpec){WIDTH, HEIGHT, channels, 1, .own = 10});
        for (int i = 0; i < PIXELS; i++)
            ((float *)scene.picture->samples)[i * channels + 4] += i % WIDTH > 50 ? 20 / 255.0f : 0;
        g_autoptr(MdlPartition) partition = denoise(scene.picture);
        g_assert_cmpuint(partition->count, ==, 2);
        int wrong = 0;
        for (int i = 0; i < PIXELS; i++)
            wrong += (partition->labels[i] == 2) != (i % WIDTH > 50);
        g_assert_cmpint(wrong, <, HEIGHT / 2);
    }
}

static void test_clean_input_stays(void)
{
    g_auto(NoisyScene) scene = scene_of(3, 0, 0);
    float *samples = scene.picture->samples;
    for (int y = 10; y < 60; y++)
        samples[3 * (y * WIDTH + 20)] += 8 / 255.0f;
    samples[3 * (70 * WIDTH + 70) + 1] = 0;
    for (MdlSampleType type = MDL_SAMPLE_U8; type <= MDL_SAMPLE_FLOAT; type++) {
        g_autoptr(MdlPicture) picture = scene_convert(scene.picture, type);
        g_autoptr(MdlPartition) partition = denoise(picture);
        g_assert_cmpfloat(noisy_scene_psnr(picture, partition), >, 120);
        g_assert_cmpfloat(partition->noise, <, 1e-4);
    }
}

static void test_grey_as_rgb(void)
{
    g_auto(NoisyScene) grey = scene_of(1, 0, 5), rgb = scene_of(3, 0, 0);
    for (int i = 0; i < 3 * PIXELS; i++)
        ((float *)rgb.picture->samples)[i] = ((float *)grey.picture->samples)[i / 3];
    g_autoptr(MdlPartition) expected = denoise(grey.picture);
    for (MdlSampleType type = MDL_SAMPLE_U8; type <= MDL_SAMPLE_FLOAT; type++) {
        g_autoptr(MdlPicture) picture = scene_convert(rgb.picture, type);
        g_autoptr(MdlPartition) partition = denoise(picture);
        g_assert_cmpfloat(share_alike(expected, partition), >, 0.995);
        assert_noise(partition, 5);
    }
}

static void test_any_range(void)
{
    static const struct {
        MdlSampleType type;
        float scale, offset;
    } cases[] = {{MDL_SAMPLE_FLOAT, 1e9f, -3e8f},
                 {MDL_SAMPLE_FLOAT, 1e-9f, 0},
                 {MDL_SAMPLE_FLOAT, 1, 5000},
                 {MDL_SAMPLE_U16, 100 / 65535.0f, 0.01f}};
    g_auto(NoisyScene) plain = scene_of(3, 8, 0);
    g_autoptr(MdlPartition) expected = denoise(plain.picture);
    for (size_t k = 0; k < G_N_ELEMENTS(cases); k++) {
        g_autoptr(MdlPicture) scaled = scene_convert(plain.picture, MDL_SAMPLE_FLOAT);
        float *samples = scaled->samples;
        for (int i = 0; i < 3 * PIXELS; i++)
            samples[i] = samples[i] * cases[k].scale + cases[k].offset;
        g_autoptr(MdlPicture) picture = scene_convert(scaled, cases[k].type);
        g_autoptr(MdlPartition) partition = denoise(picture);
        g_assert_cmpfloat(share_alike(expected, partition), >, 0.995);
        assert_noise(partition, 8 * cases[k].scale);
        g_assert_cmpfloat_with_epsilon((partition->colors[3] - cases[k].offset) / cases[k].scale,
                                       expected->colors[3], 0.002);
    }
}

static void test_clipped_noise(void)
{
    g_auto(NoisyScene) scene =
        noisy_scene_new((NoisySpec){WIDTH, HEIGHT, 3, CELLS, 127, 0, 3, 25, 4});
    g_autoptr(MdlPicture) clipped = scene_convert(scene.picture, MDL_SAMPLE_U8);
    g_autoptr(MdlPartition) partition = denoise(clipped);
    g_assert_cmpuint(partition->count, ==, CELLS);
}

static void test_padding_hides_no_noise(void)
{
    g_auto(NoisyScene) scene = scene_of(3, 10, 0);
    for (int i = 0; i < 2 * PIXELS; i++)
        ((float *)scene.picture->samples)[i] = 0.9f;
    g_autoptr(MdlPartition) partition = denoise(scene.picture);
    assert_noise(partition, 10);
}

static void test_grain(void)
{
    g_auto(NoisyScene) scene = scene_of(3, 0, 0);
    g_auto(NoisyScene) noise = noisy_scene_new((NoisySpec){WIDTH + 1, HEIGHT + 1, 3, 1, .own = 12});
    for (int i = 0; i < 3 * PIXELS; i++) {
        const float *at = (float *)noise.picture->samples + i + i / (3 * WIDTH) * 3;
        ((float *)scene.picture->samples)[i] +=
            (at[0] + at[3] + at[3 * WIDTH + 3] + at[3 * WIDTH + 6]) / 4 - 128 / 255.0f;
    }
    g_autoptr(MdlPartition) partition = denoise(scene.picture);
    g_assert_cmpuint(partition->count, <=, 2 * CELLS);
}

static void test_small_regions_are_not_noise(void)
{
    g_auto(NoisyScene) scene = noisy_scene_new((NoisySpec){WIDTH, HEIGHT, 3, 200, 60, .own = 4});
    g_autoptr(MdlPartition) partition = denoise(scene.picture);
    assert_noise(partition, 4);
    g_assert_cmpfloat(noisy_scene_psnr(scene.truth, partition), >, 48);
}

static void test_hidden_and_broken_pixels(void)
{
    g_auto(NoisyScene) scene = scene_of(3, 10, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    float *samples = scene.picture->samples;
    scene_add_coverage(random, scene.picture);
    g_autoptr(MdlPartition) expected = denoise(scene.picture);
    assert_noise(expected, 10);
    for (int i = 0; i < 3 * PIXELS; i++)
        samples[i] = scene.picture->coverage[i / 3] ? samples[i] : (float)(i % 7) * 100;
    g_autoptr(MdlPartition) loud = denoise(scene.picture);
    g_assert_cmpfloat(share_alike(expected, loud), ==, 1);
    g_assert_cmpfloat(loud->bits, ==, expected->bits);
    for (int i = 0; i < 3 * PIXELS; i += 331)
        samples[i] = i % 2 ? NAN : INFINITY;
    g_autoptr(MdlPartition) broken = denoise(scene.picture);
    g_assert_cmpuint(broken->count, ==, expected->count);
    g_assert_true(isfinite(broken->bits));
}

static void test_tiny_and_thin(void)
{
    static const int sizes[][2] = {{1, 1}, {7, 1},    {1, 7},    {2, 2},   {3, 40},
                                   {9, 9}, {3000, 1}, {1, 3000}, {2, 1500}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        int width = sizes[i / 2][0], height = sizes[i / 2][1];
        g_auto(NoisyScene) scene = noisy_scene_new((NoisySpec){width, height, 3, 3, 50, .own = 5});
        const char *settings = i % 2 ? "mode=denoise shading=smooth" : "mode=denoise";
        g_autoptr(MdlPartition) partition = scene_partition(scene.picture, settings);
        g_assert_cmpfloat(noisy_scene_psnr(scene.truth, partition), >,
                          width * height > 1000 ? 50 : 28);
        g_assert_cmpfloat(partition->bits, >, 0);
        scene.picture->coverage = g_malloc0((size_t)width * height);
        g_autoptr(MdlPartition) empty = scene_partition(scene.picture, settings);
        g_assert_cmpuint(empty->count, ==, 0);
        g_assert_cmpfloat(empty->bits, ==, 0);
    }
}

static void test_given_noise(void)
{
    g_auto(NoisyScene) scene = scene_of(3, 10, 0);
    g_autoptr(MdlPartition) right = scene_partition(scene.picture, "mode=denoise noise=0.04");
    g_autoptr(MdlPartition) low = scene_partition(scene.picture, "mode=denoise noise=0.005");
    g_autoptr(MdlPartition) huge = scene_partition(scene.truth, "mode=denoise noise=1000000");
    g_assert_cmpfloat_with_epsilon(right->noise, 0.04, 1e-6);
    g_assert_cmpuint(right->count, ==, CELLS);
    g_assert_cmpuint(low->count, >, 100 * CELLS);
    g_assert_cmpuint(huge->count, ==, 1);
}

static void test_bits(void)
{
    g_auto(NoisyScene) scene = scene_of(1, 6, 0);
    g_autoptr(MdlPicture) picture = scene_convert(scene.picture, MDL_SAMPLE_U8);
    g_autoptr(MdlField) field = scene_field(picture);
    g_autoptr(MdlPartition) partition = denoise(picture);
    double variance = pow(partition->noise, 2) + 1 / (12.0 * 255 * 255),
           per_bit = 2 * G_LN2 * variance;
    double expected = oracle_energy(field, partition->labels, NULL, 3 * per_bit) / per_bit +
                      PIXELS * log2(255 * sqrt(2 * G_PI * variance)) +
                      partition->count * (log2(PIXELS) + 4);
    g_assert_cmpfloat_with_epsilon(partition->bits, expected, 2);
    g_autoptr(MdlPartition) finer = scene_partition(picture, "mode=denoise simplify=20");
    g_autoptr(MdlPartition) coarser = scene_partition(picture, "mode=denoise simplify=100");
    g_assert_cmpfloat(finer->bits, >, partition->bits);
    g_assert_cmpfloat(coarser->bits, >, partition->bits);
}

static void test_any_thread_count(void)
{
    g_auto(NoisyScene) scene = noisy_scene_new((NoisySpec){300, 80, 3, 20, 50, 0.5, 8, 4, 3});
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    g_autoptr(MdlPartition) one = scene_partition(scene.picture, "mode=denoise shading=smooth");
    omp_set_num_threads(3);
    g_autoptr(MdlPartition) three = scene_partition(scene.picture, "mode=denoise shading=smooth");
    omp_set_num_threads(threads);
    g_assert_cmpmem(one->labels, sizeof(uint32_t) * 300 * 80, three->labels,
                    sizeof(uint32_t) * 300 * 80);
    g_assert_cmpfloat(one->bits, ==, three->bits);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/denoise/recovers-scenes", test_recovers_scenes);
    g_test_add_func("/denoise/fifth-channel", test_fifth_channel);
    g_test_add_func("/denoise/clean-input-stays", test_clean_input_stays);
    g_test_add_func("/denoise/grey-as-rgb", test_grey_as_rgb);
    g_test_add_func("/denoise/any-range", test_any_range);
    g_test_add_func("/denoise/clipped-noise", test_clipped_noise);
    g_test_add_func("/denoise/padding-hides-no-noise", test_padding_hides_no_noise);
    g_test_add_func("/denoise/grain", test_grain);
    g_test_add_func("/denoise/small-regions-are-not-noise", test_small_regions_are_not_noise);
    g_test_add_func("/denoise/hidden-and-broken-pixels", test_hidden_and_broken_pixels);
    g_test_add_func("/denoise/tiny-and-thin", test_tiny_and_thin);
    g_test_add_func("/denoise/given-noise", test_given_noise);
    g_test_add_func("/denoise/bits", test_bits);
    g_test_add_func("/denoise/any-thread-count", test_any_thread_count);
    return g_test_run();
}
