/* Finds the connected pieces within one tile, with their means and shared boundaries. */
#pragma once

#include "base/tiles.h"
#include "solver/graph.h"

#define MDL_PIECES_WIDTH 128
#define MDL_PIECES_HEIGHT 64
#define MDL_PIECES_PITCH (MDL_PIECES_WIDTH + 32)
#define MDL_PIECES_AREA (MDL_PIECES_WIDTH * MDL_PIECES_HEIGHT)

/* The earlier neighbours that a pixel is joined to. */
enum { MDL_LINK_WEST = 1, MDL_LINK_NORTH_WEST = 2, MDL_LINK_NORTH = 4, MDL_LINK_NORTH_EAST = 8 };

/* Adds up boundaries by pair of pieces. */
typedef struct {
    MdlEdge edges[4 * MDL_PIECES_AREA];
    uint32_t count, shift;
    uint16_t slots[8 * MDL_PIECES_AREA];
} MdlEdgeTally;

/* One thread's scratch, of mdl_pieces_size bytes and zeroed. */
typedef struct {
    /* In: MDL_LINK bits per pixel, none leading out of the tile. Out: a node per pixel. Use
     * mdl_pieces_cell to index both. */
    uint8_t links[(MDL_PIECES_HEIGHT + 2) * MDL_PIECES_PITCH];
    uint16_t ids[(MDL_PIECES_HEIGHT + 2) * MDL_PIECES_PITCH];

    MdlGraph graph;                       /* out; pieces of no weight have no edges */
    uint16_t first_cell[MDL_PIECES_AREA]; /* out, per node */

    MdlEdgeTally tally;
    uint32_t parent[MDL_PIECES_AREA];
    uint8_t changed[MDL_PIECES_AREA];
    uint64_t sums[]; /* and after them the nodes */
} MdlPieces;

static inline int mdl_pieces_cell(int x, int y)
{
    return (y + 1) * MDL_PIECES_PITCH + x;
}

size_t mdl_pieces_size(int channels);
void mdl_pieces_find(MdlPieces *pieces, const MdlField *field, MdlRect tile);

/* Empties the tally, for at most `most_edges` different pairs. */
void mdl_tally_reset(MdlEdgeTally *tally, size_t most_edges);

static inline void mdl_tally_add(MdlEdgeTally *tally, uint32_t one, uint32_t other, float boundary)
{
    uint32_t a = MIN(one, other), b = MAX(one, other);
    uint32_t slot = (a * 0x85ebca6bu + b * 0x9e3779b1u) >> tally->shift;
    for (; tally->slots[slot]; slot = (slot + 1) & (UINT32_MAX >> tally->shift)) {
        MdlEdge *edge = &tally->edges[tally->slots[slot] - 1];
        if (edge->a == a && edge->b == b) {
            edge->boundary += boundary;
            return;
        }
    }
    tally->edges[tally->count] = (MdlEdge){a, b, boundary, 0};
    tally->slots[slot] = (uint16_t)++tally->count;
}
