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
    int columns = (width + core_width - 1) / core_width;
    int rows = (height + core_height - 1) / core_height;
    *tiling = (MdlTiling){width, height, halo, core_width, core_height, columns, columns * rows};
    return TRUE;
}

static MdlRect clip(const MdlTiling *tiling, int left, int top, int right, int bottom)
{
    int x = MAX(left, 0), y = MAX(top, 0);
    return (MdlRect){x, y, MIN(right, tiling->width) - x, MIN(bottom, tiling->height) - y};
}

MdlTile mdl_tiling_tile(const MdlTiling *tiling, int index)
{
    int left = index % tiling->columns * tiling->core_width, right = left + tiling->core_width;
    int top = index / tiling->columns * tiling->core_height, bottom = top + tiling->core_height;
    int halo = tiling->halo;
    return (MdlTile){clip(tiling, left, top, right, bottom),
                     clip(tiling, left - halo, top - halo, right + halo, bottom + halo)};
}
