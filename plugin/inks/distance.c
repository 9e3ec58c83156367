/* Columns first, then the lower envelope of parabolas along each run of one label
 * (Meijster, Roerdink and Hesselink 2000). */
#include "inks/distance.h"

#include "base/memory.h"
#include "base/simd.h"
#include "base/tiles.h"

enum { STRIP_WIDTH = 256, BAND_HEIGHT = 16 };

typedef struct {
    const uint32_t *labels;
    uint32_t *distances;
    int width;
    gboolean bounded;
} Job;

/* The parabola (x - column)^2 + height^2 is the lowest from `start` on. */
typedef struct {
    int column, start;
    uint32_t height;
} Parabola;

MDL_VECTORIZED
static gboolean measure_columns(void *data, G_GNUC_UNUSED size_t index, MdlRect strip,
                                G_GNUC_UNUSED void *scratch)
{
    const Job *job = data;
    ptrdiff_t pitch = job->width;
    const uint32_t *labels = job->labels + strip.x;
    uint32_t *row = job->distances + strip.x, at_edge = job->bounded ? 1 : MDL_FARTHEST;
    for (int x = 0; x < strip.width; x++)
        row[x] = at_edge;
    for (int y = 1; y < strip.height; y++, row += pitch, labels += pitch)
        for (int x = 0; x < strip.width; x++)
            row[x + pitch] = MIN(row[x] * (labels[x + pitch] == labels[x]) + 1, MDL_FARTHEST);
    for (int x = 0; x < strip.width; x++)
        row[x] = MIN(row[x], at_edge);
    for (int y = 1; y < strip.height; y++, row -= pitch, labels -= pitch)
        for (int x = 0; x < strip.width; x++)
            row[x - pitch] = MIN(row[x] * (labels[x - pitch] == labels[x]) + 1, row[x - pitch]);
    return TRUE;
}

static int64_t value_at(Parabola parabola, int x)
{
    int64_t along = x - parabola.column;
    return along * along + (int64_t)parabola.height * parabola.height;
}

static void measure_run(const Job *job, uint32_t *row, int start, int end, Parabola *envelope)
{
    int top = -1;
    int first = start - (start > 0 || job->bounded);
    int last = end - (end == job->width && !job->bounded);
    for (int x = first; x <= last; x++) {
        Parabola next = {x, start, x < start || x == end ? 0 : row[x]};
        while (top >= 0 &&
               value_at(next, envelope[top].start) <= value_at(envelope[top], envelope[top].start))
            top--;
        if (top >= 0) {
            int64_t lead = value_at(next, start) - value_at(envelope[top], start);
            next.start =
                (int)MIN(start + 1 + lead / (2 * (int64_t)(x - envelope[top].column)), end);
        }
        if (next.start < end)
            envelope[++top] = next;
    }
    for (int x = end - 1; x >= start; x--) {
        row[x] = (uint32_t)value_at(envelope[top], x);
        top -= envelope[top].start == x;
    }
}

static gboolean measure_rows(void *data, G_GNUC_UNUSED size_t index, MdlRect band, void *scratch)
{
    const Job *job = data;
    for (size_t y = band.y; y < (size_t)band.y + band.height; y++) {
        const uint32_t *labels = job->labels + y * job->width;
        for (int start = 0, end = 0; start < job->width; start = end) {
            while (end < job->width && labels[end] == labels[start])
                end++;
            measure_run(job, job->distances + y * job->width, start, end, scratch);
        }
    }
    return TRUE;
}

uint32_t *mdl_label_distances(const uint32_t *labels, int width, int height, gboolean bounded,
                              GError **error)
{
    g_autofree uint32_t *distances = MDL_NEW(uint32_t, (size_t)width * height, error);
    Job job = {labels, distances, width, bounded};
    MdlTiling strips = {width, height, STRIP_WIDTH, height, 0, 0};
    MdlTiling bands = {width, height, width, BAND_HEIGHT, 0, 0};
    if (!distances || !mdl_tiles_run(strips, measure_columns, &job, 0, error) ||
        !mdl_tiles_run(bands, measure_rows, &job, sizeof(Parabola) * width, error))
        return NULL;
    return g_steal_pointer(&distances);
}
