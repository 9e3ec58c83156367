#include "bridge/thumbnail.h"

#include "base/memory.h"

/* Enough for smooth edges on the screen. */
#define MOST_ROWS 3

typedef struct {
    const Babl *fish;
    uint8_t *pixels;
    int width;
} Target;

static void convert_row(int row, float *cells, void *data)
{
    const Target *target = data;
    babl_process(target->fish, cells, target->pixels + (size_t)row * target->width * 4,
                 target->width);
}

uint8_t *mdl_thumbnail_new(const MdlMember *member, const MdlView *view, MdlGrid grid,
                           const Babl *space, GError **error)
{
    g_autofree uint8_t *pixels = mdl_alloc((size_t)grid.width * grid.height, 4, error);
    Target target = {babl_fish(mdl_encoding_format(&member->encoding, MDL_SAMPLE_FLOAT, TRUE),
                               babl_format_with_space("R'G'B'A u8", space)),
                     pixels, grid.width};
    return pixels && mdl_sample_grid(member, view, grid, MOST_ROWS, convert_row, &target, error)
               ? g_steal_pointer(&pixels)
               : NULL;
}
