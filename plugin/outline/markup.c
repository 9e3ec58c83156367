#include "outline/markup.h"

#include <string.h>

static void append_measure(GString *svg, const char *name, double value, const char *unit)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    char *end = text + strlen(g_ascii_formatd(text, sizeof text, "%.4f", value));
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    g_string_append_printf(svg, " %s=\"%s%s\"", name, text, unit);
}

void mdl_markup_number(GString *svg, const char *name, double value)
{
    append_measure(svg, name, value, "");
}

/* XML has no way to hold broken UTF-8 or most control characters, even escaped. */
static void append_text(GString *svg, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) legal = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean banned = (character < ' ' && !strchr("\t\n\r", (int)character)) ||
                          character == 0xfffe || character == 0xffff;
        g_string_append_unichar(legal, banned ? 0xfffd : character);
    }
    g_autofree char *escaped = g_markup_escape_text(legal->str, -1);
    g_string_append(svg, escaped);
}

GString *mdl_markup_begin(const MdlDocument *document, int width, int height)
{
    const double mm_per_inch = 25.4;
    GString *svg = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    if (document->x_dpi > 0 && document->y_dpi > 0) {
        append_measure(svg, "width", width * mm_per_inch / document->x_dpi, "mm");
        append_measure(svg, "height", height * mm_per_inch / document->y_dpi, "mm");
    } else {
        mdl_markup_number(svg, "width", width);
        mdl_markup_number(svg, "height", height);
    }
    g_string_append_printf(svg, " viewBox=\"0 0 %d %d\"%s>\n", width, height,
                           document->x_dpi == document->y_dpi ? ""
                                                              : " preserveAspectRatio=\"none\"");
    if (document->title && *document->title) {
        g_string_append(svg, "<title>");
        append_text(svg, document->title);
        g_string_append(svg, "</title>\n");
    }
    return svg;
}

char *mdl_markup_end(GString *svg)
{
    g_string_append(svg, "</svg>\n");
    return g_string_free(svg, FALSE);
}
