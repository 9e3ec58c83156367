#include "base/ramp.h"
#include "pipeline/paint.h"
#include "support/drawing.h"
#include "support/folder.h"
#include "support/label-maps.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    GPtrArray *elements, *paths, *shapes;
} Scene;

static Scene scene_read(const MdlDrawing *drawing, MdlSvgStyle style)
{
    g_autofree char *svg = mdl_svg_regions(drawing, style, NULL);
    Scene scene = {elements_parse(svg), g_ptr_array_new(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)shape_free)};
    for (guint i = 0; i < scene.elements->len; i++) {
        Element *element = scene.elements->pdata[i];
        if (g_str_equal(element->name, "path")) {
            g_ptr_array_add(scene.paths, element);
            g_ptr_array_add(scene.shapes, shape_parse(element_attribute(element, "d")));
        }
    }
    return scene;
}

static void scene_clear(Scene *scene)
{
    g_ptr_array_unref(scene->elements);
    g_ptr_array_unref(scene->paths);
    g_ptr_array_unref(scene->shapes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

/* The fill of the shape at a point that lies `depth` below the top one. */
static const char *fill_at(const Scene *scene, double x, double y, int depth)
{
    for (guint i = scene->paths->len; i-- > 0;)
        if (shape_winding(scene->shapes->pdata[i], x, y) && depth-- == 0)
            return element_attribute(scene->paths->pdata[i], "fill");
    return "none";
}

static void test_stacked_shows_the_tiles(void)
{
    int points = 0, wrong = 0;
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(LabelMap) map = label_map_random(random, 32, seed % 3 == 0);
        MdlDrawing drawing = label_map_trace(&map, seed % 4 ? 0.4 : 0);
        drawing.drop_background = seed % 5 == 0;
        g_auto(Scene) stacked = scene_read(&drawing, MDL_SVG_STACKED);
        g_auto(Scene) abutting = scene_read(&drawing, MDL_SVG_ABUTTING);
        for (int i = 0; i < 300; i++, points++) {
            double x = g_rand_double(random) * map.partition->width;
            double y = g_rand_double(random) * map.partition->height;
            wrong += !g_str_equal(fill_at(&stacked, x, y, 0), fill_at(&abutting, x, y, 0));
            g_assert_cmpstr(fill_at(&abutting, x, y, 1), ==, "none");
        }
    }
    g_test_message("%d of %d points differ", wrong, points);
    g_assert_cmpint(wrong, <=, points / 1000);
}

/* A background, a box of two halves, and in the wider half an island around a hole. */
static int flag_ink(double x, double y, const void *data)
{
    if (x < 4 || x > 56 || y < 4 || y > 36)
        return 1;
    if (hypot(x - 20, y - 20) < 4)
        return *(const int *)data;
    return hypot(x - 20, y - 20) < 9 ? 5 : x < 38 + y / 9 ? 3 : 4;
}

static void test_shapes_reach_under(void)
{
    for (int hole = 0; hole < 2; hole++) {
        g_auto(LabelMap) map = label_map_draw(60, 40, 4, flag_ink, &hole);
        MdlDrawing drawing = label_map_trace(&map, 0.4);
        g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_STACKED);
        for (int y = 8; y < 33; y++) {
            g_assert_cmpstr(fill_at(&scene, 38.6 + y / 9., y, 0), ==, "#33cc66");
            g_assert_cmpstr(fill_at(&scene, 38.6 + y / 9., y, 1), ==, "#cc3300");
        }
        g_assert_cmpstr(fill_at(&scene, 28.5, 20, 1), ==, "#cc3300");
        g_assert_cmpstr(fill_at(&scene, 20, 20, 0), ==, hole ? "#ffffff" : "none");
    }
}

static void test_drop_background(void)
{
    g_auto(LabelMap) map = label_map_draw(60, 40, 4, flag_ink, &(int){1});
    MdlDrawing drawing = label_map_trace(&map, 0.4);
    drawing.drop_background = TRUE;
    for (MdlSvgStyle style = MDL_SVG_STACKED; style <= MDL_SVG_ABUTTING; style++) {
        g_auto(Scene) scene = scene_read(&drawing, style);
        g_assert_cmpstr(fill_at(&scene, 1, 1, 0), ==, "none");
        g_assert_cmpstr(fill_at(&scene, 20, 20, 0), ==, "none");
        g_assert_cmpstr(fill_at(&scene, 8, 8, 0), ==, "#cc3300");
    }
}

static void test_one_group_a_color(void)
{
    g_auto(LabelMap) map = label_map_draw(60, 40, 1, flag_ink, &(int){4});
    for (int inks = 1; inks >= 0; inks--) {
        map.partition->ink_count *= inks;
        MdlDrawing drawing = label_map_trace(&map, 0);
        g_assert_cmpuint(map.fills->count, ==, inks ? 7 : 4);
        const MdlFill *background = &map.fills->fills[map.fills->background];
        g_assert_cmpstr(background->name, ==, "#ffffff");
        g_assert_cmpuint(background->area, ==, 60 * 40 - 52 * 32);
        g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_ABUTTING);
        g_assert_cmpuint(scene.paths->len, ==, 5);
        g_assert_cmpuint(scene.elements->len, ==, 1 + 4 + 5);
    }
}

static void test_translucent_region(void)
{
    g_auto(LabelMap) map = label_map_draw(60, 40, 1, flag_ink, &(int){0});
    for (int i = 0; i < 60 * 40; i++)
        if (map.partition->ink_of[map.partition->labels[i]] == 3)
            map.picture->coverage[i] = 51;
    MdlDrawing drawing = label_map_trace(&map, 0.4);
    g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_STACKED);
    g_assert_cmpstr(fill_at(&scene, 40.7, 20, 1), ==, "none");
    for (guint i = 0; i < scene.paths->len; i++)
        g_assert_cmpstr(element_attribute(scene.paths->pdata[i], "fill-opacity"), ==,
                        shape_winding(scene.shapes->pdata[i], 50, 20) ? "0.2" : NULL);
}

static void check_heading(void)
{
    g_auto(LabelMap) map = label_map_draw(60, 40, 4, flag_ink, &(int){1});
    MdlDrawing drawing = label_map_trace(&map, 0.4);
    drawing.document = &(MdlDocument){"</title><é \"&' \x01\xff\xef\xbf\xbe", 300, 150, NULL};
    g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_STACKED);
    const Element *root = scene.elements->pdata[0], *title = scene.elements->pdata[1];
    g_assert_cmpstr(element_attribute(root, "width"), ==, "5.08mm");
    g_assert_cmpstr(element_attribute(root, "height"), ==, "6.7733mm");
    g_assert_cmpstr(element_attribute(root, "viewBox"), ==, "0 0 60 40");
    g_assert_cmpstr(element_attribute(root, "preserveAspectRatio"), ==, "none");
    g_assert_cmpstr(title->text, ==, "</title><é \"&' \ufffd\ufffd\ufffd");
}

static void test_decimal_comma(void)
{
    /* Few systems have such a locale, so make one. localedef complains of all that it lacks. */
    const char *folder = folder_for_test();
    g_autofree char *source = g_build_filename(folder, "source", NULL);

    g_assert_true(g_file_set_contents(source,
                                      "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                      "grouping 3\nEND LC_NUMERIC\n",
                                      -1, NULL));
    char *command[] = {"localedef", "--force", "--inputfile=source", "./comma", NULL};
    g_assert_true(g_spawn_sync(folder, command, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, NULL, NULL));
    g_setenv("LOCPATH", folder, TRUE);
    setlocale(LC_NUMERIC, "comma");
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    check_heading();
    setlocale(LC_NUMERIC, "C");
}

/* Linear light, with red and blue exchanged. */
static void odd_to_linear(const float *from, float *to, size_t count,
                          G_GNUC_UNUSED const void *data)
{
    for (size_t i = 0; i < 3 * count; i++)
        to[i] = from[i + 2 - 2 * (i % 3)];
}

static void test_color_management(void)
{
    g_auto(LabelMap) map = label_map_draw(60, 40, 1, flag_ink, &(int){1});
    map.picture->space.to_linear = odd_to_linear;
    MdlDrawing drawing = label_map_trace(&map, 0.4);
    g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_STACKED);
    g_assert_cmpstr(fill_at(&scene, 8, 8, 0), ==, "#007ce7");
}

static double channel_of(const char *color, int channel)
{
    return (double)(strtol(color + 1, NULL, 16) >> (16 - 8 * channel) & 255);
}

static double paint_at(const Scene *scene, const char *fill, double x, double y, int channel)
{
    if (fill[0] == '#')
        return channel_of(fill, channel);
    g_autofree char *id = g_strndup(fill + strlen("url(#"), strlen(fill) - strlen("url(#)"));
    Element **at = (Element **)scene->elements->pdata;
    while (g_strcmp0(element_attribute(*at, "id"), id) != 0)
        at++;
    double x1 = element_number(*at, "x1"), dx = element_number(*at, "x2") - x1;
    double y1 = element_number(*at, "y1"), dy = element_number(*at, "y2") - y1;
    double t = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy);
    for (at++; element_number(at[1], "offset") < MIN(t, 1);)
        at++;
    double from = element_number(at[0], "offset");
    double share = (t - from) / (element_number(at[1], "offset") - from);
    return (1 - share) * channel_of(element_attribute(at[0], "stop-color"), channel) +
           share * channel_of(element_attribute(at[1], "stop-color"), channel);
}

static double render(const Scene *scene, double x, double y, int channel)
{
    double value = 0;
    for (guint i = 0; i < scene->paths->len; i++) {
        const Element *path = scene->paths->pdata[i];
        double opacity =
            element_attribute(path, "fill-opacity") ? element_number(path, "fill-opacity") : 1;
        if (shape_winding(scene->shapes->pdata[i], x, y))
            value +=
                opacity * (paint_at(scene, element_attribute(path, "fill"), x, y, channel) - value);
    }
    return value;
}

static void test_gradients(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(LabelMap) map = label_map_draw(60, 40, 1, flag_ink, &(int){1});
    MdlPartition *partition = map.partition;
    size_t length = mdl_ramp_length(3);
    partition->ink_count = 0;
    partition->ramps = g_new0(float, (partition->count + 1) * length);
    for (size_t label = 1; label <= partition->count; label++) {
        float *ramp = partition->ramps + label * length;
        ramp[MDL_RAMP_X] = 30;
        ramp[MDL_RAMP_Y] = 20;
        for (size_t i = MDL_RAMP_SLOPES; i < length && label != 3; i++)
            ramp[i] = (float)g_rand_double_range(random, -0.004, 0.004);
        for (int c = 0; c < 3; c++)
            partition->colors[3 * label + c] = (float)g_rand_double_range(random, 0.4, 0.6);
    }
    MdlDrawing drawing = label_map_trace(&map, 0);
    g_auto(Scene) scene = scene_read(&drawing, MDL_SVG_STACKED);
    uint8_t painted[40][60][3];
    mdl_paint_rows(partition, 0, 40, MDL_SAMPLE_U8, painted);
    for (int y = 0; y < 40; y += 3)
        for (int x = 0; x < 60; x += 3)
            for (int c = 0; c < 3; c++)
                g_assert_cmpfloat_with_epsilon(render(&scene, x + 0.5, y + 0.5, c),
                                               painted[y][x][c], 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/svg/stacked-shows-the-tiles", test_stacked_shows_the_tiles);
    g_test_add_func("/svg/shapes-reach-under", test_shapes_reach_under);
    g_test_add_func("/svg/drop-background", test_drop_background);
    g_test_add_func("/svg/one-group-a-color", test_one_group_a_color);
    g_test_add_func("/svg/translucent-region", test_translucent_region);
    g_test_add_func("/svg/heading", check_heading);
    g_test_add_func("/svg/decimal-comma", test_decimal_comma);
    g_test_add_func("/svg/color-management", test_color_management);
    g_test_add_func("/svg/gradients", test_gradients);
    return g_test_run();
}
