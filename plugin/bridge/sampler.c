#include "bridge/sampler.h"

#include "base/memory.h"
#include "base/simd.h"

#include <math.h>
#include <omp.h>
#include <string.h>

typedef struct {
    const MdlMember *member;
    const MdlView *view;
    MdlGrid grid;
    int most_rows;
    int first, count; /* the columns under the grid */
} Job;

/* One thread's memory. The sums are per column, each its weighted channels and then its weight. */
typedef struct {
    float *colors, *alpha, *indices, *sums, *cells;
} Rows;

/* The pixels under one cell along one axis. At the picture's edge it is the last pixel at least. */
typedef struct {
    double from, to;
    int first, end;
} Span;

static Span span_of(double origin, double step, int cell, int limit)
{
    double from = CLAMP(origin + cell * step, 0, limit - 0.01);
    double to = CLAMP(origin + (cell + 1) * step, from + 0.01, limit);
    return (Span){from, to, (int)from, MIN((int)ceil(to), limit)};
}

static float overlap(Span span, int pixel)
{
    return (float)(MIN(span.to, pixel + 1) - MAX(span.from, pixel));
}

/* Shows an indexed image in the colours of its map, as its new layer will be. */
static void snap_to_color_map(const MdlEncoding *encoding, float *colors, int count, void *indices)
{
    const Babl *floats = mdl_encoding_format(encoding, MDL_SAMPLE_FLOAT, FALSE);
    babl_process(babl_fish(floats, encoding->stored), colors, indices, count);
    babl_process(babl_fish(encoding->stored, floats), indices, colors, count);
}

static void read_row(const Job *job, int y, const Rows *rows)
{
    const MdlMember *member = job->member;
    float *colors = rows->colors + (size_t)job->first * member->picture->channels;
    size_t start = (size_t)y * member->picture->width + job->first;
    if (!job->view) {
        mdl_picture_read(member->picture, start, job->count, colors);
        mdl_member_read_alpha(member, start, job->count, rows->alpha + job->first);
        return;
    }
    mdl_view_paint_row(job->view, y, rows->colors, rows->alpha);
    if (babl_format_is_palette(member->encoding.stored))
        snap_to_color_map(&member->encoding, colors, job->count, rows->indices);
}

MDL_INLINE void add_row(int channels, const Job *job, const Rows *rows, float share)
{
    const float *restrict colors = rows->colors, *restrict alpha = rows->alpha;
    float *restrict sums = rows->sums;
    for (size_t x = job->first, end = x + job->count; x < end; x++) {
        float weight = share * alpha[x];
        for (int c = 0; c < channels; c++) {
            float value = colors[x * channels + c];
            sums[x * (channels + 1) + c] += weight * (isfinite(value) ? value : 0);
        }
        sums[x * (channels + 1) + channels] += weight;
    }
}

MDL_INLINE void average_cells(int channels, const Job *job, const Rows *rows, float height)
{
    for (int cell = 0; cell < job->grid.width; cell++) {
        Span span = span_of(job->grid.left, job->grid.step, cell, job->member->picture->width);
        float sum[4] = {0}, *mean = rows->cells + (size_t)cell * (channels + 1);
        for (int x = span.first; x < span.end; x++)
            for (int c = 0; c <= channels; c++)
                sum[c] += overlap(span, x) * rows->sums[(size_t)x * (channels + 1) + c];
        for (int c = 0; c < channels; c++)
            mean[c] = sum[channels] > 0 ? sum[c] / sum[channels] : 0;
        mean[channels] = sum[channels] / (height * (float)(span.to - span.from));
    }
}

MDL_INLINE void sample_row(int channels, const Job *job, int row, const Rows *rows)
{
    Span span = span_of(job->grid.top, job->grid.step, row, job->member->picture->height);
    int stride = (span.end - span.first - 1) / job->most_rows + 1;
    float height = 0;
    memset(rows->sums + (size_t)job->first * (channels + 1), 0,
           (size_t)job->count * (channels + 1) * sizeof(float));
    for (int y = span.first + (stride - 1) / 2; y < span.end; y += stride) {
        read_row(job, y, rows);
        add_row(channels, job, rows, overlap(span, y));
        height += overlap(span, y);
    }
    average_cells(channels, job, rows, height);
}

gboolean mdl_sample_grid(const MdlMember *member, const MdlView *view, MdlGrid grid, int most_rows,
                         MdlCellsFunc take, void *data, GError **error)
{
    int width = member->picture->width, first = span_of(grid.left, grid.step, 0, width).first;
    int end = span_of(grid.left, grid.step, grid.width - 1, width).end;
    Job job = {member, view, grid, most_rows, first, end - first};
    size_t columns = width, length = 9 * columns + 4 * (size_t)grid.width;
    int threads = MIN(omp_get_max_threads(), grid.height);
    g_autofree float *memory = MDL_NEW(float, length *threads, error);
    if (!memory)
        return FALSE;
#pragma omp parallel for num_threads(threads) schedule(dynamic, 8)
    for (int row = 0; row < grid.height; row++) {
        float *own = memory + length * omp_get_thread_num();
        Rows rows = {own, own + 3 * columns, own + 4 * columns, own + 5 * columns,
                     own + 9 * columns};
        if (member->picture->channels == 3)
            sample_row(3, &job, row, &rows);
        else
            sample_row(1, &job, row, &rows);
        take(row, rows.cells, data);
    }
    return TRUE;
}
