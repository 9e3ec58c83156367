#include "outline/sheet.h"
#include "support/drawing.h"
#include "support/label-maps.h"

#include <math.h>

static void check_number(const LabelMap *map, uint32_t label, MdlSheetNumber number)
{
    g_autofree char *data = label_map_region_data(map, label);
    g_autoptr(Shape) shape = shape_parse(data);
    g_assert_cmpuint(number.fill, ==, map->partition->ink_of[label]);
    g_assert_cmpint(shape_winding(shape, number.center.x, number.center.y), ==, 1);
    double room = shape_distance(shape, number.center.x, number.center.y);
    g_assert_cmpfloat(number.size, >, 0);
    g_assert_cmpfloat(number.size * hypot(MDL_DIGIT_WIDTH, MDL_DIGIT_HEIGHT) / 2, <=, room);
    for (int y = 0; y < map->partition->height; y++)
        for (int x = 0; x < map->partition->width; x++)
            if (map->partition->labels[y * map->partition->width + x] == label)
                g_assert_cmpfloat(shape_distance(shape, x + 0.5, y + 0.5), <, room + 2);
}

static void test_numbers_fit_where_it_is_roomiest(void)
{
    for (int seed = 0; seed < (g_test_thorough() ? 3000 : 50); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(LabelMap) map = label_map_random(random, 40, seed % 3 == 0);
        label_map_trace(&map, seed % 4 * 0.4);
        g_autoptr(MdlSheet) sheet =
            mdl_sheet_new(map.partition, map.outlines, map.fills, FALSE, NULL);
        g_assert_cmpuint(sheet->number_count, ==, map.partition->count);
        for (uint32_t i = 0; i < map.partition->count; i++)
            check_number(&map, i + 1, sheet->numbers[i]);
    }
}

static int dots_ink(double x, double y, G_GNUC_UNUSED const void *data)
{
    return hypot(fmod(x, 30) - 15, y - 20) > 9 ? 2 : x < 60 ? 5 : 7;
}

static void test_sheet_text(void)
{
    g_auto(LabelMap) map = label_map_draw(90, 40, 3, dots_ink, NULL);
    MdlDrawing drawing = label_map_trace(&map, 0.4);
    for (int drop = 0; drop < 2; drop++) {
        drawing.drop_background = drop;
        g_autofree char *svg = mdl_svg_sheet(&drawing, NULL);
        g_autoptr(GPtrArray) elements = elements_parse(svg);
        g_autoptr(GString) words = g_string_new(NULL);
        for (guint i = 0; i < elements->len; i++) {
            const Element *element = elements->pdata[i];
            if (!g_str_equal(element->name, "text"))
                continue;
            g_string_append_printf(words, "%s,", element->text);
            double y = element_number(element, "y");
            g_assert_cmpint(y > 40, ==, g_str_equal(element_attribute(element, "id"), "legend"));
            g_assert_cmpfloat(y, <, element_number(elements->pdata[0], "height"));
        }
        g_assert_cmpstr(words->str, ==,
                        drop ? "5,5,7,5 #ffcc00,7 #660066,"
                             : "2,5,5,7,2 #000033,5 #ffcc00,7 #660066,");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sheet/numbers-fit-where-it-is-roomiest",
                    test_numbers_fit_where_it_is_roomiest);
    g_test_add_func("/sheet/text", test_sheet_text);
    return g_test_run();
}
