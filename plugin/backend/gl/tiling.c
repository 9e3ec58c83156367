#include "backend/gl/tiling.h"

#include "base/error.h"

#include <math.h>

/* Keeps a job to about 400 MB of the card's memory, unless halos would then be most of the work. */
#define MODEST_SAMPLES ((size_t)1 << 25)
#define MIN_HALOS_PER_SIDE 8

static int core_length(int picture_length, size_t window_length, int halo)
{
    return window_length >= (size_t)picture_length ? picture_length : (int)window_length - 2 * halo;
}

gboolean mdl_tiling_plan(MdlTiling *tiling, int width, int height, int channels, int halo,
                         MdlTileLimits limits, GError **error)
{
    size_t efficient_side = (size_t)MIN_HALOS_PER_SIDE * halo;
    size_t pixels =
        MIN(limits.pixels, MAX(MODEST_SAMPLES / channels, efficient_side * efficient_side));
    size_t widest = MIN(width, limits.side), tallest = MIN(height, limits.side);
    /* Square, unless the picture is thin one way and leaves more room the other. */
    size_t square_height = CLAMP((size_t)sqrt((double)pixels), 1, tallest);
    size_t window_width = CLAMP(pixels / square_height, 1, widest);
    size_t window_height = MIN(pixels / window_width, tallest);

    int core_width = core_length(width, window_width, halo);
    int core_height = core_length(height, window_height, halo);
    if (core_width < 1 || core_height < 1) {
        g_set_error(error, MDL_ERROR, MDL_ERROR_DEVICE,
                    "The picture is too large for %d sweeps on this GPU", halo);
        return FALSE;
    }
    *tiling = (MdlTiling){width, height, core_width, core_height, 0, 0};
    return TRUE;
}

MdlTile mdl_tiling_with_halo(MdlTiling tiling, size_t index, int halo)
{
    MdlRect core = mdl_tiling_tile(tiling, index);
    int left = MAX(core.x - halo, 0), top = MAX(core.y - halo, 0);
    return (MdlTile){core,
                     {left, top, MIN(core.x + core.width + halo, tiling.width) - left,
                      MIN(core.y + core.height + halo, tiling.height) - top}};
}
