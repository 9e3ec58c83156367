#include "gimp/line-layers.h"

#include "bridge/lettering.h"
#include "bridge/lines.h"
#include "bridge/strips.h"
#include "gimp/drawing.h"
#include "gimp/failure.h"

#include <glib/gi18n.h>

/* The longer side at which the outline layer's lines begin to be wider than a pixel. */
#define SIDE_PER_LINE_WIDTH 1200.0

GimpLayer *mdl_outline_layer_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                                   GimpLayer *below, const MdlOutlines *outlines,
                                   MdlProgress progress, GError **error)
{
    g_autofree char *name = g_strdup_printf(_("%s outlines"), origin_name);
    GimpLayer *layer =
        mdl_stage_add_layer(stage, name, area, TRUE, MDL_PLACE_ABOVE, GIMP_ITEM(below), error);
    MdlLines lines = {outlines, FALSE, MAX(MAX(area.width, area.height) / SIDE_PER_LINE_WIDTH, 1)};
    return layer && mdl_drawing_write(layer, mdl_draw_lines, &lines, progress, error) ? layer
                                                                                      : NULL;
}

typedef struct {
    const MdlSheet *sheet;
    const MdlFills *fills;
    MdlLettering *lettering;
    int picture_height;
} Page;

static gboolean stage_paper(MdlStage *stage, GeglRectangle area, GimpLayer *group, GError **error)
{
    GimpLayer *layer = mdl_stage_add_layer(stage, _("Paper"), area, FALSE, MDL_PLACE_INSIDE,
                                           GIMP_ITEM(group), error);
    return layer &&
           (gimp_drawable_fill(GIMP_DRAWABLE(layer), GIMP_FILL_WHITE) || mdl_gimp_failed(error));
}

static void draw_numbers(cairo_t *cairo, double top, double bottom, const void *data)
{
    const Page *page = data;
    for (size_t i = 0; i < page->sheet->number_count; i++) {
        MdlSheetNumber number = page->sheet->numbers[i];
        if (number.center.y + number.size < top || number.center.y - number.size > bottom)
            continue;
        char text[sizeof "4294967295"];
        g_snprintf(text, sizeof text, "%u", number.fill + 1);
        MdlPoint baseline = {number.center.x, number.center.y + MDL_DIGIT_HEIGHT / 2 * number.size};
        mdl_lettering_show(page->lettering, cairo, text, baseline, number.size, 0.5);
    }
}

static void draw_legend(cairo_t *cairo, G_GNUC_UNUSED double top, G_GNUC_UNUSED double bottom,
                        const void *data)
{
    const Page *page = data;
    const MdlSheet *sheet = page->sheet;
    cairo_translate(cairo, 0, -page->picture_height);
    cairo_set_line_width(cairo, sheet->line_width);
    for (size_t i = 0; i < sheet->key_count; i++) {
        MdlSheetKey key = sheet->keys[i];
        const MdlFill *fill = &page->fills->fills[key.fill];
        cairo_rectangle(cairo, key.corner.x, key.corner.y, sheet->key_side, sheet->key_side);
        cairo_set_source_rgb(cairo, fill->rgb[0] / 255.0, fill->rgb[1] / 255.0,
                             fill->rgb[2] / 255.0);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_stroke(cairo);
        g_autofree char *text = g_strdup_printf("%u %s", key.fill + 1, fill->name);
        mdl_lettering_show(page->lettering, cairo, text, key.text, sheet->key_font_size, 0);
    }
}

GimpLayer *mdl_sheet_layers_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                                  GimpLayer *below, const MdlOutlines *outlines,
                                  const MdlFills *fills, const MdlSheet *sheet,
                                  MdlProgress progress, GError **error)
{
    g_autoptr(MdlLettering) lettering = mdl_lettering_new();
    Page page = {sheet, fills, lettering, area.height};
    MdlLines lines = {outlines, TRUE, sheet->line_width};
    GeglRectangle whole = {area.x, area.y, sheet->width, sheet->height};
    GeglRectangle legend = {area.x, area.y + area.height, sheet->width,
                            sheet->height - area.height};
    const struct {
        const char *name;
        GeglRectangle area;
        MdlDrawFunc draw;
        const void *data;
    } parts[] = {{_("Outlines"), area, mdl_draw_lines, &lines},
                 {_("Numbers"), area, draw_numbers, &page},
                 {_("Legend"), legend, draw_legend, &page}};
    int count = (int)G_N_ELEMENTS(parts) - (legend.height > 0 ? 0 : 1);

    g_autofree char *name = g_strdup_printf(_("%s sheet"), origin_name);
    GimpLayer *group = mdl_stage_add_group(stage, name, GIMP_ITEM(below), error);
    if (!group || !stage_paper(stage, whole, group, error))
        return NULL;
    for (int i = 0; i < count; i++) {
        GimpLayer *layer = mdl_stage_add_layer(stage, parts[i].name, parts[i].area, TRUE,
                                               MDL_PLACE_INSIDE, GIMP_ITEM(group), error);
        if (!layer || !mdl_drawing_write(layer, parts[i].draw, parts[i].data,
                                         mdl_progress_step(progress, i, count), error))
            return NULL;
        /* Mixed in linear light, thin lines and small digits would look pale. */
        gimp_layer_set_composite_space(layer, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
    }
    mdl_stage_need_height(stage, whole.y + whole.height);
    return group;
}
