#include "gimp/drawing.h"

#include "base/memory.h"
#include "gimp/shown.h"

#include <string.h>

/* Cairo's surfaces end at 32,767 pixels a side. */
enum { BAND_ROWS = 1024, BLOCK_COLUMNS = 16384, PIXEL_BYTES = 4 };

typedef struct {
    MdlDrawFunc draw;
    const void *data;
    int width, height;
    int top, bottom; /* the rows that `band` holds */
    uint8_t *band;
} Drawing;

/* From Cairo's premultiplied words to plain RGBA. babl is slow at it, because it
 * cannot know that most pixels are blank. */
static void straighten(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + count * PIXEL_BYTES; pixel += PIXEL_BYTES) {
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        uint32_t alpha = word >> 24;
        if (!alpha)
            continue;
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(((word >> (16 - 8 * c) & 255) * 255 + alpha / 2) / alpha);
        pixel[3] = (uint8_t)alpha;
    }
}

static void draw_band(Drawing *drawing)
{
    size_t stride = (size_t)drawing->width * PIXEL_BYTES;
    int rows = drawing->bottom - drawing->top;
    memset(drawing->band, 0, rows * stride);
    for (int left = 0; left < drawing->width; left += BLOCK_COLUMNS) {
        cairo_surface_t *surface = cairo_image_surface_create_for_data(
            drawing->band + left * PIXEL_BYTES, CAIRO_FORMAT_ARGB32,
            MIN(BLOCK_COLUMNS, drawing->width - left), rows, (int)stride);
        cairo_t *cairo = cairo_create(surface);
        cairo_translate(cairo, -left, -drawing->top);
        drawing->draw(cairo, drawing->top, drawing->bottom, drawing->data);
        cairo_destroy(cairo);
        cairo_surface_destroy(surface);
    }
    straighten(drawing->band, (size_t)rows * drawing->width);
}

static const void *draw_strip(MdlStrip strip, void *data)
{
    Drawing *drawing = data;
    if (strip.top + strip.rows > drawing->bottom) {
        drawing->top = strip.top;
        drawing->bottom = MIN(strip.top + BAND_ROWS, drawing->height);
        draw_band(drawing);
    }
    return drawing->band + (size_t)(strip.top - drawing->top) * drawing->width * PIXEL_BYTES;
}

gboolean mdl_drawing_write(GimpLayer *layer, MdlDrawFunc draw, const void *data,
                           MdlProgress progress, GError **error)
{
    GeglRectangle area = mdl_drawable_bounds(GIMP_DRAWABLE(layer));
    g_autofree uint8_t *band =
        mdl_alloc((size_t)area.width * MIN(BAND_ROWS, area.height), PIXEL_BYTES, error);
    g_auto(MdlPlacedBuffer) to = mdl_drawable_open(GIMP_DRAWABLE(layer));
    return band && mdl_strips_write(to, area, babl_format("R'G'B'A u8"), draw_strip,
                                    &(Drawing){draw, data, area.width, area.height, .band = band},
                                    progress, error);
}

/* Strokes each boundary by itself, which takes Cairo far less time than one path of all. */
typedef struct {
    cairo_t *cairo;
    double top, bottom; /* of the band, widened by the line */
    double least, most; /* y in the boundary so far */
} Stroker;

static void reach(Stroker *stroker, MdlPoint point)
{
    stroker->least = MIN(stroker->least, point.y);
    stroker->most = MAX(stroker->most, point.y);
}

static void finish_stroke(Stroker *stroker)
{
    if (stroker->most >= stroker->top && stroker->least <= stroker->bottom)
        cairo_stroke(stroker->cairo);
    else
        cairo_new_path(stroker->cairo);
}

static void move(void *data, MdlPoint to)
{
    Stroker *stroker = data;
    finish_stroke(stroker);
    stroker->least = stroker->most = to.y;
    cairo_move_to(stroker->cairo, to.x, to.y);
}

static void line(void *data, MdlPoint to)
{
    reach(data, to);
    cairo_line_to(((Stroker *)data)->cairo, to.x, to.y);
}

static void curve(void *data, MdlPoint first, MdlPoint second, MdlPoint to)
{
    reach(data, first);
    reach(data, second);
    reach(data, to);
    cairo_curve_to(((Stroker *)data)->cairo, first.x, first.y, second.x, second.y, to.x, to.y);
}

static void close_loop(void *data)
{
    cairo_close_path(((Stroker *)data)->cairo);
}

void mdl_draw_lines(cairo_t *cairo, double top, double bottom, const void *data)
{
    const MdlLines *lines = data;
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_set_line_width(cairo, lines->width);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    Stroker stroker = {cairo, top - lines->width, bottom + lines->width, 0, 0};
    mdl_outlines_draw_boundaries(lines->outlines, lines->frame,
                                 &(MdlPen){move, line, curve, close_loop, &stroker});
    finish_stroke(&stroker);
}
