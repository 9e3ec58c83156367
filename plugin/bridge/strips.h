/* Pixels travel to and from GIMP in strips of whole rows. */
#pragma once

#include "base/picture.h"
#include "base/progress.h"

#include <gegl.h>

/* A buffer and the place of its corner in the image. */
typedef struct {
    GeglBuffer *buffer;
    int x, y;
} MdlPlacedBuffer;

static inline void mdl_placed_buffer_clear(MdlPlacedBuffer *placed)
{
    g_clear_object(&placed->buffer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlPlacedBuffer, mdl_placed_buffer_clear)

typedef struct {
    int top, rows;        /* from the top of the area */
    size_t first, pixels; /* likewise */
} MdlStrip;

/* The strip of `area` that starts at its row `top`. Past the end it has no rows. */
MdlStrip mdl_strip_at(GeglRectangle area, int top);

/* Room for one strip of `area` with `channels` floats per pixel. */
void *mdl_strip_alloc(GeglRectangle area, int channels, GError **error);

/* What lies outside the buffer reads as zeros. */
void mdl_strip_get(MdlPlacedBuffer from, GeglRectangle area, MdlStrip strip, const Babl *format,
                   void *samples);

/* Returns a strip's pixels, which stay the function's own. */
typedef const void *(*MdlStripFunc)(MdlStrip strip, void *data);

/* Fills the part of `area` that a new, empty buffer holds. */
gboolean mdl_strips_write(MdlPlacedBuffer to, GeglRectangle area, const Babl *format,
                          MdlStripFunc make_strip, void *data, MdlProgress progress,
                          GError **error);

/* Copies `count` items of `size` bytes that lie a step apart, such as the alpha of whole pixels. */
void mdl_copy_spaced(size_t size, size_t count, const void *from, size_t from_step, void *to,
                     size_t to_step);

/* The share of `whole` for one of `count` equal steps. */
static inline MdlProgress mdl_progress_step(MdlProgress whole, int step, int count)
{
    return mdl_progress_part(whole, (double)step / count, (step + 1.0) / count);
}

static inline void *mdl_samples_at(const MdlPicture *picture, size_t pixel)
{
    return (char *)picture->samples + pixel * picture->channels * mdl_sample_size(picture->type);
}
