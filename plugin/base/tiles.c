#include "base/tiles.h"

#include "base/memory.h"

MdlRect mdl_tiling_tile(MdlTiling tiling, size_t index)
{
    size_t columns = mdl_tiling_columns(tiling);
    int x = (int)(index % columns) * tiling.tile_width - tiling.shift_x;
    int y = (int)(index / columns) * tiling.tile_height - tiling.shift_y;
    int left = MAX(x, 0), top = MAX(y, 0);
    return (MdlRect){left, top, MIN(x + tiling.tile_width, tiling.width) - left,
                     MIN(y + tiling.tile_height, tiling.height) - top};
}

gboolean mdl_tiles_run(MdlTiling tiling, MdlTileFunc work, void *job, size_t scratch_bytes,
                       GError **error)
{
    const size_t cache_line = 64;
    size_t count = mdl_tiling_count(tiling);
    gboolean done = TRUE;
#pragma omp parallel if (count > 1) reduction(&& : done)
    {
        char *memory = g_try_malloc0(scratch_bytes + cache_line);
#pragma omp for schedule(dynamic) nowait
        for (size_t i = 0; i < count; i++)
            done = done && memory &&
                   work(job, i, mdl_tiling_tile(tiling, i), memory + -(size_t)memory % cache_line);
        g_free(memory);
    }
    return done || mdl_out_of_memory(error);
}
