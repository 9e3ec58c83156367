#include "bridge/member.h"

#include "base/memory.h"
#include "base/simd.h"
#include "engine/source.h"

#include <math.h>

/* `mixed` has room for the strip with alpha. */
static void read_color_and_alpha(MdlMember *member, MdlPlacedBuffer pixels, MdlStrip strip,
                                 char *mixed)
{
    const MdlPicture *picture = member->picture;
    size_t alpha = mdl_sample_size(picture->type), color = alpha * picture->channels;
    mdl_strip_get(pixels, member->area, strip,
                  mdl_encoding_format(&member->encoding, picture->type, TRUE), mixed);
    mdl_copy_spaced(color, strip.pixels, mixed, color + alpha, mdl_samples_at(picture, strip.first),
                    color);
    mdl_copy_spaced(alpha, strip.pixels, mixed + color, color + alpha,
                    mdl_samples_at(member->alpha, strip.first), alpha);
}

/* Limits `alpha` to 0..1. Returns whether all is opaque. */
MDL_VECTORIZED
static gboolean alpha_to_coverage(float *restrict alpha, size_t count, uint8_t *restrict coverage)
{
    uint8_t common = 255;
    for (size_t i = 0; i < count; i++) {
        alpha[i] = alpha[i] > 0 ? MIN(alpha[i], 1.0f) : 0.0f; /* NaN is transparent */
        int level = (int)(alpha[i] * 255 + 0.5f);
        coverage[i] = (uint8_t)(alpha[i] > 0 ? MAX(level, 1) : 0);
        common &= coverage[i];
    }
    return common == 255;
}

/* `alpha` has room for the strip twice. Returns whether the strip is opaque. */
static gboolean read_coverage(MdlMember *member, const MdlPlacedBuffer *masks, int mask_count,
                              MdlStrip strip, float *alpha)
{
    float *mask = alpha + strip.pixels;
    mdl_picture_read(member->alpha, strip.first, strip.pixels, alpha);
    for (int m = 0; m < mask_count; m++) {
        const Babl *space = babl_format_get_space(gegl_buffer_get_format(masks[m].buffer));
        mdl_strip_get(masks[m], member->area, strip, babl_format_with_space("Y float", space),
                      mask);
        for (size_t i = 0; i < strip.pixels; i++)
            alpha[i] *= mask[i];
    }
    gboolean opaque =
        alpha_to_coverage(alpha, strip.pixels, member->picture->coverage + strip.first);
    mdl_samples_from_floats(alpha, strip.pixels, member->alpha->type,
                            mdl_samples_at(member->alpha, strip.first));
    return opaque;
}

/* The way through linear light leaves errors in the last bits, and the partition can turn on them.
 * On the 16-bit grid, a linear copy of a picture has the very values of the original. */
MDL_VECTORIZED
static void round_to_16_bits(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = rintf(samples[i] * 65535) * (1.0f / 65535);
}

static MdlMember *member_new(MdlPlacedBuffer pixels, GeglRectangle area, gboolean masked,
                             GError **error)
{
    const Babl *format = gegl_buffer_get_format(pixels.buffer);
    g_autoptr(MdlMember) member = g_new(MdlMember, 1);
    *member = (MdlMember){.area = area,
                          .has_alpha = masked || babl_format_has_alpha(format),
                          .encoding = mdl_encoding_for(format)};
    gegl_rectangle_intersect(&member->held, &area,
                             GEGL_RECTANGLE(pixels.x, pixels.y,
                                            gegl_buffer_get_width(pixels.buffer),
                                            gegl_buffer_get_height(pixels.buffer)));
    MdlSampleType type = member->encoding.type;
    member->picture =
        mdl_picture_new(area.width, area.height, member->encoding.channels, type, error);
    if (!member->picture)
        return NULL;
    member->picture->space = mdl_encoding_color_space(&member->encoding);
    if (member->has_alpha || !gegl_rectangle_equal(&member->held, &area)) {
        member->alpha = mdl_picture_new(area.width, area.height, 1, type, error);
        member->picture->coverage = MDL_NEW(uint8_t, (size_t)area.width * area.height, error);
        if (!member->alpha || !member->picture->coverage)
            return NULL;
    }
    return g_steal_pointer(&member);
}

MdlMember *mdl_member_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                           GeglRectangle area, MdlProgress progress, GError **error)
{
    g_autoptr(MdlMember) member = member_new(pixels, area, mask_count > 0, error);
    g_autofree void *scratch =
        member ? mdl_strip_alloc(area, member->encoding.channels + 1, error) : NULL;
    if (!scratch)
        return NULL;

    MdlPicture *picture = member->picture;
    gboolean opaque = TRUE;
    for (MdlStrip strip = mdl_strip_at(area, 0); strip.rows > 0;
         strip = mdl_strip_at(area, strip.top + strip.rows)) {
        if (!mdl_progress_report(progress, (double)strip.top / area.height, error))
            return NULL;
        void *samples = mdl_samples_at(picture, strip.first);
        if (member->alpha) {
            read_color_and_alpha(member, pixels, strip, scratch);
            opaque &= read_coverage(member, masks, mask_count, strip, scratch);
        } else {
            mdl_strip_get(pixels, area, strip,
                          mdl_encoding_format(&member->encoding, picture->type, FALSE), samples);
        }
        if (member->encoding.linear)
            round_to_16_bits(samples, strip.pixels * picture->channels);
    }
    if (opaque)
        g_clear_pointer(&picture->coverage, g_free);
    return g_steal_pointer(&member);
}

void mdl_member_free(MdlMember *member)
{
    if (!member)
        return;
    g_free(member->name);
    mdl_picture_free(member->picture);
    mdl_picture_free(member->alpha);
    g_free(member);
}

void mdl_member_read_alpha(const MdlMember *member, size_t first, size_t count, float *alpha)
{
    if (member->alpha)
        mdl_picture_read(member->alpha, first, count, alpha);
    for (size_t i = 0; !member->alpha && i < count; i++)
        alpha[i] = 1;
}

GBytes *mdl_member_detail(const MdlMember *member, GError **error)
{
    const MdlSource source = {.picture = member->picture, .high = 1, .peak = 1};
    size_t total = (size_t)member->area.width * member->area.height;
    int channels = member->picture->channels;
    uint8_t *detail = MDL_NEW(uint8_t, total, error);
    if (!detail)
        return NULL;
#pragma omp parallel for
    for (size_t first = 0; first < total; first += MDL_SPAN) {
        float pixels[3 * MDL_SPAN];
        uint8_t coverage[MDL_SPAN];
        int count = (int)MIN(MDL_SPAN, total - first);
        mdl_source_read(&source, first, count, pixels, coverage);
        for (int i = 0; i < count; i++) {
            const float *pixel = pixels + i * channels;
            float level = channels == 1 ? pixel[0] : (pixel[0] + pixel[1] + pixel[2]) / 3;
            detail[first + i] = (uint8_t)(level * coverage[i] + 0.5f);
        }
    }
    return g_bytes_new_take(detail, total);
}
