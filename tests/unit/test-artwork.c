#include "support/scenes.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 136, PIXELS = WIDTH * HEIGHT, BLOCK = 8 };
enum { PAPER, BLACK, RED, GREY, BLUE, GREEN, INKS };

static const double inks[INKS][3] = {{250, 246, 236}, {20, 20, 28},  {210, 40, 40},
                                     {135, 133, 132}, {30, 80, 190}, {30, 150, 60}};

/* Grey is also the blend of black and paper, blue is rare, and green is only in thin strokes. */
static int drawn_ink(double x, double y)
{
    double radius = hypot(x - 45, y - 45);
    if (radius < 32)
        return radius < 30 ? RED : BLACK;
    if (fabs(x - 125 + 0.3 * (y - 45)) < 25 && fabs(y - 45 - 0.3 * (x - 125)) < 25)
        return x < 125.4 ? GREY : BLACK;
    if (x > 175 && x < 185 && y > 21 && y < 31)
        return BLUE;
    if (x > 10 && x < 190 && y > 91 && y < 92)
        return BLACK;
    return x > 20 && x < 180 && y > 104 && y < 124 && fmod(x + 0.2 * y, 16) < 3 ? GREEN : PAPER;
}

/* Returns the ink that covers the whole pixel, or -1. */
static int render_pixel(int pixel, double *color)
{
    int column = pixel % WIDTH, row = pixel / WIDTH, pure = drawn_ink(column + 0.5, row + 0.5);
    memset(color, 0, 3 * sizeof *color);
    for (int down = 0; down < 4; down++) {
        for (int across = 0; across < 4; across++) {
            int ink = drawn_ink(column + (across + 0.5) / 4, row + (down + 0.5) / 4);
            pure = ink == pure ? pure : -1;
            for (int c = 0; c < 3; c++)
                color[c] += inks[ink][c] / 16;
        }
    }
    return pure;
}

/* The cosine transform, or its inverse, along one axis of each block. */
static void transform(double *plane, int step, gboolean inverse)
{
    for (int first = 0; first < PIXELS; first++) {
        double result[BLOCK] = {0};
        if (first / step % BLOCK)
            continue;
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            int wave = i / BLOCK, place = i % BLOCK;
            double basis = cos((place + 0.5) * wave * G_PI / BLOCK) * (wave ? 0.5 : sqrt(0.125));
            result[inverse ? place : wave] +=
                basis * plane[first + (inverse ? wave : place) * step];
        }
        for (int i = 0; i < BLOCK; i++)
            plane[first + i * step] = result[i];
    }
}

/* What JPEG does to a plane: fine waves are rounded coarsely, and chroma loses the finest. */
static void compress(double *plane, gboolean chroma)
{
    transform(plane, 1, FALSE);
    transform(plane, WIDTH, FALSE);
    for (int i = 0; i < PIXELS; i++) {
        int u = i % BLOCK, v = i / WIDTH % BLOCK;
        double step = 8 + 6 * (u + v);
        plane[i] = chroma && MAX(u, v) > 2 ? 0 : step * round(plane[i] / step);
    }
    transform(plane, WIDTH, TRUE);
    transform(plane, 1, TRUE);
}

static MdlPicture *render(gboolean compressed)
{
    g_autofree double *luma = g_new(double, 3 * (size_t)PIXELS);
    double *blue = luma + PIXELS, *red = blue + PIXELS, color[3];
    for (int i = 0; i < PIXELS; i++) {
        render_pixel(i, color);
        luma[i] = 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2];
        blue[i] = (color[2] - luma[i]) / 1.772;
        red[i] = (color[0] - luma[i]) / 1.402;
    }
    for (size_t c = 0; compressed && c < 3; c++)
        compress(luma + c * PIXELS, c > 0);
    MdlPicture *picture = mdl_picture_new(WIDTH, HEIGHT, 3, MDL_SAMPLE_U8, NULL);
    uint8_t *samples = picture->samples;
    for (int i = 0; i < PIXELS; i++) {
        color[0] = luma[i] + 1.402 * red[i];
        color[1] = luma[i] - 0.344 * blue[i] - 0.714 * red[i];
        color[2] = luma[i] + 1.772 * blue[i];
        for (int c = 0; c < 3; c++)
            *samples++ = (uint8_t)lround(CLAMP(color[c], 0, 255));
    }
    return picture;
}

static gboolean shows(const MdlPartition *partition, int pixel, int ink)
{
    double distance2 = 0;
    for (size_t c = 0; c < 3; c++)
        distance2 += pow(
            255 * partition->colors[(size_t)partition->labels[pixel] * 3 + c] - inks[ink][c], 2);
    return distance2 < 32 * 32;
}

static void assert_restored(const MdlPartition *partition)
{
    int areas[INKS] = {0}, wrong[INKS] = {0};
    double color[3];
    for (int i = 0; i < PIXELS; i++) {
        int ink = render_pixel(i, color);
        if (ink >= 0 && partition->labels[i]) {
            areas[ink]++;
            wrong[ink] += !shows(partition, i, ink);
        }
    }
    g_assert_cmpint(partition->ink_count, ==, INKS);
    for (int ink = 0; ink < INKS; ink++)
        g_assert_cmpint(wrong[ink], <=, areas[ink] / 50);
    /* Paper, ring, disc, two halves, patch, line and eleven strokes; a halo would add dozens. */
    g_assert_cmpuint(partition->count, <=, 20);
}

static void test_restores(void)
{
    for (int compressed = 0; compressed < 2; compressed++) {
        g_autoptr(MdlPicture) picture = render(compressed);
        g_autoptr(MdlPicture) deep = scene_convert(picture, MDL_SAMPLE_FLOAT);
        g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork");
        g_autoptr(MdlPartition) same = scene_partition(deep, "mode=artwork");
        assert_restored(partition);
        g_assert_cmpmem(partition->labels, sizeof(uint32_t) * PIXELS, same->labels,
                        sizeof(uint32_t) * PIXELS);
    }
}

static void test_hidden_colors_leave_no_fringe(void)
{
    g_autoptr(MdlPicture) picture = render(TRUE);
    picture->coverage = g_malloc(PIXELS);
    for (int i = 0; i < PIXELS; i++) {
        picture->coverage[i] = (uint8_t)CLAMP((ABS(i % WIDTH - 50) - 6) * 60, 0, 255);
        if (!picture->coverage[i])
            memcpy((uint8_t *)picture->samples + (size_t)3 * i, (uint8_t[]){255, 0, 255}, 3);
    }
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork");
    g_assert_cmpint(partition->ink_count, ==, INKS);
    g_assert_cmpuint(partition->count, <=, 24);
    for (int y = 20; y < 70; y++)
        g_assert_true(shows(partition, y * WIDTH + 43, RED));
}

/* Single pixels, near colours and more colours than there can be inks. */
static void test_clean_art_is_unchanged(void)
{
    static const int cell_counts[] = {1, 5, 60, 500};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cell_counts); i++) {
        int channels = i % 2 ? 1 : 3;
        g_autoptr(MdlPicture) picture =
            scene_cells(random, 150, 130, channels, cell_counts[i / 2], 0);
        uint8_t *samples = picture->samples;
        samples[(size_t)channels * 1000] ^= 0x80;
        for (size_t x = 20; x < 60; x++)
            samples[channels * (6000 + x)] ^= 1;
        g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork");
        g_autoptr(MdlPicture) result = scene_paint(partition, MDL_SAMPLE_U8);
        size_t bytes = (size_t)150 * 130 * channels;
        g_assert_cmpmem(result->samples, bytes, samples, bytes);
    }
}

/* Edges along the axes are blurred alike from end to end, so their blends look like clean lines. */
static void test_straight_blurred_edges_leave_no_strips(void)
{
    enum { SIDE = 96, EDGE = 40 };
    static const float inks[2][3] = {{0.8f, 0.15f, 0.2f}, {0.2f, 0.6f, 0.9f}};
    g_autoptr(MdlPicture) floats = mdl_picture_new(SIDE, SIDE, 3, MDL_SAMPLE_FLOAT, NULL);
    for (int i = 0; i < 3 * SIDE * SIDE; i++) {
        int x = i / 3 % SIDE;
        float share = CLAMP((float)(x - EDGE) + 0.3f, 0, 1);
        ((float *)floats->samples)[i] = inks[0][i % 3] + share * (inks[1][i % 3] - inks[0][i % 3]);
    }
    g_autoptr(MdlPicture) picture = scene_convert(floats, MDL_SAMPLE_U8);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork");
    g_assert_cmpuint(partition->count, ==, 2);
}

static uint32_t count_regions(const MdlPicture *picture, const char *settings)
{
    g_autoptr(MdlPartition) partition = scene_partition(picture, settings);
    return partition->count;
}

/* Faint dots in grainy paper, beside a patch of their ink. */
static void test_simplify_and_detail_keep_faint_marks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(MdlPicture) picture = mdl_picture_new(128, 128, 1, MDL_SAMPLE_U8, NULL);
    for (int i = 0; i < 128 * 128; i++) {
        int x = i % 128, y = i / 128;
        gboolean inked = y < 30 || (x % 16 / 2 == 3 && y % 16 / 2 == 3);
        ((uint8_t *)picture->samples)[i] =
            (uint8_t)(220 - 30 * inked + g_rand_int_range(random, -4, 5));
    }
    g_assert_cmpuint(count_regions(picture, "mode=artwork"), <, 10);
    g_assert_cmpuint(count_regions(picture, "mode=artwork simplify=0"), ==, 2 + 6 * 8);
    picture->detail = memset(g_malloc((size_t)128 * 128), 255, (size_t)128 * 128);
    g_assert_cmpuint(count_regions(picture, "mode=artwork"), ==, 2 + 6 * 8);
}

static void test_photo_becomes_a_poster(void)
{
    g_autoptr(MdlPicture) picture = mdl_picture_new(WIDTH, HEIGHT, 3, MDL_SAMPLE_FLOAT, NULL);
    float *samples = picture->samples;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < 3; c++)
                *samples++ = (float)(0.5 + 0.4 * sin(x / (50.0 + 9 * c) + c) * cos(y / 45.0 - c));
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=artwork");
    g_assert_cmpint(partition->ink_count, ==, 16);
    g_assert_cmpuint(partition->count, <, 60);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/artwork/restores", test_restores);
    g_test_add_func("/artwork/no-fringe", test_hidden_colors_leave_no_fringe);
    g_test_add_func("/artwork/clean-art-is-unchanged", test_clean_art_is_unchanged);
    g_test_add_func("/artwork/simplify-and-detail", test_simplify_and_detail_keep_faint_marks);
    g_test_add_func("/artwork/straight-blurred-edges", test_straight_blurred_edges_leave_no_strips);
    g_test_add_func("/artwork/photo", test_photo_becomes_a_poster);
    return g_test_run();
}
