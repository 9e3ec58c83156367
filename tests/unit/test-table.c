#include "science/table.h"
#include "support/scenes.h"

#include <locale.h>
#include <math.h>
#include <string.h>

enum { AREA, SUM_X, SUM_Y, LEFT, TOP, RIGHT, BOTTOM, BOUNDARY, COVERAGE, SUMS };

static double boundary_at(const MdlPartition *partition, int x, int y)
{
    double length = 0;
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++)
            if (u < 0 || v < 0 || u >= partition->width || v >= partition->height ||
                partition->labels[v * partition->width + u] !=
                    partition->labels[y * partition->width + x])
                length += u == x || v == y ? sqrt(2) - 1 : 1 - sqrt(0.5);
    return length;
}

static void assert_row(const char *row, const MdlPicture *picture, const MdlPartition *partition,
                       uint32_t label)
{
    double t[SUMS + MDL_MAX_CHANNELS] = {[LEFT] = INFINITY, [TOP] = INFINITY};
    for (int i = 0; i < picture->width * picture->height; i++) {
        int x = i % picture->width, y = i / picture->width;
        if (partition->labels[i] != label)
            continue;
        t[AREA]++;
        t[SUM_X] += x;
        t[SUM_Y] += y;
        t[LEFT] = MIN(t[LEFT], x);
        t[TOP] = MIN(t[TOP], y);
        t[RIGHT] = MAX(t[RIGHT], x + 1);
        t[BOTTOM] = y + 1;
        t[BOUNDARY] += boundary_at(partition, x, y);
        t[COVERAGE] += picture->coverage[i];
        for (int c = 0; c < picture->channels; c++)
            t[SUMS + c] += picture->coverage[i] *
                           ((uint8_t *)picture->samples)[i * picture->channels + c] / 255.0;
    }
    double shape[] = {label,      t[AREA], t[SUM_X] / t[AREA], t[SUM_Y] / t[AREA],
                      t[LEFT],    t[TOP],  t[RIGHT] - t[LEFT], t[BOTTOM] - t[TOP],
                      t[BOUNDARY]};
    int first_mean = G_N_ELEMENTS(shape);
    g_auto(GStrv) cells = g_strsplit(row, ",", 0);
    g_assert_cmpint(g_strv_length(cells), ==, first_mean + picture->channels);
    for (int i = 0; i < first_mean; i++)
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[i], NULL), shape[i], 0.0051);
    for (int c = 0; c < picture->channels; c++)
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[first_mean + c], NULL),
                                       t[SUMS + c] / t[COVERAGE], 1e-6);
}

static void test_rows_match_the_pixels(void)
{
    static const int sizes[][3] = {{61, 47, 3}, {300, 1, 1}, {1, 90, 5}, {1, 1, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(i);
        g_autoptr(MdlPicture) picture =
            scene_cells(random, sizes[i][0], sizes[i][1], sizes[i][2], 12, 0.1);
        scene_add_coverage(random, picture);
        g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=potts lambda=0.03");
        memset(partition->colors, 0, sizeof(float) * (partition->count + 1) * picture->channels);
        g_autofree char *text = mdl_table_csv(picture, partition, &(MdlDocument){0}, NULL);
        g_auto(GStrv) rows = g_strsplit(text, "\n", 0);
        g_assert_cmpuint(g_strv_length(rows), ==, partition->count + 2);
        for (uint32_t label = 1; label <= partition->count; label++)
            assert_row(rows[label], picture, partition, label);
    }
}

static char *table_of_two_pixels(const MdlDocument *document)
{
    uint8_t samples[] = {0, 51, 255, 0, 51, 255}, ink_of[] = {0, 2};
    uint32_t labels[] = {1, 1};
    MdlPicture picture = {2, 1, 3, MDL_SAMPLE_U8, .samples = samples};
    MdlPartition partition = {2, 1, 3, labels, 1, .ink_count = 3, .ink_of = ink_of};
    return mdl_table_csv(&picture, &partition, document, NULL);
}

static void test_names_stay_text(void)
{
    static const char *const names[] = {"=1+1", "\"a\",b;=2\n@c", "r\xc3\xa9 \xff"};
    g_autofree char *text = table_of_two_pixels(&(MdlDocument){.channel_names = names});
    g_assert_nonnull(strstr(
        text,
        "boundary,\"mean =1+1\",\"mean \"\"a\"\",b =2 @c\",\"mean r\xc3\xa9 \xef\xbf\xbd\",ink\n"));
}

static void test_decimal_point(void)
{
    /* Under the C locale, where no other is installed, this still checks the row. */
    setlocale(LC_NUMERIC, "de_DE.UTF-8");
    g_autofree char *text = table_of_two_pixels(&(MdlDocument){0});
    setlocale(LC_NUMERIC, "C");
    g_assert_cmpstr(strchr(text, '\n'), ==, "\n1,2,0.50,0.00,0,0,2,1,4.83,0,0.2,1,3\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/rows-match-the-pixels", test_rows_match_the_pixels);
    g_test_add_func("/table/names-stay-text", test_names_stay_text);
    g_test_add_func("/table/decimal-point", test_decimal_point);
    return g_test_run();
}
