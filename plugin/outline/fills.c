#include "outline/fills.h"

#include "base/memory.h"
#include "engine/color.h"

#include <math.h>
#include <string.h>

void mdl_color_to_srgb(const MdlPicture *picture, const float *color, uint8_t rgb[3])
{
    int channels = picture->channels;
    float values[3];
    for (int c = 0; c < 3; c++)
        values[c] = color[channels < 3 ? 0 : c];
    if (picture->space.to_linear && (channels == 1 || channels == 3)) {
        mdl_color_to_linear(&picture->space, channels, color, 1, values);
        for (int c = 0; c < 3; c++)
            values[c] = values[c] <= 0.0031308f ? 12.92f * values[c]
                                                : 1.055f * powf(values[c], 1 / 2.4f) - 0.055f;
    }
    mdl_samples_from_floats(values, 3, MDL_SAMPLE_U8, rgb);
}

static MdlFill fill_with(const MdlPicture *picture, const float *color)
{
    MdlFill fill = {.name = "#", .color = color};
    mdl_color_to_srgb(picture, color, fill.rgb);
    for (int digit = 0; digit < 6; digit++)
        fill.name[1 + digit] = "0123456789abcdef"[fill.rgb[digit / 2] >> (digit % 2 ? 0 : 4) & 15];
    return fill;
}

static void group_by_ink(MdlFills *fills, const MdlPicture *picture, const MdlPartition *partition)
{
    for (int ink = 0; ink < partition->ink_count; ink++)
        fills->fills[fills->count++] =
            fill_with(picture, partition->inks + (size_t)ink * partition->channels);
    for (uint32_t label = 1; label <= partition->count; label++)
        fills->fill_of[label] = partition->ink_of[label];
}

static void group_by_color(MdlFills *fills, const MdlPicture *picture,
                           const MdlPartition *partition)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (uint32_t label = 1; label <= partition->count; label++) {
        MdlFill fill = fill_with(picture, partition->colors + (size_t)label * partition->channels);
        void *key = GUINT_TO_POINTER(fill.rgb[0] << 16 | fill.rgb[1] << 8 | fill.rgb[2]);
        void *index = GUINT_TO_POINTER(fills->count);
        if (!g_hash_table_lookup_extended(known, key, NULL, &index)) {
            index = GUINT_TO_POINTER(fills->count);
            g_hash_table_insert(known, key, index);
            fills->fills[fills->count++] = fill;
        }
        fills->fill_of[label] = GPOINTER_TO_UINT(index);
    }
}

static void list_labels(MdlFills *fills, uint32_t label_count)
{
    for (uint32_t label = 1; label <= label_count; label++)
        fills->fills[fills->fill_of[label]].label_count++;
    uint32_t *next = fills->labels;
    for (MdlFill *fill = fills->fills; fill < fills->fills + fills->count; fill++) {
        fill->labels = next;
        next += fill->label_count;
        fill->label_count = 0;
    }
    for (uint32_t label = 1; label <= label_count; label++) {
        MdlFill *fill = &fills->fills[fills->fill_of[label]];
        fills->labels[fill->labels - fills->labels + fill->label_count++] = label;
    }
}

/* Adds `count` pixels to their fills' areas, and returns how many are transparent. */
static size_t add_areas(MdlFills *fills, const uint32_t *labels, size_t count, size_t stride)
{
    size_t outside = 0;
    for (size_t start = 0, end; start < count; start = end) {
        uint32_t label = labels[start * stride];
        for (end = start + 1; end < count && labels[end * stride] == label;)
            end++;
        *(label == MDL_OUTSIDE ? &outside : &fills->fills[fills->fill_of[label]].area) +=
            end - start;
    }
    return outside;
}

static void measure(MdlFills *fills, const MdlPartition *partition)
{
    size_t width = partition->width, height = partition->height;
    const uint32_t *labels = partition->labels;
    size_t most = add_areas(fills, labels, width, 1) +
                  add_areas(fills, labels + (height - 1) * width, width, 1) +
                  add_areas(fills, labels, height, width) +
                  add_areas(fills, labels + width - 1, height, width);
    for (uint32_t i = 0; i < fills->count; i++) {
        if (fills->fills[i].area > most) {
            most = fills->fills[i].area;
            fills->background = i;
        }
        fills->fills[i].area = 0;
    }
    add_areas(fills, labels, width * height, 1);
}

MdlFills *mdl_fills_new(const MdlPicture *picture, const MdlPartition *partition, GError **error)
{
    g_autoptr(MdlFills) fills = g_new0(MdlFills, 1);
    fills->fills = MDL_NEW(
        MdlFill, partition->ink_count ? (size_t)partition->ink_count : partition->count, error);
    fills->fill_of = MDL_NEW(uint32_t, (size_t)partition->count + 1, error);
    fills->labels = MDL_NEW(uint32_t, partition->count, error);
    if (!fills->labels)
        return NULL;
    fills->background = fills->fill_of[MDL_OUTSIDE] = MDL_NO_FILL;
    (partition->ink_count ? group_by_ink : group_by_color)(fills, picture, partition);
    list_labels(fills, partition->count);
    measure(fills, partition);
    return g_steal_pointer(&fills);
}

void mdl_fills_free(MdlFills *fills)
{
    if (!fills)
        return;
    g_free(fills->fills);
    g_free(fills->fill_of);
    g_free(fills->labels);
    g_free(fills);
}

void mdl_outlines_draw_fill(const MdlOutlines *outlines, const MdlFill *fill, const MdlPen *pen)
{
    for (uint32_t i = 0; i < fill->label_count; i++)
        mdl_outlines_draw_region(outlines, fill->labels[i], pen);
}
