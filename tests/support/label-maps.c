#include "label-maps.h"

#include "oracles.h"
#include "outline/path-data.h"

#include <math.h>
#include <string.h>

enum { INKS = 7, SEEDS = 24 };

static const float inks[INKS + 1][3] = {{0, 0, 0},       {1, 1, 1},          {0, 0, 0.2f},
                                        {0.8f, 0.2f, 0}, {0.2f, 0.8f, 0.4f}, {1, 0.8f, 0},
                                        {0, 0.4f, 1},    {0.4f, 0, 0.4f}};

static void mix_pixel(MdlPicture *picture, int x, int y, int samples, InkFunc ink_at,
                      const void *data)
{
    float sum[3] = {0, 0, 0};
    int shown = 0;
    for (int row = 0; row < samples; row++) {
        for (int column = 0; column < samples; column++) {
            int ink = ink_at(x + (column + 0.5) / samples, y + (row + 0.5) / samples, data);
            shown += ink > 0;
            for (int c = 0; c < 3; c++)
                sum[c] += inks[ink][c];
        }
    }
    size_t pixel = (size_t)y * picture->width + x;
    for (int c = 0; c < 3; c++)
        ((uint8_t *)picture->samples)[3 * pixel + c] = lroundf(255 * sum[c] / MAX(shown, 1));
}

LabelMap label_map_draw(int width, int height, int samples, InkFunc ink_at, const void *data)
{
    size_t pixels = (size_t)width * height;
    MdlPicture *picture = mdl_picture_new(width, height, 3, MDL_SAMPLE_U8, NULL);
    g_autofree uint32_t *ink_map = g_new0(uint32_t, pixels);
    g_autofree uint8_t *coverage = g_malloc(pixels);
    for (size_t i = 0; i < pixels; i++) {
        int x = (int)(i % width), y = (int)(i / width);
        ink_map[i] = ink_at(x + 0.5, y + 0.5, data);
        coverage[i] = ink_map[i] ? 255 : 0;
        mix_pixel(picture, x, y, samples, ink_at, data);
    }
    if (memchr(coverage, 0, pixels))
        picture->coverage = g_steal_pointer(&coverage);
    MdlPartition *partition = g_new(MdlPartition, 1);
    *partition = (MdlPartition){width, height, 3, .ink_count = INKS,
                                .inks = g_memdup2(inks + 1, INKS * sizeof *inks)};
    partition->labels = oracle_components(ink_map, width, height, &partition->count);
    partition->colors = g_new0(float, 3 * (partition->count + 1));
    partition->ink_of = g_new0(uint8_t, partition->count + 1);
    for (size_t i = 0; i < pixels; i++) {
        memcpy(partition->colors + 3 * partition->labels[i], inks[ink_map[i]], sizeof *inks);
        partition->ink_of[partition->labels[i]] = MAX(ink_map[i], 1) - 1;
    }
    return (LabelMap){picture, partition, NULL, NULL};
}

typedef struct {
    int kind, first_ink, ink_count;
    double specks, scale, seeds[SEEDS][2];
} Pattern;

static int pattern_ink(double x, double y, const void *data)
{
    const Pattern *pattern = data;
    double hash = 43758.5453 * sin(floor(x) * 12.9898 + floor(y) * 78.233 + pattern->scale);
    int value = 0;
    if (pattern->kind == 0 || hash - floor(hash) < pattern->specks) {
        value = (int)fabs(hash);
    } else if (pattern->kind == 1) {
        double least = INFINITY;
        for (int i = 0; i < SEEDS; i++) {
            double dx = x - pattern->seeds[i][0], dy = y - pattern->seeds[i][1];
            value = dx * dx + dy * dy < least ? i : value;
            least = MIN(least, dx * dx + dy * dy);
        }
    } else {
        double radius = hypot(x - pattern->seeds[0][0], y - pattern->seeds[0][1]);
        value = (int)(100 + pattern->scale * (radius / 4 + sin(x / 5 + 2 * sin(y / 7))));
    }
    return pattern->first_ink + value % pattern->ink_count;
}

LabelMap label_map_random(GRand *random, int side, gboolean transparency)
{
    Pattern pattern = {.kind = g_rand_int_range(random, 0, 4), .first_ink = !transparency};
    pattern.ink_count = g_rand_int_range(random, 2, INKS + 1);
    pattern.specks = g_rand_boolean(random) ? 0.03 : 0;
    pattern.scale = g_rand_double_range(random, 0.3, 2.5);
    int longest = pattern.kind ? side : side / 2, width = g_rand_int_range(random, 1, longest + 1);
    int height = g_rand_int_range(random, 1, longest + 1);
    for (int i = 0; i < SEEDS; i++) {
        pattern.seeds[i][0] = g_rand_double(random) * width;
        pattern.seeds[i][1] = g_rand_double(random) * height;
    }
    LabelMap map =
        label_map_draw(width, height, g_rand_int_range(random, 1, 4), pattern_ink, &pattern);
    /* Mixing each pixel with a neighbour pulls the edges about, and so into each other. */
    uint8_t *samples = map.picture->samples;
    for (int i = g_rand_boolean(random) ? width * height : 1; i < width * height; i++) {
        double share = g_rand_double(random);
        for (int c = 0; c < 3; c++)
            samples[3 * i + c - 3] += (int)(share * (samples[3 * i + c] - samples[3 * i + c - 3]));
    }
    return map;
}

MdlDrawing label_map_trace(LabelMap *map, double tolerance)
{
    static const MdlDocument plain = {0};
    mdl_outlines_free(map->outlines);
    mdl_fills_free(map->fills);
    map->outlines =
        mdl_outlines_new(map->picture, map->partition, tolerance, (MdlProgress){0}, NULL);
    map->fills = mdl_fills_new(map->picture, map->partition, NULL);
    g_assert_true(map->outlines && map->fills);
    return (MdlDrawing){map->picture, map->partition, map->outlines, map->fills, &plain, FALSE};
}

char *label_map_region_data(const LabelMap *map, uint32_t label)
{
    GString *text = g_string_new(NULL);
    MdlPathData path;
    MdlPen pen = mdl_path_data_pen(&path, text);
    mdl_outlines_draw_region(map->outlines, label, &pen);
    return g_string_free(text, FALSE);
}

void label_map_clear(LabelMap *map)
{
    mdl_outlines_free(map->outlines);
    mdl_fills_free(map->fills);
    mdl_partition_free(map->partition);
    mdl_picture_free(map->picture);
}
