#include "bridge/thumbnail.h"

#include "base/memory.h"
#include "bridge/view.h"

#include <math.h>
#include <string.h>

/* Adds a row to `sums`, which holds the weighted channels and the weight of each box. */
static void add_row(const MdlPicture *picture, const float *row, const float *alpha, int box,
                    float *sums)
{
    int channels = picture->channels;
    for (int left = 0; left < picture->width; left += box, sums += channels + 1) {
        for (int x = left; x < MIN(left + box, picture->width); x++) {
            float weight = alpha[x];
            for (int c = 0; c < channels; c++) {
                float value = row[(size_t)x * channels + c];
                sums[c] += isfinite(value) ? weight * value : 0;
            }
            sums[channels] += weight;
        }
    }
}

static void sums_to_means(const MdlPicture *picture, int box, int rows, float *sums)
{
    int channels = picture->channels;
    for (int left = 0; left < picture->width; left += box, sums += channels + 1) {
        for (int c = 0; c < channels; c++)
            sums[c] = sums[channels] > 0 ? sums[c] / sums[channels] : 0;
        sums[channels] /= (float)rows * (float)MIN(box, picture->width - left);
    }
}

/* Shows an indexed image in the colours of its map, as its new layer will be. */
static void snap_to_color_map(const MdlEncoding *encoding, float *row, int width, void *indices)
{
    const Babl *floats = mdl_encoding_format(encoding, MDL_SAMPLE_FLOAT, FALSE);
    babl_process(babl_fish(floats, encoding->stored), row, indices, width);
    babl_process(babl_fish(encoding->stored, floats), indices, row, width);
}

static void read_row(const MdlMember *member, const MdlView *view, int y, float *row, float *alpha)
{
    size_t width = member->area.width;
    if (view) {
        mdl_view_paint_row(view, y, row, alpha);
    } else {
        mdl_picture_read(member->picture, y * width, width, row);
        mdl_member_read_alpha(member, y * width, width, alpha);
    }
}

MdlThumbnail *mdl_thumbnail_new(const MdlSnapshot *source, const MdlPartition *partition,
                                const MdlParams *params, int longest_side, GError **error)
{
    const MdlMember *member = source->members[0];
    const MdlPicture *picture = member->picture;
    g_autoptr(MdlView) view = partition ? mdl_view_new(source, 0, partition, params, error) : NULL;
    if (partition && !view)
        return NULL;
    int box = (MAX(picture->width, picture->height) + longest_side - 1) / longest_side;
    int width = (picture->width + box - 1) / box, height = (picture->height + box - 1) / box;
    size_t sum_count = (size_t)width * (picture->channels + 1);

    g_autofree float *row = MDL_NEW(float, (size_t)picture->width * picture->channels, error);
    g_autofree float *alpha = MDL_NEW(float, picture->width, error);
    g_autofree uint8_t *indices = MDL_NEW(uint8_t, (size_t)picture->width * 2, error);
    g_autofree float *sums = MDL_NEW(float, sum_count, error);
    MdlThumbnail *thumbnail = mdl_alloc(1, sizeof *thumbnail + (size_t)width * height * 4, error);
    if (!thumbnail)
        return NULL;
    *thumbnail = (MdlThumbnail){.width = width, .height = height};

    const Babl *to_srgb = babl_fish(mdl_encoding_format(&member->encoding, MDL_SAMPLE_FLOAT, TRUE),
                                    babl_format("R'G'B'A u8"));
    for (int top = 0; top < picture->height; top += box) {
        int rows = MIN(box, picture->height - top);
        memset(sums, 0, sum_count * sizeof *sums);
        for (int y = top; y < top + rows; y++) {
            read_row(member, view, y, row, alpha);
            if (babl_format_is_palette(member->encoding.stored))
                snap_to_color_map(&member->encoding, row, picture->width, indices);
            add_row(picture, row, alpha, box, sums);
        }
        sums_to_means(picture, box, rows, sums);
        babl_process(to_srgb, sums, thumbnail->pixels + (size_t)(top / box) * width * 4, width);
    }
    return thumbnail;
}
