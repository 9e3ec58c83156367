#include "bridge/strips.h"

#include "base/memory.h"
#include "base/simd.h"

#include <string.h>

/* Of GIMP's tiles, so that each crosses the wire once. */
#define TILE_SIDE 128

MdlStrip mdl_strip_at(GeglRectangle area, int top)
{
    int rows = MIN(TILE_SIDE, area.height - top);
    return (MdlStrip){top, rows, (size_t)top * area.width, (size_t)rows * area.width};
}

void *mdl_strip_alloc(GeglRectangle area, int channels, GError **error)
{
    return mdl_alloc(mdl_strip_at(area, 0).pixels, channels * sizeof(float), error);
}

static GeglRectangle strip_in(MdlPlacedBuffer placed, GeglRectangle area, MdlStrip strip)
{
    return (GeglRectangle){area.x - placed.x, area.y - placed.y + strip.top, area.width,
                           strip.rows};
}

void mdl_strip_get(MdlPlacedBuffer from, GeglRectangle area, MdlStrip strip, const Babl *format,
                   void *samples)
{
    GeglRectangle rectangle = strip_in(from, area, strip);
    gegl_buffer_get(from.buffer, &rectangle, 1, format, samples, GEGL_AUTO_ROWSTRIDE,
                    GEGL_ABYSS_NONE);
}

static gboolean is_blank(const char *pixels, size_t row_bytes, int rows, size_t stride)
{
    for (int y = 0; y < rows; y++, pixels += stride)
        if (pixels[0] || memcmp(pixels, pixels + 1, row_bytes - 1) != 0)
            return FALSE;
    return TRUE;
}

/* Leaves out the transparent tiles, which are most of an ink's layer. */
static void set_strip(GeglBuffer *buffer, GeglRectangle strip, const Babl *format,
                      const char *pixels)
{
    size_t size = babl_format_get_bytes_per_pixel(format), stride = size * strip.width;
    GeglRectangle held;
    if (!gegl_rectangle_intersect(&held, &strip, gegl_buffer_get_extent(buffer)))
        return;
    for (int x = held.x; x < held.x + held.width; x += TILE_SIDE) {
        GeglRectangle tile = {x, held.y, MIN(TILE_SIDE, held.x + held.width - x), held.height};
        const char *corner = pixels + (tile.y - strip.y) * stride + (tile.x - strip.x) * size;
        if (!babl_format_has_alpha(format) ||
            !is_blank(corner, tile.width * size, tile.height, stride))
            gegl_buffer_set(buffer, &tile, 0, format, corner, (int)stride);
    }
}

gboolean mdl_strips_write(MdlPlacedBuffer to, GeglRectangle area, const Babl *format,
                          MdlStripFunc make_strip, void *data, MdlProgress progress, GError **error)
{
    for (MdlStrip strip = mdl_strip_at(area, 0); strip.rows > 0;
         strip = mdl_strip_at(area, strip.top + strip.rows)) {
        if (!mdl_progress_report(progress, (double)strip.top / area.height, error))
            return FALSE;
        set_strip(to.buffer, strip_in(to, area, strip), format, make_strip(strip, data));
    }
    gegl_buffer_flush(to.buffer);
    return TRUE;
}

MDL_INLINE void copy_items(size_t size, size_t count, const char *from, size_t from_step, char *to,
                           size_t to_step)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

void mdl_copy_spaced(size_t size, size_t count, const void *from, size_t from_step, void *to,
                     size_t to_step)
{
    /* The 8-bit sizes get loops without a call. */
    MDL_FOR_CHANNELS(size, copy_items, count, from, from_step, to, to_step);
}
