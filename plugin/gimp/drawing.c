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
