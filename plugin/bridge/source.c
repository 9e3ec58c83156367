#include "bridge/source.h"

#include "base/memory.h"
#include "base/simd.h"
#include "engine/paint.h"

#include <string.h>

/* A whole number of tile rows, so that each tile crosses the wire to GIMP once. */
#define STRIP_ROWS 128

typedef struct {
    int top, rows;
    size_t first, pixels;
} Strip;

static Strip strip_at(const MdlSource *source, int top)
{
    int rows = MIN(STRIP_ROWS, source->area.height - top);
    size_t width = source->area.width;
    return (Strip){top, rows, top * width, rows * width};
}

static void *samples_at(const MdlPicture *picture, size_t pixel)
{
    return (char *)picture->samples + pixel * picture->channels * mdl_sample_size(picture->type);
}

static void get_strip(const MdlSource *source, MdlPlacedBuffer from, Strip strip,
                      const Babl *format, void *samples)
{
    GeglRectangle rectangle = {source->area.x - from.x, source->area.y - from.y + strip.top,
                               source->area.width, strip.rows};
    gegl_buffer_get(from.buffer, &rectangle, 1, format, samples, GEGL_AUTO_ROWSTRIDE,
                    GEGL_ABYSS_NONE);
}

MDL_INLINE void copy_items(size_t size, size_t count, const char *from, size_t from_step, char *to,
                           size_t to_step)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

/* Moves colour or alpha into or out of whole pixels. The 8-bit sizes get loops without a call. */
static void copy_spaced(size_t size, size_t count, const char *from, size_t from_step, char *to,
                        size_t to_step)
{
    MDL_FOR_CHANNELS(size, copy_items, count, from, from_step, to, to_step);
}

/* `mixed` has room for the strip with alpha. */
static void read_color_and_alpha(MdlSource *source, MdlPlacedBuffer pixels, Strip strip,
                                 char *mixed)
{
    const MdlPicture *picture = source->picture;
    size_t alpha = mdl_sample_size(picture->type), color = alpha * picture->channels;
    get_strip(source, pixels, strip, mdl_encoding_format(&source->encoding, picture->type, TRUE),
              mixed);
    copy_spaced(color, strip.pixels, mixed, color + alpha, samples_at(picture, strip.first), color);
    copy_spaced(alpha, strip.pixels, mixed + color, color + alpha,
                samples_at(source->alpha, strip.first), alpha);
}

/* `alpha` has room for the strip twice. Returns whether the strip is opaque. */
static gboolean read_coverage(MdlSource *source, const MdlPlacedBuffer *masks, int mask_count,
                              Strip strip, float *alpha)
{
    float *mask = alpha + strip.pixels;
    mdl_picture_read(source->alpha, strip.first, strip.pixels, alpha);
    for (int m = 0; m < mask_count; m++) {
        const Babl *space = babl_format_get_space(gegl_buffer_get_format(masks[m].buffer));
        get_strip(source, masks[m], strip, babl_format_with_space("Y float", space), mask);
        for (size_t i = 0; i < strip.pixels; i++)
            alpha[i] *= mask[i];
    }

    uint8_t *coverage = source->picture->coverage + strip.first, common = 255;
    for (size_t i = 0; i < strip.pixels; i++) {
        alpha[i] = alpha[i] > 0 ? MIN(alpha[i], 1.0f) : 0.0f; /* NaN is transparent */
        int level = (int)(alpha[i] * 255 + 0.5f);
        coverage[i] = (uint8_t)(alpha[i] > 0 ? MAX(level, 1) : 0);
        common &= coverage[i];
    }
    mdl_samples_from_floats(alpha, strip.pixels, source->alpha->type,
                            samples_at(source->alpha, strip.first));
    return common == 255;
}

static MdlSource *source_new(const Babl *format, GeglRectangle area, gboolean masked,
                             GError **error)
{
    g_autoptr(MdlSource) source = g_new0(MdlSource, 1);
    source->area = area;
    source->encoding = mdl_encoding_for(format);
    MdlSampleType type = source->encoding.type;
    source->picture =
        mdl_picture_new(area.width, area.height, source->encoding.channels, type, error);
    if (!source->picture)
        return NULL;
    source->picture->space = mdl_encoding_color_space(&source->encoding);
    if (masked || babl_format_has_alpha(format)) {
        source->alpha = mdl_picture_new(area.width, area.height, 1, type, error);
        source->picture->coverage = MDL_NEW(uint8_t, (size_t)area.width * area.height, error);
        if (!source->alpha || !source->picture->coverage)
            return NULL;
    }
    return g_steal_pointer(&source);
}

/* Room for one strip of float pixels with alpha. */
static void *new_strip_buffer(const MdlSource *source, GError **error)
{
    return MDL_NEW(float, strip_at(source, 0).pixels *(source->encoding.channels + 1), error);
}

MdlSource *mdl_source_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                           GeglRectangle area, MdlProgress progress, GError **error)
{
    g_autoptr(MdlSource) source =
        source_new(gegl_buffer_get_format(pixels.buffer), area, mask_count > 0, error);
    g_autofree void *scratch = source ? new_strip_buffer(source, error) : NULL;
    if (!scratch)
        return NULL;

    MdlPicture *picture = source->picture;
    gboolean opaque = TRUE;
    for (int top = 0; top < area.height; top += STRIP_ROWS) {
        if (!mdl_progress_report(progress, (double)top / area.height, error))
            return NULL;
        Strip strip = strip_at(source, top);
        if (source->alpha) {
            read_color_and_alpha(source, pixels, strip, scratch);
            opaque &= read_coverage(source, masks, mask_count, strip, scratch);
        } else {
            get_strip(source, pixels, strip,
                      mdl_encoding_format(&source->encoding, picture->type, FALSE),
                      samples_at(picture, strip.first));
        }
    }
    if (opaque)
        g_clear_pointer(&picture->coverage, g_free);
    return g_steal_pointer(&source);
}

void mdl_source_free(MdlSource *source)
{
    if (!source)
        return;
    mdl_picture_free(source->picture);
    mdl_picture_free(source->alpha);
    g_free(source);
}

gboolean mdl_source_write_result(const MdlSource *source, const MdlPartition *partition,
                                 GeglBuffer *buffer, MdlProgress progress, GError **error)
{
    g_autofree char *colors = new_strip_buffer(source, error);
    g_autofree char *mixed = new_strip_buffer(source, error);
    if (!colors || !mixed)
        return FALSE;

    MdlSampleType type = source->encoding.type;
    const Babl *format = mdl_encoding_format(&source->encoding, type, source->alpha != NULL);
    size_t alpha = mdl_sample_size(type), color = alpha * partition->channels;
    for (int top = 0; top < partition->height; top += STRIP_ROWS) {
        if (!mdl_progress_report(progress, (double)top / partition->height, error))
            return FALSE;
        Strip strip = strip_at(source, top);
        mdl_paint_rows(partition, top, strip.rows, type, colors);
        if (source->alpha) {
            copy_spaced(color, strip.pixels, colors, color, mixed, color + alpha);
            copy_spaced(alpha, strip.pixels, samples_at(source->alpha, strip.first), alpha,
                        mixed + color, color + alpha);
        }
        gegl_buffer_set(buffer, GEGL_RECTANGLE(0, top, partition->width, strip.rows), 0, format,
                        source->alpha ? mixed : colors, GEGL_AUTO_ROWSTRIDE);
    }
    gegl_buffer_flush(buffer);
    return TRUE;
}
