#include "outline/markup.h"
#include "outline/path-data.h"
#include "outline/sheet.h"
#include "outline/svg.h"

#define PENCIL "#555"

typedef struct {
    MdlPathData path; /* first, so that the path's own pen functions can take the whole */
    void (*move)(void *data, MdlPoint to);
    size_t path_start;
} Lines;

/* Starts a new path now and then, since readers limit the length of an attribute. */
static void move_in_short_paths(void *data, MdlPoint to)
{
    enum { LONGEST_PATH = 1 << 18 };
    Lines *lines = data;
    if (lines->path.text->len - lines->path_start > LONGEST_PATH)
        lines->path_start = g_string_append(lines->path.text, "\"/>\n<path d=\"")->len;
    lines->move(data, to);
}

static void append_outlines(GString *svg, const MdlOutlines *outlines, const MdlSheet *sheet)
{
    g_string_append(svg, "<g id=\"outlines\" fill=\"none\" stroke=\"" PENCIL "\""
                         " stroke-linejoin=\"round\" stroke-linecap=\"round\"");
    mdl_markup_number(svg, "stroke-width", sheet->line_width);
    Lines lines = {.path_start = g_string_append(svg, ">\n<path d=\"")->len};
    MdlPen pen = mdl_path_data_pen(&lines.path, svg);
    lines.move = pen.move;
    pen.move = move_in_short_paths;
    mdl_outlines_draw_boundaries(outlines, TRUE, &pen);
    g_string_append(svg, "\"/>\n</g>\n");
}

static void open_element(GString *svg, const char *name, MdlPoint position)
{
    g_string_append_printf(svg, "<%s", name);
    mdl_markup_number(svg, "x", position.x);
    mdl_markup_number(svg, "y", position.y);
}

static void append_numbers(GString *svg, const MdlSheet *sheet)
{
    g_string_append(svg, "<g id=\"numbers\" fill=\"" PENCIL "\" font-family=\"sans-serif\""
                         " text-anchor=\"middle\" text-rendering=\"geometricPrecision\">\n");
    for (size_t i = 0; i < sheet->number_count; i++) {
        MdlSheetNumber number = sheet->numbers[i];
        number.center.y += MDL_DIGIT_HEIGHT / 2 * number.size;
        open_element(svg, "text", number.center);
        mdl_markup_number(svg, "font-size", number.size);
        g_string_append_printf(svg, ">%u</text>\n", number.fill + 1);
    }
    g_string_append(svg, "</g>\n");
}

static void append_legend(GString *svg, const MdlSheet *sheet, const MdlFills *fills)
{
    g_string_append(svg, "<g id=\"legend\" font-family=\"sans-serif\"");
    mdl_markup_number(svg, "font-size", sheet->key_font_size);
    mdl_markup_number(svg, "stroke-width", sheet->line_width);
    g_string_append(svg, ">\n");
    for (const MdlSheetKey *key = sheet->keys; key < sheet->keys + sheet->key_count; key++) {
        const char *name = fills->fills[key->fill].name;
        open_element(svg, "rect", key->corner);
        mdl_markup_number(svg, "width", sheet->key_side);
        mdl_markup_number(svg, "height", sheet->key_side);
        g_string_append_printf(svg, " fill=\"%s\" stroke=\"" PENCIL "\"/>", name);
        open_element(svg, "text", key->text);
        g_string_append_printf(svg, ">%u %s</text>\n", key->fill + 1, name);
    }
    g_string_append(svg, "</g>\n");
}

char *mdl_svg_sheet(const MdlDrawing *drawing, GError **error)
{
    g_autoptr(MdlSheet) sheet = mdl_sheet_new(drawing->partition, drawing->outlines, drawing->fills,
                                              drawing->drop_background, error);
    if (!sheet)
        return NULL;
    GString *svg = mdl_markup_begin(drawing->document, sheet->width, sheet->height);
    g_string_append_printf(svg, "<rect id=\"paper\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                           sheet->width, sheet->height);
    append_outlines(svg, drawing->outlines, sheet);
    append_numbers(svg, sheet);
    append_legend(svg, sheet, drawing->fills);
    return mdl_markup_end(svg);
}
