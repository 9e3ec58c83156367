#include "solver/seeds.h"

#include "base/simd.h"
#include "solver/pieces.h"

#include <string.h>

enum { SPAN = 512 };

typedef struct {
    const MdlField *field;
    const float *relaxed;
    float tolerance;
    uint32_t *links;
} Job;

/* Sets `link` for the pixels that are like the one `back` pixels before them. */
MDL_INLINE void link_alike(int channels, const Job *job, size_t first, size_t back, int count,
                           uint32_t link)
{
    size_t plane = job->field->pixels;
    const float *here = job->relaxed + first, *there = here - back;
    const uint8_t *weight = job->field->weight + first, *other = weight - back;
    uint32_t *links = job->links + first;
    float limit = job->tolerance * job->tolerance;
    /* The pixel loop is vectorised only for a constant channel count, so stacks go by planes. */
    gboolean stack = channels != 1 && channels != 3;
    float summed[SPAN];
    if (stack)
        memset(summed, 0, sizeof summed);
    for (int c = 0; stack && c < channels; c++) {
        for (int x = 0; x < count; x++) {
            float difference = here[c * plane + x] - there[c * plane + x];
            summed[x] += difference * difference;
        }
    }
#pragma omp simd
    for (int x = 0; x < count; x++) {
        float distance2 = stack ? summed[x] : 0;
        for (int c = 0; !stack && c < channels; c++) {
            float difference = here[c * plane + x] - there[c * plane + x];
            distance2 += difference * difference;
        }
        links[x] |= ((distance2 <= limit) & (!weight[x] == !other[x])) ? link : 0;
    }
}

MDL_VECTORIZED
static gboolean link_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile,
                          G_GNUC_UNUSED void *scratch)
{
    const Job *job = data;
    size_t pitch = job->field->width;
    int channels = job->field->channels;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        size_t first = y * pitch + tile.x;
        memset(job->links + first, 0, tile.width * sizeof *job->links);
        MDL_FOR_CHANNELS(channels, link_alike, job, first + 1, 1, tile.width - 1, MDL_LINK_WEST);
        for (int x = 0; x < tile.width; x += MDL_SEED_TILE)
            job->links[first + x] = 0;
        if (y % MDL_SEED_TILE)
            MDL_FOR_CHANNELS(channels, link_alike, job, first, pitch, tile.width, MDL_LINK_NORTH);
    }
    return TRUE;
}

gboolean mdl_seeds_link(const MdlField *field, const float *relaxed, float tolerance,
                        uint32_t *links, GError **error)
{
    Job job = {field, relaxed, tolerance, links};
    MdlTiling tiling = {field->width, field->height, SPAN, 4 * MDL_SEED_TILE, 0, 0};
    return mdl_tiles_run(tiling, link_tile, &job, 0, error);
}
