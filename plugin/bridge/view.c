#include "bridge/view.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/ramp.h"
#include "pipeline/paint.h"

#include <glib/gi18n.h>
#include <string.h>

gboolean mdl_check_color_count(const MdlFills *fills, const char *argument, GError **error)
{
    if (fills->count <= MDL_MAX_INKS)
        return TRUE;
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                _("The result has %u colours, and '%s' takes at most %d: set 'colors'"),
                fills->count, argument, MDL_MAX_INKS);
    return FALSE;
}

/* Takes `length` floats from `start` of each of `rows` rows, and puts them `lead` floats into rows
 * of their own. Those begin as the whole's do. */
static float *take_columns(const float *whole, size_t rows, size_t whole_length, size_t lead,
                           size_t start, size_t length, GError **error)
{
    float *part = whole ? MDL_NEW(float, rows *(lead + length), error) : NULL;
    for (size_t row = 0; part && row < rows; row++) {
        const float *from = whole + row * whole_length;
        float *to = part + row * (lead + length);
        memcpy(to, from, lead * sizeof *to);
        memcpy(to + lead, from + lead + start, length * sizeof *to);
    }
    return part;
}

static gboolean take_channels(const MdlPartition *whole, size_t first, size_t channels,
                              MdlPartition *part, GError **error)
{
    size_t labels = whole->count + 1;
    *part = *whole;
    part->channels = (int)channels;
    part->colors = take_columns(whole->colors, labels, whole->channels, 0, first, channels, error);
    part->inks =
        take_columns(whole->inks, whole->ink_count, whole->channels, 0, first, channels, error);
    part->ramps = take_columns(whole->ramps, labels, mdl_ramp_length(whole->channels),
                               MDL_RAMP_SLOPES, 2 * first, 2 * channels, error);
    return part->colors && !part->inks == !whole->inks && !part->ramps == !whole->ramps;
}

MdlView *mdl_view_new(const MdlSnapshot *snapshot, int member, const MdlPartition *partition,
                      const MdlParams *params, GError **error)
{
    g_autoptr(MdlView) view = g_new(MdlView, 1);
    *view = (MdlView){.member = snapshot->members[member], .dropped = MDL_NO_FILL};
    if (!take_channels(partition, mdl_snapshot_first_channel(snapshot, member),
                       view->member->picture->channels, &view->partition, error))
        return NULL;
    if (params->drop_background || params->ink_layers) {
        view->fills = mdl_fills_new(view->member->picture, &view->partition, error);
        if (!view->fills)
            return NULL;
    }
    if (params->drop_background)
        view->dropped = view->fills->background;
    return g_steal_pointer(&view);
}

void mdl_view_free(MdlView *view)
{
    if (!view)
        return;
    g_clear_pointer(&view->fills, mdl_fills_free);
    g_free(view->partition.colors);
    g_free(view->partition.inks);
    g_free(view->partition.ramps);
    g_free(view);
}

int mdl_view_read_shares(const MdlView *view, size_t *next, MdlBlend shares[MDL_MAX_SHARES])
{
    const MdlPartition *partition = &view->partition;
    uint32_t pixel = partition->blends[*next].pixel;
    shares[0] = (MdlBlend){pixel, partition->labels[pixel], 1};
    int count = 1;
    for (; *next < partition->blend_count && partition->blends[*next].pixel == pixel; ++*next) {
        if (count < MDL_MAX_SHARES) {
            shares[count] = partition->blends[*next];
            shares[0].share = MAX(shares[0].share - shares[count].share, 0);
            count++;
        }
    }
    return count;
}

static gboolean is_kept(const MdlView *view, uint32_t label)
{
    return label != MDL_OUTSIDE && view->fills->fill_of[label] != view->dropped;
}

/* Mixes the regions that stay, so that the background leaves no fringe. Returns their share. */
static float mix_kept(const MdlView *view, const MdlBlend *shares, int count, float *color)
{
    float kept = 0;
    for (int s = 0; s < count; s++) {
        if (!is_kept(view, shares[s].label) || shares[s].share <= 0)
            continue;
        float other[3];
        mdl_paint_label(&view->partition, shares[s].label, shares[s].pixel, other);
        kept += shares[s].share;
        for (int c = 0; c < view->partition.channels; c++)
            color[c] += (other[c] - color[c]) * shares[s].share / kept;
    }
    return kept;
}

static void drop_background(const MdlView *view, size_t first, float *colors, float *alpha)
{
    const MdlPartition *partition = &view->partition;
    size_t next = mdl_paint_first_blend(partition, first);
    for (size_t x = 0; x < (size_t)partition->width; x++) {
        if (next < partition->blend_count && partition->blends[next].pixel == first + x) {
            MdlBlend shares[MDL_MAX_SHARES];
            int count = mdl_view_read_shares(view, &next, shares);
            alpha[x] *= mix_kept(view, shares, count, colors + x * partition->channels);
        } else if (!is_kept(view, partition->labels[first + x])) {
            alpha[x] = 0;
        }
    }
}

void mdl_view_paint_row(const MdlView *view, int y, float *colors, float *alpha)
{
    size_t width = view->partition.width;
    mdl_paint_rows(&view->partition, y, 1, MDL_SAMPLE_FLOAT, colors);
    mdl_member_read_alpha(view->member, y * width, width, alpha);
    if (view->dropped != MDL_NO_FILL)
        drop_background(view, y * width, colors, alpha);
}

gboolean mdl_view_has_alpha(const MdlView *view)
{
    return view->member->has_alpha || view->dropped != MDL_NO_FILL;
}

typedef struct {
    const MdlView *view;
    float *floats;
    char *samples, *pixels;
} Writer;

static const void *paint_opaque(MdlStrip strip, void *data)
{
    const Writer *writer = data;
    mdl_paint_rows(&writer->view->partition, strip.top, strip.rows,
                   writer->view->member->encoding.type, writer->pixels);
    return writer->pixels;
}

static const void *paint_with_alpha(MdlStrip strip, void *data)
{
    const Writer *writer = data;
    MdlSampleType type = writer->view->member->encoding.type;
    size_t width = writer->view->partition.width, channels = writer->view->partition.channels;
    size_t length = width * (channels + 1), alpha = mdl_sample_size(type), color = alpha * channels;
#pragma omp parallel for
    for (int row = 0; row < strip.rows; row++) {
        float *floats = writer->floats + row * length;
        char *samples = writer->samples + row * length * alpha;
        char *pixels = writer->pixels + row * length * alpha;
        mdl_view_paint_row(writer->view, strip.top + row, floats, floats + width * channels);
        mdl_samples_from_floats(floats, length, type, samples);
        mdl_copy_spaced(color, width, samples, color, pixels, color + alpha);
        mdl_copy_spaced(alpha, width, samples + width * color, alpha, pixels + color,
                        color + alpha);
    }
    return writer->pixels;
}

gboolean mdl_view_write(const MdlView *view, MdlPlacedBuffer to, MdlProgress progress,
                        GError **error)
{
    const MdlMember *member = view->member;
    int channels = member->encoding.channels + 1;
    g_autofree float *floats = mdl_strip_alloc(member->area, channels, error);
    g_autofree char *samples = mdl_strip_alloc(member->area, channels, error);
    g_autofree char *pixels = mdl_strip_alloc(member->area, channels, error);
    gboolean alpha = mdl_view_has_alpha(view);
    return pixels &&
           mdl_strips_write(to, member->area,
                            mdl_encoding_format(&member->encoding, member->encoding.type, alpha),
                            alpha ? paint_with_alpha : paint_opaque,
                            &(Writer){view, floats, samples, pixels}, progress, error);
}
