#include "inks/list.h"

#include "base/error.h"

#include <string.h>

enum { LONGEST_QUOTE = 40, BYTE_ORDER_MARK = 0xfeff };

static gboolean at_separator(const char *text)
{
    gunichar character = g_utf8_get_char(text);
    return g_unichar_isspace(character) || character == ',' || character == ';' ||
           character == BYTE_ORDER_MARK;
}

static gboolean parse_color(const char *word, uint8_t *rgb)
{
    const char *digits = word + (*word == '#');
    size_t length = strlen(digits), step = length / 3;
    if ((length != 3 && length != 6) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return FALSE;
    for (int c = 0; c < 3; c++, digits += step)
        rgb[c] = (uint8_t)(16 * g_ascii_xdigit_value(digits[0]) +
                           g_ascii_xdigit_value(digits[step - 1]));
    return TRUE;
}

static gboolean add_word(MdlInkList *list, const char *word, GError **error)
{
    uint8_t rgb[3];
    if (!parse_color(word, rgb)) {
        long length = g_utf8_strlen(word, -1);
        g_autofree char *quote = g_utf8_substring(word, 0, MIN(length, LONGEST_QUOTE));
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "'inks' has \"%s%s\", which is not a colour; write #rrggbb or #rgb", quote,
                    length > LONGEST_QUOTE ? "..." : "");
        return FALSE;
    }
    if (list->count == MDL_MAX_INKS) {
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "'inks' has more than %d colours; \"%s\" is the first too many", MDL_MAX_INKS,
                    word);
        return FALSE;
    }
    memcpy(list->rgb[list->count++], rgb, sizeof rgb);
    return TRUE;
}

gboolean mdl_ink_list_parse(const char *text, MdlInkList *list, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    list->count = 0;
    for (const char *start = valid; *start;) {
        const char *end = g_utf8_next_char(start);
        if (!at_separator(start)) {
            while (*end && !at_separator(end))
                end = g_utf8_next_char(end);
            g_autofree char *word = g_strndup(start, end - start);
            if (!add_word(list, word, error))
                return FALSE;
        }
        start = end;
    }
    return TRUE;
}

char *mdl_ink_list_format(const MdlInkList *list)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < list->count; i++)
        g_string_append_printf(text, "%s#%02x%02x%02x", i ? " " : "", list->rgb[i][0],
                               list->rgb[i][1], list->rgb[i][2]);
    return g_string_free(text, FALSE);
}
