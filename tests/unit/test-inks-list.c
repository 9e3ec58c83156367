#include "base/error.h"
#include "inks/list.h"

#include <string.h>

static void assert_reads_as(const char *text, const char *expected)
{
    MdlInkList list;
    g_autoptr(GError) error = NULL;
    mdl_ink_list_parse(text, &list, &error);
    g_assert_no_error(error);
    g_autofree char *formatted = mdl_ink_list_format(&list);
    g_assert_cmpstr(formatted, ==, expected);
}

static void test_spellings(void)
{
    static const char *const spellings[] = {
        "#ff0000 #00aa11",    "#FF0000,#00AA11",        "f00 0a1",
        " #F00 ;\t00aa11 , ", "#ff0000\r\n#00aa11\r\n", "\ufeff#f00\u00a0#0a1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads_as(spellings[i], "#ff0000 #00aa11");
    assert_reads_as(NULL, "");
    assert_reads_as(" ,\n", "");
}

static void test_errors_quote_the_word(void)
{
    static const char *const words[] = {"#ff00",   "red",       "#",    "##f00",
                                        "#12345g", "#ff000080", "grün", "0xff0000"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *text = g_strdup_printf("#000, %s #fff", words[i]);
        g_autofree char *quote = g_strdup_printf("\"%s\"", words[i]);
        g_autoptr(GError) error = NULL;
        MdlInkList list;
        g_assert_false(mdl_ink_list_parse(text, &list, &error));
        g_assert_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT);
        g_assert_nonnull(strstr(error->message, quote));
    }
}

static void test_most_inks(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    MdlInkList list;
    for (int i = 0; i < MDL_MAX_INKS; i++)
        g_string_append_printf(text, "%06x ", i);
    g_assert_true(mdl_ink_list_parse(text->str, &list, NULL));
    g_assert_cmpint(list.rgb[MDL_MAX_INKS - 1][2], ==, MDL_MAX_INKS - 1);
    g_assert_false(mdl_ink_list_parse(g_string_append(text, "#abc")->str, &list, &error));
    g_assert_nonnull(strstr(error->message, "256"));
}

/* Random text is accepted exactly when a regular expression accepts it. */
static void test_fuzz(void)
{
    static const char *const pieces[] = {"#", "a",  "F", "09c", "b7E",  " ",    " ",    ",",
                                         ";", "\n", "g", "é",   "\xff", "\xe2", "1234", "%s"};
    g_autoptr(GRegex) grammar =
        g_regex_new("^[ ,;\\n]*(#?([0-9a-fA-F]{3}){1,2}([ ,;\\n]+|\\z))*\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        int kinds = round % 2 ? 10 : (int)G_N_ELEMENTS(pieces);
        for (int left = g_rand_int_range(random, 0, 8); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, kinds)]);
        g_autoptr(GError) error = NULL;
        MdlInkList list;
        gboolean parsed = mdl_ink_list_parse(text->str, &list, &error);
        g_assert_cmpint(parsed, ==, g_regex_match(grammar, text->str, 0, NULL));
        g_assert_true(parsed || g_utf8_validate(error->message, -1, NULL));
        g_autofree char *formatted = mdl_ink_list_format(&list);
        assert_reads_as(formatted, formatted);
        accepted += parsed && list.count;
    }
    g_assert_cmpint(accepted, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inks/list/spellings", test_spellings);
    g_test_add_func("/inks/list/errors-quote-the-word", test_errors_quote_the_word);
    g_test_add_func("/inks/list/most-inks", test_most_inks);
    g_test_add_func("/inks/list/fuzz", test_fuzz);
    return g_test_run();
}
