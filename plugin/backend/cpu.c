/* GNC sweeps on the CPU: several at a time on tiles that stay in the cache. */
#include "backend/cpu.h"

#include "base/memory.h"
#include "base/picture.h"
#include "base/rules.h"
#include "base/simd.h"
#include "base/tiles.h"

#include <string.h>

enum {
    MOST_FUSED = 8, /* sweeps per visit to a tile, and so the widest halo */
    SPAN = 128,     /* pixels per row of a tile, halo included */
    MARGIN = 16,    /* keeps rows aligned, and gives the outermost pixels neighbours */
    PITCH = SPAN + MARGIN,
    TILE_HEIGHT = 48,
    PLANE = (TILE_HEIGHT + 2 * MOST_FUSED + 2) * PITCH + 2 * MARGIN,
};

typedef struct {
    const MdlField *field;
    const MdlSweep *sweeps;
    int count;
    const float *from; /* NULL to start from the data */
    float *to;
} Batch;

/* The pulls between one row and its right-hand and lower neighbours. */
typedef struct {
    float east[PITCH], south_west[PITCH], south[PITCH], south_east[PITCH];
} Pulls;

typedef struct {
    float before_first[MARGIN];
    Pulls pulls[2];
    float weight[PLANE], toll[PLANE];
    float planes[]; /* the data, then two sets of values */
} Tile;

static inline int row_start(int row)
{
    return MARGIN + (row + 1) * PITCH;
}

MDL_INLINE float distance2_between(int channels, const float *values, int x, int other)
{
    float distance2 = 0;
    for (int c = 0; c < channels; c++) {
        float difference = values[c * PLANE + x] - values[c * PLANE + other];
        distance2 += difference * difference;
    }
    return distance2;
}

/* Leaves the squared distances in `pulls`, a plane at a time. */
MDL_INLINE void measure_row(int channels, const float *values, int width, Pulls *pulls)
{
    memset(pulls, 0, sizeof *pulls);
    for (int c = 0; c < channels; c++, values += PLANE) {
#pragma omp simd
        for (int x = 0; x < width; x++) {
            pulls->east[x] += distance2_between(1, values, x, x + 1);
            pulls->south[x] += distance2_between(1, values, x, x + PITCH);
            pulls->south_west[x] += distance2_between(1, values, x, x + PITCH - 1);
            pulls->south_east[x] += distance2_between(1, values, x, x + PITCH + 1);
        }
    }
}

MDL_INLINE void set_pull(int channels, const float *values, const float *toll, int x, int other,
                         float sharpness, float stiffness, float *pull)
{
    float distance2 = channels ? distance2_between(channels, values, x, other) : pull[x];
    pull[x] = rule_pull(distance2, sharpness, stiffness, rule_pair_toll(toll[x], toll[other]));
}

/* With no channels, `pulls` holds the squared distances already. */
MDL_INLINE void pull_row(int channels, const float *values, const float *toll, MdlSweep sweep,
                         int width, Pulls *pulls)
{
    float axial = sweep.stiffness * RULE_AXIAL, diagonal = sweep.stiffness * RULE_DIAGONAL;
    float sharpness = sweep.sharpness;
#pragma omp simd
    for (int x = 0; x < width; x++) {
        set_pull(channels, values, toll, x, x + 1, sharpness, axial, pulls->east);
        set_pull(channels, values, toll, x, x + PITCH, sharpness, axial, pulls->south);
        set_pull(channels, values, toll, x, x + PITCH - 1, sharpness, diagonal, pulls->south_west);
        set_pull(channels, values, toll, x, x + PITCH + 1, sharpness, diagonal, pulls->south_east);
    }
}

MDL_INLINE void update_row(int channels, const float *weight, const float *data,
                           const float *values, const Pulls *above, const Pulls *here, int width,
                           float *next)
{
    const float *west = (const float *)here - 1;
    const float *north_west = above->south_east - 1, *north_east = above->south_west + 1;
#pragma omp simd
    for (int x = 0; x < width; x++) {
        float sum = north_west[x] + above->south[x] + north_east[x] + west[x] + here->east[x] +
                    here->south_west[x] + here->south[x] + here->south_east[x];
        float compliance = rule_compliance(weight[x], sum);
        for (int c = 0; c < channels; c++) {
            const float *u = values + c * PLANE + x;
            float pulled = north_west[x] * u[-PITCH - 1] + above->south[x] * u[-PITCH] +
                           north_east[x] * u[-PITCH + 1] + west[x] * u[-1] + here->east[x] * u[1] +
                           here->south_west[x] * u[PITCH - 1] + here->south[x] * u[PITCH] +
                           here->south_east[x] * u[PITCH + 1];
            next[c * PLANE + x] = rule_update(weight[x], data[c * PLANE + x], pulled, compliance);
        }
    }
}

/* A loop over pixels is vectorised only if its channel count is constant, so stacks go by planes.
 */
MDL_INLINE void sweep_rows(int channels, Tile *tile, MdlSweep sweep, MdlRect area,
                           const float *values, float *next)
{
    gboolean stack = channels != 1 && channels != 3;
    for (int y = area.y - 1; y < area.y + area.height; y++) {
        int start = row_start(y);
        Pulls *here = &tile->pulls[y & 1], *above = &tile->pulls[~y & 1];
        if (stack)
            measure_row(channels, values + start, area.width, here);
        pull_row(stack ? 0 : channels, values + start, tile->toll + start, sweep, area.width, here);
        for (int c = 0, at = start; y >= area.y && c < (stack ? channels : 1); c++, at += PLANE)
            update_row(stack ? 1 : channels, tile->weight + start, tile->planes + at, values + at,
                       above, here, area.width, next + at);
    }
}

MDL_INLINE void load_tile(const Batch *batch, MdlRect area, Tile *tile, float *values)
{
    const MdlField *field = batch->field;
    memset(tile->pulls, 0, sizeof tile->pulls);
    memset(tile->toll, 0, row_start(area.height + 1) * sizeof(float));
    for (int y = 0; y < area.height; y++) {
        size_t first = (size_t)(area.y + y) * field->width + area.x;
        int start = row_start(y);
        for (int x = 0; x < area.width; x++) {
            tile->weight[start + x] = (float)field->weight[first + x] * MDL_WEIGHT_UNIT;
            tile->toll[start + x] = (float)field->toll[first + x] * MDL_WEIGHT_UNIT;
        }
        for (int c = 0; c < field->channels; c++, first += field->pixels, start += PLANE) {
            float *data = tile->planes + start;
            for (int x = 0; x < area.width; x++)
                data[x] = (float)field->samples[first + x] * MDL_SAMPLE_UNIT;
            memcpy(values + start, batch->from ? batch->from + first : data,
                   area.width * sizeof(float));
        }
    }
}

MDL_VECTORIZED
static gboolean sweep_tile(void *job, G_GNUC_UNUSED size_t index, MdlRect core, void *scratch)
{
    const Batch *batch = job;
    const MdlField *field = batch->field;
    Tile *tile = scratch;
    int channels = field->channels, halo = batch->count;
    int left = MIN(halo, core.x), top = MIN(halo, core.y);
    MdlRect area = {core.x - left, core.y - top,
                    left + MIN(core.width + halo, field->width - core.x),
                    top + MIN(core.height + halo, field->height - core.y)};
    float *values[] = {tile->planes + channels * PLANE, tile->planes + 2 * channels * PLANE};
    load_tile(batch, area, tile, values[0]);

    for (int i = 0; i < batch->count; i++) {
        halo--; /* each sweep needs one row less on either side */
        int first = MAX(top - halo, 0), end = MIN(top + core.height + halo, area.height);
        MDL_FOR_CHANNELS(channels, sweep_rows, tile, batch->sweeps[i],
                         (MdlRect){0, first, area.width, end - first}, values[i & 1],
                         values[~i & 1]);
    }
    for (int c = 0; c < channels; c++)
        for (int y = 0; y < core.height; y++)
            memcpy(batch->to + c * field->pixels + (size_t)(core.y + y) * field->width + core.x,
                   values[batch->count & 1] + c * PLANE + row_start(top + y) + left,
                   core.width * sizeof(float));
    return TRUE;
}

static gboolean relax(G_GNUC_UNUSED MdlBackend *backend, const MdlField *field, MdlRelaxation job,
                      MdlProgress progress, GError **error)
{
    int batches = (job.count + MOST_FUSED - 1) / MOST_FUSED;
    g_autofree float *spare =
        MDL_NEW(float, batches > 1 ? field->pixels * field->channels : 0, error);
    if (!spare)
        return FALSE;
    size_t scratch = sizeof(Tile) + sizeof(float) * 3 * field->channels * PLANE;
    Batch batch = {field, job.sweeps, 0, NULL, NULL};
    for (int left = batches; left > 0; left--) {
        batch.sweeps += batch.count;
        batch.count = (int)(job.sweeps + job.count - batch.sweeps) / left;
        batch.from = batch.to ? batch.to : job.start;
        batch.to = left & 1 ? job.relaxed : spare;
        MdlTiling tiling = {field->width, field->height, SPAN - 2 * batch.count, TILE_HEIGHT, 0, 0};
        if (!mdl_tiles_run(tiling, sweep_tile, &batch, scratch, error) ||
            !mdl_progress_report(progress, 1 - (left - 1.0) / batches, error))
            return FALSE;
    }
    return TRUE;
}

static void close_cpu(MdlBackend *backend)
{
    g_free(backend);
}

MdlBackend *mdl_cpu_open(void)
{
    MdlBackend *backend = g_new(MdlBackend, 1);
    *backend = (MdlBackend){.kind = MDL_BACKEND_CPU, .relax = relax, .close = close_cpu};
    return backend;
}
