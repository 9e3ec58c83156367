#include "inks/widen.h"

#include "base/memory.h"
#include "inks/distance.h"
#include "inks/inks.h"
#include "inks/palette.h"
#include "solver/regions.h"

#include <math.h>
#include <string.h>

enum { MERGING_ROUNDS = 3 };

/* The tip of a right angle lies this many radii beyond the disc that fits it. */
#define CORNER_REACH (G_SQRT2 - 1)

typedef struct {
    const MdlField *field;
    uint32_t *labels;
    uint32_t radius2; /* a disc holds the pixels up to this squared distance from its centre */
} Brush;

typedef struct {
    uint32_t host, label;
    float distance2; /* to the host's colour; negative where a disc fits */
} Piece;

static void offer_host(Piece *pieces, const MdlRegions *regions, int channels, uint32_t guest,
                       uint32_t host)
{
    if (pieces[guest].distance2 < 0)
        return;
    float distance2 = mdl_distance2(channels, regions->colors + (size_t)guest * (channels + 1),
                                    regions->colors + (size_t)host * (channels + 1));
    if (distance2 < pieces[guest].distance2) {
        pieces[guest].distance2 = distance2;
        pieces[guest].host = host;
    }
}

/* Gives each piece with no room for a disc the neighbour of the nearest colour. */
static void choose_hosts(const Brush *brush, const MdlRegions *regions, const uint32_t *distances,
                         Piece *pieces)
{
    const MdlField *field = brush->field;
    const uint32_t *ids = regions->labels;
    for (uint32_t id = 0; id <= regions->count; id++)
        pieces[id] = (Piece){.host = id, .distance2 = INFINITY};
    for (size_t i = 0; i < field->pixels; i++) {
        pieces[ids[i]].label = brush->labels[i];
        if (distances[i] > brush->radius2)
            pieces[ids[i]].distance2 = -1;
    }
    for (size_t i = 0; i < field->pixels; i++) {
        if (distances[i] > 1 || !ids[i])
            continue;
        uint32_t beside[] = {(i + 1) % field->width ? ids[i + 1] : 0,
                             i + field->width < field->pixels ? ids[i + field->width] : 0};
        for (int side = 0; side < 2; side++) {
            if (beside[side] && beside[side] != ids[i]) {
                offer_host(pieces, regions, field->channels, ids[i], beside[side]);
                offer_host(pieces, regions, field->channels, beside[side], ids[i]);
            }
        }
    }
}

/* A piece that has just taken in another stays, since the two may have room together. */
static gboolean move_to_hosts(Piece *pieces, uint32_t count)
{
    gboolean moved = FALSE;
    for (uint32_t id = 1; id <= count; id++) {
        Piece *host = &pieces[pieces[id].host];
        if (pieces[id].host != id && pieces[id].distance2 >= 0) {
            pieces[id].label = host->label;
            host->distance2 = -1;
            moved = TRUE;
        }
    }
    return moved;
}

static gboolean merge_thin_pieces(const Brush *brush, const uint32_t *distances, gboolean *merged,
                                  GError **error)
{
    const MdlField *field = brush->field;
    g_auto(MdlRegions) regions = {.labels = MDL_NEW(uint32_t, field->pixels, error)};
    if (!regions.labels)
        return FALSE;
    memcpy(regions.labels, brush->labels, field->pixels * sizeof *regions.labels);
    if (!mdl_regions_split(field, &regions, error))
        return FALSE;
    g_autofree Piece *pieces = MDL_NEW(Piece, (size_t)regions.count + 1, error);
    if (!pieces)
        return FALSE;
    choose_hosts(brush, &regions, distances, pieces);
    *merged = move_to_hosts(pieces, regions.count);
#pragma omp parallel for
    for (size_t i = 0; i < field->pixels; i++)
        brush->labels[i] = pieces[regions.labels[i]].label;
    return TRUE;
}

typedef struct {
    const Brush *brush;
    uint32_t *open; /* per pixel: whether it still awaits a label */
    uint32_t *queue;
    size_t end;
} Flood;

/* Spreads the queued pixels from `start` on over open ones, for at most `steps`. */
static void spread(Flood *flood, size_t start, int steps, gboolean own_label_only)
{
    int width = flood->brush->field->width, height = flood->brush->field->height;
    uint32_t *labels = flood->brush->labels;
    for (int step = 0; step < steps && start < flood->end; step++) {
        for (size_t end = flood->end; start < end; start++) {
            uint32_t from = flood->queue[start];
            int x = (int)(from % width), y = (int)(from / width);
            for (int row = MAX(y - 1, 0); row <= MIN(y + 1, height - 1); row++) {
                for (int column = MAX(x - 1, 0); column <= MIN(x + 1, width - 1); column++) {
                    uint32_t to = (uint32_t)row * width + column;
                    if (!flood->open[to] || (own_label_only && labels[to] != labels[from]))
                        continue;
                    flood->open[to] = FALSE;
                    labels[to] = labels[from];
                    flood->queue[flood->end++] = to;
                }
            }
        }
    }
}

/* Keeps what the discs cover, and their corners; the rest goes to the nearest of that. `centers`
 * arrives holding the distances to the boundaries, and is used up. */
static gboolean trim(const Brush *brush, uint32_t *centers, GError **error)
{
    const MdlField *field = brush->field;
#pragma omp parallel for simd
    for (size_t i = 0; i < field->pixels; i++)
        centers[i] = (centers[i] > brush->radius2) & (brush->labels[i] != 0);
    g_autofree uint32_t *reach =
        mdl_label_distances(centers, field->width, field->height, FALSE, error);
    if (!reach)
        return FALSE;
    /* The queue never outgrows the part of `centers` that has been read. */
    Flood flood = {brush, reach, centers, 0};
    double radius = sqrt(brush->radius2), rim = MAX(radius - 2, 0);
    for (size_t i = 0; i < field->pixels; i++) {
        gboolean covered = centers[i] || reach[i] <= brush->radius2;
        if (covered && !centers[i] && reach[i] >= rim * rim)
            flood.queue[flood.end++] = (uint32_t)i;
        flood.open[i] = !covered && brush->labels[i];
    }
    spread(&flood, 0, (int)ceil(CORNER_REACH * radius / G_SQRT2), TRUE);
    spread(&flood, 0, G_MAXINT, FALSE);
    for (size_t i = 0; i < field->pixels; i++) {
        if (flood.open[i]) {
            flood.open[i] = FALSE;
            flood.queue[flood.end++] = (uint32_t)i;
            spread(&flood, flood.end - 1, G_MAXINT, FALSE);
        }
    }
    return TRUE;
}

gboolean mdl_labels_widen(const MdlField *field, uint32_t *labels, int width, GError **error)
{
    Brush brush = {field, labels, (uint32_t)(width * width / 4)};
    for (int round = 0;; round++) {
        g_autofree uint32_t *distances =
            mdl_label_distances(labels, field->width, field->height, TRUE, error);
        gboolean merged = FALSE;
        if (!distances ||
            (round < MERGING_ROUNDS && !merge_thin_pieces(&brush, distances, &merged, error)))
            return FALSE;
        if (!merged)
            return trim(&brush, distances, error);
    }
}

gboolean mdl_regions_widen(MdlDraft *draft, int width, GError **error)
{
    const MdlField *field = draft->field;
    MdlRegions *regions = &draft->regions;
    /* Trimming can cut a region into pieces below the least area. */
    return mdl_regions_absorb(field, regions, draft->lambda, mdl_disc_area(width), error) &&
           mdl_labels_widen(field, regions->labels, width, error) &&
           mdl_regions_absorb(field, regions, draft->lambda, draft->least_area, error);
}
