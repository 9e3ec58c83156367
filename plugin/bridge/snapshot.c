#include "bridge/snapshot.h"

#include "base/error.h"
#include "base/memory.h"
#include "bridge/own-colors.h"
#include "engine/source.h"
#include "inks/list.h"

#include <glib/gi18n.h>
#include <string.h>

int mdl_snapshot_first_channel(const MdlSnapshot *snapshot, int member)
{
    int channel = 0;
    for (int m = 0; m < member; m++)
        channel += snapshot->members[m]->picture->channels;
    return channel;
}

/* Copies a span of `member` into the stack. What it hides counts as black, whatever its colour. */
static void stack_span(const MdlPicture *member, size_t first, size_t count, int channel,
                       MdlPicture *stack)
{
    size_t sample = mdl_sample_size(stack->type), size = sample * member->channels;
    size_t step = sample * stack->channels;
    char *to = (char *)mdl_samples_at(stack, first) + channel * sample;
    float floats[3 * MDL_SPAN];
    const void *from = mdl_samples_at(member, first);
    if (member->type != stack->type) {
        mdl_picture_read(member, first, count, floats);
        from = floats;
    }
    mdl_copy_spaced(size, count, from, size, to, step);
    for (size_t i = 0; member->coverage && i < count; i++) {
        if (!member->coverage[first + i])
            memset(to + i * step, 0, size);
        if (stack->coverage)
            stack->coverage[first + i] =
                MAX(channel ? stack->coverage[first + i] : 0, member->coverage[first + i]);
    }
}

static MdlPicture *stack_members(const MdlSnapshot *snapshot, GError **error)
{
    MdlSampleType type = snapshot->members[0]->picture->type;
    gboolean opaque = FALSE;
    for (int m = 0; m < snapshot->count; m++) {
        const MdlPicture *picture = snapshot->members[m]->picture;
        type = picture->type == type ? type : MDL_SAMPLE_FLOAT;
        opaque |= !picture->coverage;
    }
    size_t total = (size_t)snapshot->area.width * snapshot->area.height;
    g_autoptr(MdlPicture) stack =
        mdl_picture_new(snapshot->area.width, snapshot->area.height,
                        mdl_snapshot_first_channel(snapshot, snapshot->count), type, error);
    if (stack && !opaque)
        stack->coverage = MDL_NEW(uint8_t, total, error);
    if (!stack || (!opaque && !stack->coverage))
        return NULL;
#pragma omp parallel for
    for (size_t first = 0; first < total; first += MDL_SPAN)
        for (int m = 0; m < snapshot->count; m++)
            stack_span(snapshot->members[m]->picture, first, MIN(MDL_SPAN, total - first),
                       mdl_snapshot_first_channel(snapshot, m), stack);
    return g_steal_pointer(&stack);
}

MdlSnapshot *mdl_snapshot_new(GPtrArray *members, GError **error)
{
    g_autoptr(MdlSnapshot) snapshot = g_new0(MdlSnapshot, 1);
    snapshot->count = (int)members->len;
    snapshot->members = (MdlMember **)g_ptr_array_steal(members, NULL);
    snapshot->area = snapshot->members[0]->area;
    snapshot->picture =
        snapshot->count == 1 ? snapshot->members[0]->picture : stack_members(snapshot, error);
    return snapshot->picture ? g_steal_pointer(&snapshot) : NULL;
}

void mdl_snapshot_free(MdlSnapshot *snapshot)
{
    if (!snapshot)
        return;
    if (snapshot->count > 1)
        mdl_picture_free(snapshot->picture);
    for (int m = 0; m < snapshot->count; m++)
        mdl_member_free(snapshot->members[m]);
    g_free(snapshot->members);
    g_free(snapshot);
}

GStrv mdl_snapshot_channel_names(const MdlSnapshot *snapshot)
{
    static const char *const suffixes[] = {" red", " green", " blue"};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int m = 0; m < snapshot->count; m++) {
        const MdlMember *member = snapshot->members[m];
        gboolean grey = member->picture->channels == 1;
        for (int c = 0; c < (grey ? 1 : 3); c++)
            g_strv_builder_take(names, g_strconcat(member->name, grey ? "" : suffixes[c], NULL));
    }
    return g_strv_builder_end(names);
}

/* An indexed layer would silently show another colour for an ink that its map lacks. */
static gboolean check_color_map(const Babl *stored, const char *inks, GError **error)
{
    if (!babl_format_is_palette(stored))
        return TRUE;
    MdlInkList list;
    if (!mdl_ink_list_parse(inks, &list, error))
        return FALSE;
    const Babl *srgb = babl_format("R'G'B' u8");
    for (int ink = 0; ink < list.count; ink++) {
        const uint8_t *rgb = list.rgb[ink];
        uint8_t index[2], shown[3];
        babl_process(babl_fish(srgb, stored), rgb, index, 1);
        babl_process(babl_fish(stored, srgb), index, shown, 1);
        if (memcmp(rgb, shown, sizeof shown) != 0) {
            g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                        _("The indexed image lacks the ink #%02x%02x%02x: convert it to RGB first"),
                        rgb[0], rgb[1], rgb[2]);
            return FALSE;
        }
    }
    return TRUE;
}

MdlPartition *mdl_snapshot_partition(const MdlSnapshot *snapshot, const MdlSettings *settings,
                                     MdlRunner *runner, MdlProgress progress, GError **error)
{
    if (!check_color_map(snapshot->members[0]->encoding.stored, settings->params.inks, error))
        return NULL;
    MdlPicture picture = *snapshot->picture;
    if (settings->detail)
        picture.detail = (uint8_t *)g_bytes_get_data(settings->detail, NULL);
    g_autoptr(MdlPartition) partition =
        mdl_runner_run(runner, &picture, &settings->params, progress, error);
    if (partition && snapshot->count > 1 && !settings->params.inks &&
        !mdl_own_colors_fit(snapshot, partition, error))
        return NULL;
    return g_steal_pointer(&partition);
}
