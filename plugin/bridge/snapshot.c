#include "bridge/snapshot.h"

#include "base/memory.h"
#include "base/simd.h"
#include "pipeline/paint.h"

#include <math.h>
#include <string.h>

/* A whole number of tile rows, so that each tile crosses the wire to GIMP once. */
#define STRIP_ROWS 128

typedef struct {
    int top, rows;
    size_t first, pixels;
} Strip;

static Strip strip_at(const MdlSnapshot *snapshot, int top)
{
    int rows = MIN(STRIP_ROWS, snapshot->area.height - top);
    size_t width = snapshot->area.width;
    return (Strip){top, rows, top * width, rows * width};
}

static void *samples_at(const MdlPicture *picture, size_t pixel)
{
    return (char *)picture->samples + pixel * picture->channels * mdl_sample_size(picture->type);
}

static void get_strip(const MdlSnapshot *snapshot, MdlPlacedBuffer from, Strip strip,
                      const Babl *format, void *samples)
{
    GeglRectangle rectangle = {snapshot->area.x - from.x, snapshot->area.y - from.y + strip.top,
                               snapshot->area.width, strip.rows};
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
static void read_color_and_alpha(MdlSnapshot *snapshot, MdlPlacedBuffer pixels, Strip strip,
                                 char *mixed)
{
    const MdlPicture *picture = snapshot->picture;
    size_t alpha = mdl_sample_size(picture->type), color = alpha * picture->channels;
    get_strip(snapshot, pixels, strip,
              mdl_encoding_format(&snapshot->encoding, picture->type, TRUE), mixed);
    copy_spaced(color, strip.pixels, mixed, color + alpha, samples_at(picture, strip.first), color);
    copy_spaced(alpha, strip.pixels, mixed + color, color + alpha,
                samples_at(snapshot->alpha, strip.first), alpha);
}

/* `alpha` has room for the strip twice. Returns whether the strip is opaque. */
static gboolean read_coverage(MdlSnapshot *snapshot, const MdlPlacedBuffer *masks, int mask_count,
                              Strip strip, float *alpha)
{
    float *mask = alpha + strip.pixels;
    mdl_picture_read(snapshot->alpha, strip.first, strip.pixels, alpha);
    for (int m = 0; m < mask_count; m++) {
        const Babl *space = babl_format_get_space(gegl_buffer_get_format(masks[m].buffer));
        get_strip(snapshot, masks[m], strip, babl_format_with_space("Y float", space), mask);
        for (size_t i = 0; i < strip.pixels; i++)
            alpha[i] *= mask[i];
    }

    uint8_t *coverage = snapshot->picture->coverage + strip.first, common = 255;
    for (size_t i = 0; i < strip.pixels; i++) {
        alpha[i] = alpha[i] > 0 ? MIN(alpha[i], 1.0f) : 0.0f; /* NaN is transparent */
        int level = (int)(alpha[i] * 255 + 0.5f);
        coverage[i] = (uint8_t)(alpha[i] > 0 ? MAX(level, 1) : 0);
        common &= coverage[i];
    }
    mdl_samples_from_floats(alpha, strip.pixels, snapshot->alpha->type,
                            samples_at(snapshot->alpha, strip.first));
    return common == 255;
}

/* The way through linear light leaves errors in the last bits, and the partition can turn on them.
 * On the 16-bit grid, a linear copy of a picture has the very values of the original. */
MDL_VECTORIZED
static void round_to_16_bits(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = rintf(samples[i] * 65535) * (1.0f / 65535);
}

static MdlSnapshot *snapshot_new(const Babl *format, GeglRectangle area, gboolean masked,
                                 GError **error)
{
    g_autoptr(MdlSnapshot) snapshot = g_new0(MdlSnapshot, 1);
    snapshot->area = area;
    snapshot->encoding = mdl_encoding_for(format);
    MdlSampleType type = snapshot->encoding.type;
    snapshot->picture =
        mdl_picture_new(area.width, area.height, snapshot->encoding.channels, type, error);
    if (!snapshot->picture)
        return NULL;
    snapshot->picture->space = mdl_encoding_color_space(&snapshot->encoding);
    if (masked || babl_format_has_alpha(format)) {
        snapshot->alpha = mdl_picture_new(area.width, area.height, 1, type, error);
        snapshot->picture->coverage = MDL_NEW(uint8_t, (size_t)area.width * area.height, error);
        if (!snapshot->alpha || !snapshot->picture->coverage)
            return NULL;
    }
    return g_steal_pointer(&snapshot);
}

/* Room for one strip of float pixels with alpha. */
static void *new_strip_buffer(const MdlSnapshot *snapshot, GError **error)
{
    return MDL_NEW(float, strip_at(snapshot, 0).pixels *(snapshot->encoding.channels + 1), error);
}

MdlSnapshot *mdl_snapshot_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                               GeglRectangle area, MdlProgress progress, GError **error)
{
    g_autoptr(MdlSnapshot) snapshot =
        snapshot_new(gegl_buffer_get_format(pixels.buffer), area, mask_count > 0, error);
    g_autofree void *scratch = snapshot ? new_strip_buffer(snapshot, error) : NULL;
    if (!scratch)
        return NULL;

    MdlPicture *picture = snapshot->picture;
    gboolean opaque = TRUE;
    for (int top = 0; top < area.height; top += STRIP_ROWS) {
        if (!mdl_progress_report(progress, (double)top / area.height, error))
            return NULL;
        Strip strip = strip_at(snapshot, top);
        if (snapshot->alpha) {
            read_color_and_alpha(snapshot, pixels, strip, scratch);
            opaque &= read_coverage(snapshot, masks, mask_count, strip, scratch);
        } else {
            get_strip(snapshot, pixels, strip,
                      mdl_encoding_format(&snapshot->encoding, picture->type, FALSE),
                      samples_at(picture, strip.first));
        }
        if (snapshot->encoding.linear)
            round_to_16_bits(samples_at(picture, strip.first), strip.pixels * picture->channels);
    }
    if (opaque)
        g_clear_pointer(&picture->coverage, g_free);
    return g_steal_pointer(&snapshot);
}

void mdl_snapshot_free(MdlSnapshot *snapshot)
{
    if (!snapshot)
        return;
    mdl_picture_free(snapshot->picture);
    mdl_picture_free(snapshot->alpha);
    g_free(snapshot);
}

gboolean mdl_snapshot_write_result(const MdlSnapshot *snapshot, const MdlPartition *partition,
                                   GeglBuffer *buffer, MdlProgress progress, GError **error)
{
    g_autofree char *colors = new_strip_buffer(snapshot, error);
    g_autofree char *mixed = new_strip_buffer(snapshot, error);
    if (!colors || !mixed)
        return FALSE;

    MdlSampleType type = snapshot->encoding.type;
    const Babl *format = mdl_encoding_format(&snapshot->encoding, type, snapshot->alpha != NULL);
    size_t alpha = mdl_sample_size(type), color = alpha * partition->channels;
    for (int top = 0; top < partition->height; top += STRIP_ROWS) {
        if (!mdl_progress_report(progress, (double)top / partition->height, error))
            return FALSE;
        Strip strip = strip_at(snapshot, top);
        mdl_paint_rows(partition, top, strip.rows, type, colors);
        if (snapshot->alpha) {
            copy_spaced(color, strip.pixels, colors, color, mixed, color + alpha);
            copy_spaced(alpha, strip.pixels, samples_at(snapshot->alpha, strip.first), alpha,
                        mixed + color, color + alpha);
        }
        gegl_buffer_set(buffer, GEGL_RECTANGLE(0, top, partition->width, strip.rows), 0, format,
                        snapshot->alpha ? mixed : colors, GEGL_AUTO_ROWSTRIDE);
    }
    gegl_buffer_flush(buffer);
    return TRUE;
}
