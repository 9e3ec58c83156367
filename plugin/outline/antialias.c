/* Each region's exact share of each pixel, by signed areas as in font rasterisers. Every piece adds
 * to one region what it takes from the other, so the shares sum to 1 and there are no seams. */
#include "outline/antialias.h"

#include "base/memory.h"
#include "outline/network.h"

#include <string.h>

enum { BAND = 16 }; /* rows that a thread does at a time */

static const double flatness = 0.004; /* pixels */
static const double least_share = 1e-4;

typedef struct {
    uint32_t boundary, vertex;
} Piece;

/* The part of a line within one pixel. */
typedef struct {
    int x;
    const uint32_t *labels; /* the region on the line's right, and the one on its left */
    double rise;            /* upwards, so positive if the first region lies to the east */
    double area;            /* the rise, times the share of the pixel's width that is east of it */
} Crossing;

typedef struct {
    uint32_t label;
    double carried; /* its share of a pixel without crossings */
    double share;   /* of the current pixel */
} Presence;

typedef struct {
    const MdlPartition *partition;
    int top, bottom;
    GArray *crossings[BAND], *present, *blends;
} Band;

static void add_line_in_row(Band *band, int row, MdlPoint from, MdlPoint to, const uint32_t *labels)
{
    double left = MIN(from.x, to.x), right = MAX(from.x, to.x), rise = from.y - to.y;
    for (int x = (int)left; x == (int)left || x < right; x++) {
        double start = MAX(left, x), end = MIN(right, x + 1);
        double part = right > left ? rise * (end - start) / (right - left) : rise;
        Crossing crossing = {x, labels, part, part * (x + 1 - (start + end) / 2)};
        g_array_append_val(band->crossings[row - band->top], crossing);
    }
}

static void add_line(Band *band, MdlPoint from, MdlPoint to, const uint32_t *labels)
{
    double top = MAX(MIN(from.y, to.y), band->top), bottom = MIN(MAX(from.y, to.y), band->bottom);
    for (int row = (int)top; top < bottom && row < bottom; row++) {
        MdlPoint ends[] = {from, to};
        for (int i = 0; i < 2; i++) {
            double y = CLAMP(ends[i].y, row, row + 1);
            ends[i] = (MdlPoint){from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), y};
        }
        add_line_in_row(band, row, ends[0], ends[1], labels);
    }
}

static void add_piece(Band *band, const MdlOutlines *outlines, Piece piece)
{
    MdlCubic cubic = mdl_piece_cubic(&outlines->vertices[piece.vertex]);
    MdlPoint from = cubic.p[0];
    for (int i = 1, steps = mdl_cubic_steps(&cubic, flatness); i <= steps; i++) {
        MdlPoint to = mdl_cubic_at(&cubic, (double)i / steps);
        add_line(band, from, to, outlines->boundaries[piece.boundary].labels);
        from = to;
    }
}

static void cross_into(GArray *present, uint32_t label, double rise, double area)
{
    if (label == MDL_OUTSIDE || label == MDL_BEYOND)
        return;
    guint i = 0;
    while (i < present->len && g_array_index(present, Presence, i).label != label)
        i++;
    if (i == present->len)
        g_array_append_vals(present, &(Presence){label, 0, 0}, 1);
    g_array_index(present, Presence, i).carried += rise;
    g_array_index(present, Presence, i).share += area;
}

/* Notes the shares of others in a pixel, and readies the list for the next. The picture keeps its
 * own coverage, so the regions divide among them what transparency would have. */
static void finish_pixel(Band *band, size_t pixel)
{
    Presence *present = (Presence *)band->present->data;
    uint32_t own = band->partition->labels[pixel];
    double total = 0;
    for (guint i = 0; i < band->present->len; i++)
        total += present[i].share;
    guint kept = 0;
    for (guint i = 0; i < band->present->len; i++) {
        if (own != MDL_OUTSIDE && present[i].label != own && present[i].share > least_share)
            g_array_append_vals(
                band->blends,
                &(MdlBlend){pixel, present[i].label, (float)(present[i].share / total)}, 1);
        present[i].share = present[i].carried;
        if (fabs(present[i].carried) > 1e-9)
            present[kept++] = present[i];
    }
    band->present->len = kept;
}

static int compare_crossings(const void *a, const void *b)
{
    return ((const Crossing *)a)->x - ((const Crossing *)b)->x;
}

static void sweep_row(Band *band, int row)
{
    GArray *crossings = band->crossings[row - band->top];
    g_array_sort(crossings, compare_crossings);
    int width = band->partition->width;
    size_t start = (size_t)row * width;
    g_array_append_vals(crossings, &(Crossing){.x = width}, 1);
    const Crossing *next = (const Crossing *)crossings->data;
    g_array_set_size(band->present, 0);
    for (int x = 0; x < width; x++) {
        if (band->present->len == 1) {
            uint32_t only = g_array_index(band->present, Presence, 0).label;
            while (x < MIN(next->x, width - 1) && band->partition->labels[start + x] == only)
                x++;
        }
        for (; next->x == x; next++) {
            cross_into(band->present, next->labels[0], next->rise, next->area);
            cross_into(band->present, next->labels[1], -next->rise, -next->area);
        }
        finish_pixel(band, start + x);
    }
}

static GArray *blend_band(const MdlOutlines *outlines, const MdlPartition *partition, int top,
                          const Piece *pieces, size_t count)
{
    g_autoptr(GArray) present = g_array_new(FALSE, FALSE, sizeof(Presence));
    Band band = {partition, top,     MIN(top + BAND, partition->height),
                 {NULL},    present, g_array_new(FALSE, FALSE, sizeof(MdlBlend))};
    for (int row = top; row < band.bottom; row++)
        band.crossings[row - top] = g_array_new(FALSE, FALSE, sizeof(Crossing));
    for (size_t i = 0; i < count; i++)
        add_piece(&band, outlines, pieces[i]);
    for (int row = top; row < band.bottom; row++) {
        sweep_row(&band, row);
        g_array_unref(band.crossings[row - top]);
    }
    return band.blends;
}

/* Advances each band's cursor by its pieces, and lists them there unless `pieces` is NULL. */
static void deal_pieces(const MdlOutlines *outlines, size_t *cursors, Piece *pieces)
{
    for (uint32_t i = 0; i < outlines->boundary_count; i++) {
        const MdlBoundary *boundary = &outlines->boundaries[i];
        for (uint32_t v = boundary->first; v < boundary->last; v += outlines->vertices[v].span) {
            MdlCubic cubic = mdl_piece_cubic(&outlines->vertices[v]);
            MdlBox box = mdl_cubic_box(&cubic, 0);
            int last = (int)MIN(box.high.y, outlines->height - 1) / BAND;
            for (int band = (int)box.low.y / BAND; band <= last; band++) {
                if (pieces)
                    pieces[cursors[band]] = (Piece){i, v};
                cursors[band]++;
            }
        }
    }
}

static gboolean gather(MdlPartition *partition, GArray **bands, size_t count, GError **error)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += bands[i]->len;
    partition->blends = MDL_NEW(MdlBlend, total, error);
    for (size_t i = 0; i < count; i++) {
        for (guint k = 0; partition->blends && k < bands[i]->len; k++)
            partition->blends[partition->blend_count++] = g_array_index(bands[i], MdlBlend, k);
        g_array_unref(bands[i]);
    }
    return partition->blends != NULL;
}

gboolean mdl_antialias(const MdlPicture *picture, const MdlParams *params, MdlPartition *partition,
                       GError **error)
{
    g_autoptr(MdlOutlines) outlines =
        mdl_outlines_new(picture, partition, params->tolerance, (MdlProgress){0}, error);
    if (!outlines)
        return FALSE;
    size_t count = (partition->height + BAND - 1) / BAND;
    g_autofree GArray **bands = MDL_NEW(GArray *, count, error);
    g_autofree size_t *starts = MDL_NEW(size_t, count + 2, error);
    if (!starts)
        return FALSE;
    memset(starts, 0, (count + 2) * sizeof *starts);
    deal_pieces(outlines, starts + 2, NULL);
    for (size_t i = 2; i < count + 2; i++)
        starts[i] += starts[i - 1];
    g_autofree Piece *pieces = MDL_NEW(Piece, starts[count + 1], error);
    if (!pieces)
        return FALSE;
    deal_pieces(outlines, starts + 1, pieces);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        bands[i] = blend_band(outlines, partition, (int)i * BAND, pieces + starts[i],
                              starts[i + 1] - starts[i]);
    return gather(partition, bands, count, error);
}
