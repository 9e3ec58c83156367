#include "base/error.h"
#include "outline/antialias.h"
#include "outline/path-data.h"
#include "support/drawing.h"
#include "support/label-maps.h"
#include "support/scenes.h"

#include <math.h>
#include <omp.h>

static const double tolerances[] = {0.05, 0.4, 0.4, 1, 3, 20};

/* `-m thorough` tries many more maps. */
static int trials(int usual)
{
    return g_test_thorough() ? 100 * usual : usual;
}

static Shape *region_shape(const LabelMap *map, uint32_t label)
{
    g_autofree char *data = label_map_region_data(map, label);
    return shape_parse(data);
}

static char *boundary_data(const LabelMap *map)
{
    GString *text = g_string_new(NULL);
    MdlPathData path;
    MdlPen pen = mdl_path_data_pen(&path, text);
    mdl_outlines_draw_boundaries(map->outlines, TRUE, &pen);
    return g_string_free(text, FALSE);
}

static LabelMap traced_map(int seed, int side, double tolerance)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    LabelMap map = label_map_random(random, side, seed % 5 == 0);
    label_map_trace(&map, tolerance);
    return map;
}

static void test_oracle_sees_faults(void)
{
    const char *faulty[] = {"M0 0l2 2h-2l2-2z", "M0 0h2M1 0v1", "M0 0h2M0 0h2", "M0 0c9 5-7 5 2 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autoptr(Shape) shape = shape_parse(faulty[i]);
        g_assert_cmpint(shape_crossings(shape), >, 0);
    }
}

static void test_nothing_crosses(void)
{
    for (int seed = 0; seed < trials(180); seed++) {
        g_auto(LabelMap) map = traced_map(seed, 40, tolerances[seed % G_N_ELEMENTS(tolerances)]);
        g_autofree char *data = boundary_data(&map);
        g_autoptr(Shape) shape = shape_parse(data);
        if (shape_crossings(shape))
            g_test_fail_printf("Outlines cross with seed %d", seed);
    }
}

/* Counts the regions around each of `per_pixel` squared points a pixel, and notes the last. */
static uint32_t *find_owners(const LabelMap *map, int per_pixel, double offset, int seed)
{
    int columns = map->partition->width * per_pixel, rows = map->partition->height * per_pixel;
    uint32_t *owners = g_new0(uint32_t, columns * rows);
    g_autofree int *counts = g_new0(int, columns *rows);
    for (uint32_t label = 0; label <= map->partition->count; label++) {
        g_autoptr(Shape) shape = region_shape(map, label);
        double top = INFINITY, bottom = 0;
        for (guint i = 0; i < shape->strokes->len; i++) {
            top = MIN(top, g_array_index(shape->strokes, Stroke, i).y0);
            bottom = MAX(bottom, g_array_index(shape->strokes, Stroke, i).y0);
        }
        g_assert_true(label == MDL_OUTSIDE || top < bottom);
        for (int i = 0; i < columns * rows; i++) {
            int row = i / columns;
            double x = (i % columns + offset) / per_pixel,
                   y = (row + offset * offset + 0.25) / per_pixel;
            int winding = y < top || y > bottom ? 0 : shape_winding(shape, x, y);
            counts[i] += winding * winding;
            owners[i] = winding > 0 ? label : owners[i];
        }
    }
    for (int i = 0; i < columns * rows; i++)
        if (counts[i] != 1)
            g_test_fail_printf("%d regions cover a point with seed %d", counts[i], seed);
    return owners;
}

static void test_regions_tile(void)
{
    for (int seed = 0; seed < trials(90); seed++) {
        g_auto(LabelMap) map = traced_map(seed, 28, tolerances[seed % G_N_ELEMENTS(tolerances)]);
        g_free(find_owners(&map, 2, 0.3713, seed));
    }
}

static void test_pixel_edges(void)
{
    for (int seed = 0; seed < trials(100); seed++) {
        g_auto(LabelMap) map = traced_map(seed, 30, 0);
        size_t size = sizeof(uint32_t) * map.partition->width * map.partition->height;
        g_autofree uint32_t *owners = find_owners(&map, 1, 0.5, seed);
        g_assert_cmpmem(owners, size, map.partition->labels, size);
        g_autofree char *data = boundary_data(&map);
        g_assert_null(strpbrk(data, ".lc"));
    }
}

/* A pixel may end up in another region only if a boundary passes near it. */
static void test_tolerance_holds(void)
{
    for (int seed = 0; seed < trials(30); seed++) {
        double tolerance = tolerances[seed % 5];
        g_auto(LabelMap) map = traced_map(seed, 40, tolerance);
        g_autofree uint32_t *owners = find_owners(&map, 1, 0.50037, seed); /* on no outline */
        int width = map.partition->width;
        for (int i = 0; i < width * map.partition->height; i++) {
            if (owners[i] == map.partition->labels[i])
                continue;
            g_autoptr(Shape) shape = region_shape(&map, owners[i]);
            int row = i / width;
            g_assert_cmpfloat(shape_distance(shape, i % width + 0.5, row + 0.5), <, tolerance + 1);
        }
    }
}

static void test_any_thread_count(void)
{
    int threads = omp_get_max_threads();
    for (int seed = 0; seed < 6; seed++) {
        char *data[2];
        for (int i = 0; i < 2; i++) {
            omp_set_num_threads(i ? 5 : 1);
            g_auto(LabelMap) map = traced_map(seed, 200, tolerances[seed]);
            data[i] = boundary_data(&map);
        }
        g_assert_true(g_str_equal(data[0], data[1]));
        g_free(data[0]);
        g_free(data[1]);
    }
    omp_set_num_threads(threads);
}

typedef struct {
    double x, y, radius, angle;
    int sides; /* 0 for a disc */
} Figure;

/* Positive outside the figure. */
static double beyond_figure(const Figure *figure, double x, double y)
{
    double reach = figure->sides ? -INFINITY : hypot(x - figure->x, y - figure->y);
    for (int i = 0; i < figure->sides; i++) {
        double angle = figure->angle + 2 * G_PI * i / figure->sides;
        reach = MAX(reach, (x - figure->x) * cos(angle) + (y - figure->y) * sin(angle));
    }
    return reach - figure->radius;
}

static int figure_ink(double x, double y, const void *data)
{
    return beyond_figure(data, x, y) < 0 ? 3 : 1;
}

static void test_figures(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 25; trial++) {
        Figure figure = {.sides = trial % 5 ? 2 + trial % 5 : 0};
        figure.x = 30 + g_rand_double(random);
        figure.y = 30 + g_rand_double(random);
        figure.radius = g_rand_double_range(random, 10, 14);
        figure.angle = g_rand_double_range(random, 0, G_PI);
        g_auto(LabelMap) map = label_map_draw(60, 60, 5, figure_ink, &figure);
        label_map_trace(&map, 0.4);
        g_autoptr(Shape) shape = region_shape(&map, 2);
        g_assert_cmpint(shape->lines, ==, figure.sides);
        g_assert_cmpint(shape->curves, <=, figure.sides ? 0 : 5);
        for (guint i = 0; i < shape->strokes->len; i++) {
            Stroke stroke = g_array_index(shape->strokes, Stroke, i);
            g_assert_cmpfloat(fabs(beyond_figure(&figure, stroke.x0, stroke.y0)), <, 0.3);
        }
    }
}

static int slope_ink(double x, double y, const void *data)
{
    return y < 3.3 + x * *(const double *)data ? 1 : 2;
}

static void test_staircase_is_one_line(void)
{
    for (int step = 0; step < 20; step++) {
        double slope = 0.03 + 0.047 * step;
        g_auto(LabelMap) map = label_map_draw(70, 80, 1, slope_ink, &slope);
        label_map_trace(&map, 0.4);
        g_autoptr(Shape) shape = region_shape(&map, 1);
        g_assert_cmpint(shape->lines, ==, 4);
        g_assert_cmpint(shape->curves, ==, 0);
    }
}

static void antialias(LabelMap *map)
{
    g_auto(MdlParams) params = mdl_params_default();
    g_assert_true(mdl_antialias(map->picture, &params, map->partition, NULL));
    label_map_trace(map, params.tolerance);
}

static void test_blends_are_areas(void)
{
    for (int seed = 0; seed < trials(16); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(LabelMap) map = label_map_random(random, 24, FALSE);
        antialias(&map);
        const MdlPartition *partition = map.partition;
        int width = partition->width, pixels = width * partition->height;
        for (uint32_t label = 1; label <= partition->count; label++) {
            g_autoptr(Shape) shape = region_shape(&map, label);
            size_t next = 0;
            for (int i = 0; i < pixels; i++) {
                double own = partition->labels[i] == label, share = own;
                for (; next < partition->blend_count && (int)partition->blends[next].pixel == i;
                     next++)
                    share += partition->blends[next].share *
                             ((partition->blends[next].label == label) - own);
                g_assert_cmpfloat_with_epsilon(
                    share, shape_area_in_pixel(shape, i % width, i / width), 0.03);
            }
            g_assert_cmpuint(next, ==, partition->blend_count);
        }
    }
}

static void test_transparency_is_never_blended(void)
{
    size_t seen = 0;
    for (int seed = 0; seed < 20; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(LabelMap) map = label_map_random(random, 40, TRUE);
        antialias(&map);
        for (size_t i = 0; i < map.partition->blend_count; i++, seen++) {
            MdlBlend blend = map.partition->blends[i];
            g_assert_cmpuint(blend.label, !=, MDL_OUTSIDE);
            g_assert_cmpuint(map.partition->labels[blend.pixel], !=, MDL_OUTSIDE);
            g_assert_cmpfloat(blend.share, <=, 1.0001);
        }
    }
    g_assert_cmpuint(seen, >, 1000);
}

/* A chequerboard, a frame and a cross of thin lines, dots and overlapping boxes. */
static int blocks_ink(double x, double y, G_GNUC_UNUSED const void *data)
{
    int i = (int)x, j = (int)y;
    if (j < 12)
        return 1 + (i / 4 + j / 4) % 2;
    if (i >= 2 && i <= 12 && j >= 15 && j <= 25)
        return i == 2 || i == 12 || j == 15 || j == 25 || (i == 7 && j == 20) ? 4 : 3;
    if ((i == 20 && j > 14 && j < 26) || (j == 20 && i > 14 && i < 26))
        return 2;
    if (i >= 30 && i < 36 && j >= 18 && j < 27)
        return 5;
    return i >= 28 && i < 33 && j >= 15 && j < 22 ? 6 : 7;
}

static void test_aligned_edges_stay(void)
{
    g_auto(LabelMap) map = label_map_draw(40, 30, 1, blocks_ink, NULL);
    antialias(&map);
    g_assert_cmpuint(map.partition->blend_count, ==, 0);
}

static void test_soft_alpha_edge(void)
{
    Figure disc = {20.3, 19.6, 12, 0, 0};
    g_auto(LabelMap) map = label_map_draw(40, 40, 1, slope_ink, &(double){100});
    map.partition->count = 1;
    map.picture->coverage = g_malloc(1600);
    for (int i = 0; i < 1600; i++) {
        int row = i / 40;
        double beyond = beyond_figure(&disc, i % 40 + 0.5, row + 0.5);
        map.picture->coverage[i] = (uint8_t)(200 * CLAMP(0.5 - beyond / 2, 0, 1));
        map.partition->labels[i] = map.picture->coverage[i] > 0;
    }
    label_map_trace(&map, 0.4);
    g_autoptr(Shape) shape = region_shape(&map, 1);
    g_assert_cmpfloat_with_epsilon(shape_distance(shape, disc.x, disc.y), disc.radius, 0.3);
    g_assert_cmpint(shape_winding(shape, disc.x + disc.radius + 0.3, disc.y), ==, 0);
}

static void test_wild_samples(void)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -7};
    for (int seed = 0; seed < 12; seed++) {
        g_auto(LabelMap) map = traced_map(seed, 40, 0);
        MdlPicture *floats = scene_convert(map.picture, MDL_SAMPLE_FLOAT);
        mdl_picture_free(map.picture);
        map.picture = floats;
        for (int i = 0; i < 3 * floats->width * floats->height; i += 17)
            ((float *)floats->samples)[i] = wild[i % G_N_ELEMENTS(wild)];
        label_map_trace(&map, 0.4);
        g_free(find_owners(&map, 1, 0.3713, seed));
    }
}

static gboolean stop_halfway(double fraction, G_GNUC_UNUSED void *data)
{
    return fraction < 0.5;
}

static void test_cancel(void)
{
    g_auto(LabelMap) map = traced_map(1, 40, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(mdl_outlines_new(map.picture, map.partition, 0.4,
                                   (MdlProgress){stop_halfway, NULL, 0, 1}, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/oracle-sees-faults", test_oracle_sees_faults);
    g_test_add_func("/outline/nothing-crosses", test_nothing_crosses);
    g_test_add_func("/outline/regions-tile", test_regions_tile);
    g_test_add_func("/outline/pixel-edges", test_pixel_edges);
    g_test_add_func("/outline/tolerance-holds", test_tolerance_holds);
    g_test_add_func("/outline/any-thread-count", test_any_thread_count);
    g_test_add_func("/outline/figures", test_figures);
    g_test_add_func("/outline/staircase-is-one-line", test_staircase_is_one_line);
    g_test_add_func("/outline/soft-alpha-edge", test_soft_alpha_edge);
    g_test_add_func("/outline/wild-samples", test_wild_samples);
    g_test_add_func("/outline/cancel", test_cancel);
    g_test_add_func("/antialias/blends-are-areas", test_blends_are_areas);
    g_test_add_func("/antialias/transparency-is-never-blended", test_transparency_is_never_blended);
    g_test_add_func("/antialias/aligned-edges-stay", test_aligned_edges_stay);
    return g_test_run();
}
