#include "solver/patch.h"

#include "solver/flags.h"

/* A tile is a patch without its far rim. One more column and row stay unused, so that loads of
 * several cells at once stay inside the arrays. */
enum { PITCH = MDL_CUT_PITCH, TILE = PITCH - 2 };

static MdlTiling tiling_of(const MdlMoveJob *job)
{
    /* Steps of irrational size keep each pass's rims away from those of recent passes. Rims fall
     * just outside the picture in pass 0. */
    double pass = job->move.pass;
    return (MdlTiling){job->field->width,
                       job->field->height,
                       TILE,
                       TILE,
                       1 + (int)(fmod(pass * 0.618034, 1) * (TILE - 1)),
                       1 + (int)(fmod(pass * 0.414214, 1) * (TILE - 1))};
}

gboolean mdl_patches_run(MdlMoveJob job, MdlTileFunc work, size_t scratch_bytes, GError **error)
{
    return job.move.lambda <= 0 || mdl_tiles_run(tiling_of(&job), work, &job, scratch_bytes, error);
}

MDL_INLINE int list_border(MdlPatch *patch, int y, int width)
{
    const uint32_t *row = patch->labels + y * PITCH + 1;
    uint8_t *movable = patch->movable + y * PITCH + 1, touching[PITCH + 8];
    for (int x = 0; x < width; x++) {
        uint32_t others = 0;
        for (int d = 0; d < 8; d++)
            others |= row[x] ^ row[x + mdl_cut_step[d]];
        movable[x] = row[x] != 0;
        touching[x] = (row[x] != 0) & (others != 0);
    }
    uint16_t *list = patch->border + patch->border_count;
    int count = mdl_flags_list(touching, width, 0, list);
    for (int i = 0; i < count; i++)
        list[i] = (uint16_t)(y * PITCH + 1 + list[i] / 8);
    return count;
}

MDL_VECTORIZED
void mdl_patch_load(MdlPatch *patch, const MdlMoveJob *job, MdlRect tile)
{
    const MdlField *field = job->field;
    /* Tiles that the picture's edge has cropped have their near rim outside it. */
    int outside_x = tile.x == 0, outside_y = tile.y == 0;
    int width = tile.width - 1 + outside_x, height = tile.height - 1 + outside_y;
    int columns = MIN(tile.width + 1, field->width - tile.x);
    int rows = MIN(tile.height + 1, field->height - tile.y);
    patch->field = field;
    patch->colors = job->regions->colors;
    patch->origin = (ptrdiff_t)(tile.y - outside_y) * field->width + tile.x - outside_x;
    patch->units = RULE_LAMBDA_UNITS / MAX(job->move.lambda, 1e-30f);

    size_t cells = (size_t)(height + 2) * PITCH;
    if (columns < TILE + 1 || rows < TILE + 1) {
        memset(patch->labels, 0, cells * sizeof *patch->labels);
        memset(patch->toll, 0, cells);
    }
    memset(patch->movable, 0, cells);
    for (int y = 0; y < rows; y++) {
        size_t pixel = (size_t)(tile.y + y) * field->width + tile.x;
        int cell = (y + outside_y) * PITCH + outside_x;
        memcpy(patch->labels + cell, job->regions->labels + pixel, columns * sizeof *patch->labels);
        memcpy(patch->toll + cell, field->toll + pixel, columns);
    }
    patch->border_count = 0;
    for (int y = 1; y <= height; y++)
        patch->border_count += list_border(patch, y, width);
}
