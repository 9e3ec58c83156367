#include "solver/patch.h"

#include <math.h>
#include <string.h>

/* A tile is a patch without its far rim. One more column stays unused, so that a row's end is
 * still a bit of a 64-bit mask. */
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

void mdl_patch_load(MdlPatch *patch, const MdlMoveJob *job, MdlRect tile)
{
    const MdlField *field = job->field;
    /* Tiles that the picture's edge has cropped have their near rim outside it. */
    int outside_x = tile.x == 0, outside_y = tile.y == 0;
    int columns = MIN(tile.width + 1, field->width - tile.x);
    int rows = MIN(tile.height + 1, field->height - tile.y);
    patch->x = tile.x - outside_x;
    patch->y = tile.y - outside_y;
    patch->width = tile.width - 1 + outside_x;
    patch->height = tile.height - 1 + outside_y;
    patch->field = field;
    patch->regions = job->regions;
    patch->units = RULE_LAMBDA_UNITS / job->move.lambda;

    if (columns <= TILE || rows <= TILE) {
        size_t cells = (size_t)(patch->height + 2) * PITCH;
        memset(patch->labels, 0, cells * sizeof *patch->labels);
        memset(patch->toll, 0, cells);
    }
    for (int y = 0; y < rows; y++) {
        size_t pixel = (size_t)(tile.y + y) * field->width + tile.x;
        int cell = (y + outside_y) * PITCH + outside_x;
        memcpy(patch->labels + cell, job->regions->labels + pixel, columns * sizeof *patch->labels);
        memcpy(patch->toll + cell, field->toll + pixel, columns);
    }
}
