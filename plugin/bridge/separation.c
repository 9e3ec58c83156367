#include "bridge/separation.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/simd.h"
#include "bridge/trap.h"
#include "pipeline/paint.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

enum { NO_LEVEL = -1 };

struct MdlSeparation {
    const MdlView *view;
    int trap, count;
    const MdlFill *fills[MDL_MAX_INKS]; /* per level */
    int16_t *level_of;                  /* per label */
    int16_t *levels;                    /* per pixel */
    uint8_t *gaps;                      /* per pixel, if there is a trap */
    float *alpha;                       /* the rest are a strip each */
    uint8_t *reached;
    char *samples, *pixels;
    int level; /* the one being written */
};

static int luma(const MdlFill *fill)
{
    return 299 * fill->rgb[0] + 587 * fill->rgb[1] + 114 * fill->rgb[2];
}

/* Printers spread the lighter ink under the darker, where it does not show. */
static int lighter_first(const void *a, const void *b)
{
    const MdlFill *first = *(const MdlFill *const *)a, *second = *(const MdlFill *const *)b;
    return luma(first) != luma(second) ? luma(second) - luma(first) : (int)(first - second);
}

static gboolean order_fills(MdlSeparation *separation, GError **error)
{
    const MdlView *view = separation->view;
    if (view->partition.ramps) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                            _("A layer per ink needs flat shading, or a limit on 'colors'"));
        return FALSE;
    }
    if (!mdl_check_color_count(view->fills, "ink-layers", error))
        return FALSE;
    for (uint32_t fill = 0; fill < view->fills->count; fill++)
        if (view->fills->fills[fill].label_count && fill != view->dropped)
            separation->fills[separation->count++] = &view->fills->fills[fill];
    qsort(separation->fills, separation->count, sizeof *separation->fills, lighter_first);
    return TRUE;
}

static void assign_levels(MdlSeparation *separation)
{
    const MdlPartition *partition = &separation->view->partition;
    for (uint32_t label = 0; label <= partition->count; label++)
        separation->level_of[label] = NO_LEVEL;
    for (int level = 0; level < separation->count; level++)
        for (uint32_t i = 0; i < separation->fills[level]->label_count; i++)
            separation->level_of[separation->fills[level]->labels[i]] = (int16_t)level;
    size_t total = (size_t)partition->width * partition->height;
#pragma omp parallel for
    for (size_t pixel = 0; pixel < total; pixel++)
        separation->levels[pixel] = separation->level_of[partition->labels[pixel]];
}

MdlSeparation *mdl_separation_new(const MdlView *view, int trap, GError **error)
{
    g_autoptr(MdlSeparation) separation = g_new(MdlSeparation, 1);
    *separation = (MdlSeparation){.view = view, .trap = trap};
    if (!order_fills(separation, error))
        return NULL;
    GeglRectangle area = view->member->area;
    size_t total = (size_t)area.width * area.height;
    separation->level_of = MDL_NEW(int16_t, view->partition.count + 1, error);
    separation->levels = MDL_NEW(int16_t, total, error);
    separation->gaps = MDL_NEW(uint8_t, trap ? total : 0, error);
    separation->alpha = mdl_strip_alloc(area, 1, error);
    separation->reached = mdl_strip_alloc(area, 1, error);
    separation->samples = mdl_strip_alloc(area, 1, error);
    separation->pixels = mdl_strip_alloc(area, view->partition.channels + 1, error);
    if (!separation->pixels)
        return NULL;
    assign_levels(separation);
    return g_steal_pointer(&separation);
}

void mdl_separation_free(MdlSeparation *separation)
{
    if (!separation)
        return;
    g_free(separation->level_of);
    g_free(separation->levels);
    g_free(separation->gaps);
    g_free(separation->alpha);
    g_free(separation->reached);
    g_free(separation->samples);
    g_free(separation->pixels);
    g_free(separation);
}

int mdl_separation_levels(const MdlSeparation *separation)
{
    return separation->count;
}

const MdlFill *mdl_separation_fill(const MdlSeparation *separation, int level)
{
    return separation->fills[level];
}

/* The alpha that leaves the ink its share of a pixel once the inks above have taken theirs, so
 * that no seam shows. A trap goes only where those hide it wholly. */
static float blended_alpha(const MdlSeparation *separation, const MdlBlend *shares, int count,
                           float coverage, gboolean reached)
{
    float own = 0, below = 0;
    for (int s = 0; s < count; s++) {
        int level = separation->level_of[shares[s].label];
        own += level == separation->level ? shares[s].share : 0;
        below += level < separation->level ? shares[s].share : 0;
    }
    float open = 1 - coverage + coverage * (own + below);
    return open > 0 ? coverage * own / open : (float)reached;
}

/* Turns the coverage of pixels without blends into the ink's alpha. */
MDL_VECTORIZED
static void keep_level(const int16_t *levels, const uint8_t *reached, int level, size_t count,
                       float *restrict alpha)
{
    for (size_t x = 0; x < count; x++) {
        int trapped = (levels[x] > level) & reached[x] & (alpha[x] >= 1);
        alpha[x] = (levels[x] == level) | trapped ? alpha[x] : 0;
    }
}

static void separate_row(const MdlSeparation *separation, size_t first, uint8_t *reached,
                         float *alpha)
{
    const MdlView *view = separation->view;
    size_t width = view->partition.width;
    if (separation->trap)
        mdl_trap_reach(separation->gaps + first, (int)width, separation->trap, reached);
    else
        memset(reached, 0, width);
    mdl_member_read_alpha(view->member, first, width, alpha);
    keep_level(separation->levels + first, reached, separation->level, width, alpha);

    size_t end = mdl_paint_first_blend(&view->partition, first + width);
    for (size_t next = mdl_paint_first_blend(&view->partition, first); next < end;) {
        MdlBlend shares[MDL_MAX_SHARES];
        int count = mdl_view_read_shares(view, &next, shares);
        size_t x = shares[0].pixel - first;
        mdl_member_read_alpha(view->member, first + x, 1, alpha + x);
        alpha[x] = blended_alpha(separation, shares, count, alpha[x], reached[x]);
    }
}

/* Where there is no ink the pixels are all zeros, which need not be sent. */
MDL_INLINE void ink_pixels(size_t color, size_t sample, const char *ink, const float *alpha,
                           const char *samples, size_t count, char *pixels)
{
    memset(pixels, 0, count * (color + sample));
    for (size_t x = 0; x < count; x++, pixels += color + sample) {
        if (alpha[x] > 0) {
            memcpy(pixels, ink, color);
            memcpy(pixels + color, samples + x * sample, sample);
        }
    }
}

static const void *separate_strip(MdlStrip strip, void *data)
{
    const MdlSeparation *separation = data;
    const MdlPartition *partition = &separation->view->partition;
    MdlSampleType type = separation->view->member->encoding.type;
    size_t width = partition->width, sample = mdl_sample_size(type);
    size_t color = sample * partition->channels;
    float ink[3];
    mdl_samples_from_floats(separation->fills[separation->level]->color, partition->channels, type,
                            ink);
#pragma omp parallel for
    for (size_t done = 0; done < strip.pixels; done += width) {
        float *alpha = separation->alpha + done;
        char *samples = separation->samples + done * sample;
        char *pixels = separation->pixels + done * (color + sample);
        separate_row(separation, strip.first + done, separation->reached + done, alpha);
        mdl_samples_from_floats(alpha, width, type, samples);
        if (color == 3)
            ink_pixels(3, 1, (char *)ink, alpha, samples, width, pixels);
        else
            ink_pixels(color, sample, (char *)ink, alpha, samples, width, pixels);
    }
    return separation->pixels;
}

gboolean mdl_separation_write(MdlSeparation *separation, int level, MdlPlacedBuffer to,
                              MdlProgress progress, GError **error)
{
    const MdlMember *member = separation->view->member;
    separation->level = level;
    if (separation->trap)
        mdl_trap_measure(separation->levels, member->area.width, member->area.height, level,
                         separation->gaps);
    return mdl_strips_write(to, member->area,
                            mdl_encoding_format(&member->encoding, member->encoding.type, TRUE),
                            separate_strip, separation, progress, error);
}
