/* Cuts a picture that is too large for the card into overlapping tiles. */
#pragma once

#include "base/tiles.h"

typedef struct {
    MdlRect core;   /* the pixels that this tile answers for */
    MdlRect window; /* the core and its halo, within the picture */
} MdlTile;

/* The largest window that the card can hold. */
typedef struct {
    int side;
    size_t pixels;
} MdlTileLimits;

/* Tiles the picture with cores. Fails with MDL_ERROR_DEVICE when the halo leaves no room for a
 * core. */
gboolean mdl_tiling_plan(MdlTiling *tiling, int width, int height, int channels, int halo,
                         MdlTileLimits limits, GError **error);

MdlTile mdl_tiling_with_halo(MdlTiling tiling, size_t index, int halo);
