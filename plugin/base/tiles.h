/* Runs work on a grid of tiles, on all cores. */
#pragma once

#include <glib.h>

typedef struct {
    int x, y, width, height;
} MdlRect;

typedef struct {
    int width, height; /* of the picture */
    int tile_width, tile_height;
    int shift_x, shift_y; /* the first tile starts this far before the picture */
} MdlTiling;

/* `scratch` belongs to the calling thread and starts zeroed. FALSE means out of memory. */
typedef gboolean (*MdlTileFunc)(void *job, size_t index, MdlRect tile, void *scratch);

static inline size_t mdl_tiling_columns(MdlTiling tiling)
{
    return ((size_t)tiling.width + tiling.shift_x + tiling.tile_width - 1) / tiling.tile_width;
}

static inline size_t mdl_tiling_count(MdlTiling tiling)
{
    return mdl_tiling_columns(tiling) *
           (((size_t)tiling.height + tiling.shift_y + tiling.tile_height - 1) / tiling.tile_height);
}

/* Tiles at the picture's edge are cropped to it. */
MdlRect mdl_tiling_tile(MdlTiling tiling, size_t index);

/* Calls `work` once per tile, in no fixed order. Fails only for lack of memory. */
gboolean mdl_tiles_run(MdlTiling tiling, MdlTileFunc work, void *job, size_t scratch_bytes,
                       GError **error);
