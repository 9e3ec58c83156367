#include "artwork/unblend.h"

#include "inks/palette.h"

#include <math.h>
#include <string.h>

/* The weight of the distance between a blend's inks and the pixels on either side of it. */
#define BESIDE 0.04f
/* In pixels' worth of ink: at a line's crest, and across the whole line. */
#define FAINTEST_CREST 0.28f
#define THINNEST_LINE 0.6f

typedef struct {
    const MdlArt *art;
    const MdlField *field;
    MdlReading reading;
} Job;

typedef struct {
    int inks[2];
    MdlSegment segment;
} Pair;

typedef struct {
    int count;
    Pair pairs[MDL_WINDOW_INKS * (MDL_WINDOW_INKS - 1) / 2];
} Pairs;

static void list_pairs(const MdlArt *art, const MdlFit *fit, Pairs *list)
{
    list->count = 0;
    for (int a = 0; a < fit->count; a++)
        for (int b = a + 1; b < fit->count; b++)
            list->pairs[list->count++] =
                (Pair){{fit->inks[a], fit->inks[b]},
                       mdl_segment(art->colors[fit->inks[a]], art->colors[fit->inks[b]])};
}

MDL_INLINE float distance2_to(const MdlSwatch *swatch, int cell, const float *color)
{
    const float own[] = {swatch->color[0][cell], swatch->color[1][cell], swatch->color[2][cell]};
    return mdl_distance2(3, own, color);
}

MDL_INLINE const Pair *best_pair(const MdlArt *art, const MdlRelief *relief, const Pairs *list,
                                 int cell)
{
    const MdlSwatch *swatch = &relief->swatch;
    const Pair *best = list->pairs;
    if (list->count == 1)
        return best;
    int across = 0;
    float most = -1, least = INFINITY;
    for (int line = 0; line < 4; line++) {
        int step = mdl_swatch_lines[line] * art->damage.edge_radius;
        float change = mdl_swatch_distance2(swatch->color, cell - step, cell + step);
        across = change > most ? step : across;
        most = MAX(most, change);
    }
    for (const Pair *pair = list->pairs; pair < list->pairs + list->count; pair++) {
        const float *a = art->colors[pair->inks[0]], *b = art->colors[pair->inks[1]];
        float forth =
            distance2_to(swatch, cell - across, a) + distance2_to(swatch, cell + across, b);
        float back =
            distance2_to(swatch, cell - across, b) + distance2_to(swatch, cell + across, a);
        float cost =
            BESIDE * MIN(forth, back) +
            mdl_segment_misfit(&pair->segment, swatch->color[0][cell], swatch->color[1][cell],
                               swatch->color[2][cell], relief->slack[cell], relief->flatness[cell]);
        best = cost < least ? pair : best;
        least = MIN(least, cost);
    }
    return best;
}

/* How much of the pixel is the ink at the segment's far end, or with `side` 0 at its near end. */
MDL_INLINE float share_at(const MdlSwatch *swatch, const MdlSegment *segment, int side, int cell)
{
    float share = mdl_segment_place(segment, swatch->color[0][cell], swatch->color[1][cell],
                                    swatch->color[2][cell]) /
                  MAX(segment->length, 1e-6f);
    share = CLAMP(share, 0, 1);
    return side ? share : 1 - share;
}

/* The greatest share among a cell and those a step to either side. */
MDL_INLINE float share_around(const MdlSwatch *swatch, const MdlSegment *segment, int side,
                              int cell, int step)
{
    float most = 0;
    for (int i = -1; i <= 1; i++) {
        float share = share_at(swatch, segment, side, cell + i * step);
        most = MAX(most, share);
    }
    return most;
}

/* Whether the pixel is the crest of a thin line that has enough ink to be drawn, though it may
 * cover most of no pixel. A line goes on both ways, which the tip of a corner does not. */
MDL_INLINE gboolean is_crest(const MdlArt *art, const MdlSwatch *swatch, const MdlSegment *segment,
                             int side, int cell)
{
    float own = share_at(swatch, segment, side, cell);
    int far = art->damage.edge_radius + 1;
    if (own < FAINTEST_CREST || segment->length < 8 * art->damage.noise)
        return FALSE;
    for (int line = 0; line < 2; line++) {
        int step = mdl_swatch_lines[line], along = mdl_swatch_lines[!line];
        float before = share_at(swatch, segment, side, cell - step);
        float after = share_at(swatch, segment, side, cell + step);
        float ahead = share_at(swatch, segment, side, cell - far * step);
        float behind = share_at(swatch, segment, side, cell + far * step);
        if (own >= before && own > after && own + before + after > THINNEST_LINE &&
            MIN(before, ahead) < own / 2 && MIN(after, behind) < own / 2 &&
            share_around(swatch, segment, side, cell - along, step) > own / 2 &&
            share_around(swatch, segment, side, cell + along, step) > own / 2)
            return TRUE;
    }
    return FALSE;
}

MDL_INLINE void read_pixel(const Job *job, const MdlRelief *relief, const Pairs *list, int cell,
                           size_t pixel)
{
    const MdlSwatch *swatch = &relief->swatch;
    const Pair *pair = best_pair(job->art, relief, list, cell);
    const MdlSegment *segment = &pair->segment;
    float share = share_at(swatch, segment, 1, cell);
    float doubt = MIN(4 * job->art->damage.noise / (segment->length + 1), 0.15f);
    float clarity = (fabsf(2 * share - 1) - doubt) / (1 - doubt);
    int side = share > 0.5f;
    gboolean overruled = is_crest(job->art, swatch, segment, !side, cell);
    side ^= overruled;
    if (overruled || (clarity < 0.5f && is_crest(job->art, swatch, segment, side, cell)))
        clarity = 0.5f;
    /* Where noise could have tipped the balance, the pixel goes halfway and its neighbours decide.
     */
    MdlField *pure = job->reading.pure;
    float shift = ((clarity > 0 ? (float)side : 0.5f) - share) * segment->length;
    for (int c = 0; c < pure->channels; c++)
        pure->samples[c * pure->pixels + pixel] =
            mdl_levels_to_sample(swatch->color[c][cell] + shift * segment->along[c]);
    pure->weight[pixel] = (uint8_t)ceilf((float)pure->weight[pixel] * CLAMP(clarity, 1e-3f, 1));
    job->reading.labels[pixel] = pair->inks[side] + 1;
}

MDL_INLINE void read_block(const Job *job, const MdlRelief *relief, MdlRect block)
{
    const MdlField *field = job->field;
    MdlRect tile = relief->swatch.rect;
    int corner = mdl_swatch_cell(block.x - tile.x, block.y - tile.y),
        side = mdl_block_side(job->art);
    size_t first = (size_t)block.y * field->width + block.x;
    MdlWindow window;
    MdlFit fit;
    Pairs list;
    mdl_window_load(&window, job->art, relief, corner);
    float ink_cost = window.ink_cost;
    /* The detail map has lowered the tolls. */
    if (field->weight[first])
        window.ink_cost *= sqrtf((float)field->toll[first] / (float)field->weight[first]);
    mdl_window_fit(&window, job->art, &fit);
    job->reading
        .unexplained[block.y / side * mdl_tiling_columns(mdl_block_tiling(job->art, field)) +
                     block.x / side] = fit.misfit / ink_cost;
    list_pairs(job->art, &fit, &list);
    for (int y = 0; y < block.height; y++, first += field->width, corner += MDL_SWATCH_PITCH) {
        for (int x = 0; x < block.width; x++) {
            job->reading.labels[first + x] = field->weight[first + x] ? fit.inks[0] + 1 : 0;
            if (list.count && field->weight[first + x])
                read_pixel(job, relief, &list, corner + x, first + x);
        }
    }
}

MDL_VECTORIZED
static gboolean read_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const Job *job = data;
    int side = mdl_block_side(job->art), right = tile.x + tile.width, bottom = tile.y + tile.height;
    mdl_relief_load(scratch, job->art, job->field, tile);
    for (int y = tile.y; y < bottom; y += side)
        for (int x = tile.x; x < right; x += side)
            read_block(job, scratch, (MdlRect){x, y, MIN(side, right - x), MIN(side, bottom - y)});
    return TRUE;
}

gboolean mdl_artwork_unblend(const MdlArt *art, const MdlField *field, MdlReading reading,
                             GError **error)
{
    memcpy(reading.pure->samples, field->samples,
           field->pixels * field->channels * sizeof *field->samples);
    memcpy(reading.pure->weight, field->weight, field->pixels);
    memcpy(reading.pure->toll, field->toll, field->pixels);
    Job job = {art, field, reading};
    return mdl_tiles_run(mdl_swatch_tiling(field), read_tile, &job, sizeof(MdlRelief), error);
}
