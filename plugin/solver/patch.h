/* A square of the picture in which boundaries move. Its rim stays fixed, and neighbouring patches
 * share only rims, so all patches move at once and the result ignores their order. */
#pragma once

#include "base/rules.h"
#include "base/simd.h"
#include "base/solver.h"
#include "base/tiles.h"
#include "mincut/mincut.h"

typedef struct {
    const MdlField *field;
    MdlRegions *regions;
    MdlMove move;
} MdlMoveJob;

/* Indexed by cell, as MdlCut is. Cells beyond the picture have label 0 and toll 0. */
typedef struct {
    _Alignas(64) uint32_t labels[MDL_CUT_PLANE];
    uint8_t toll[MDL_CUT_PLANE];
    int x, y;          /* of cell 0 in the picture; may be -1 */
    int width, height; /* within the rim */

    const MdlField *field;
    const MdlRegions *regions;
    float units; /* see rule_move_misfit */
} MdlPatch;

/* For rule_pair_half, by direction. */
static const int mdl_patch_half[8] = {
    RULE_DIAGONAL_HALF, RULE_AXIAL_HALF,    RULE_DIAGONAL_HALF, RULE_AXIAL_HALF,
    RULE_AXIAL_HALF,    RULE_DIAGONAL_HALF, RULE_AXIAL_HALF,    RULE_DIAGONAL_HALF,
};

/* Calls `work` with each tile of this pass's grid. */
gboolean mdl_patches_run(MdlMoveJob job, MdlTileFunc work, size_t scratch_bytes, GError **error);

void mdl_patch_load(MdlPatch *patch, const MdlMoveJob *job, MdlRect tile);

MDL_INLINE size_t mdl_patch_pixel(const MdlPatch *patch, unsigned cell)
{
    return (size_t)(patch->y + (int)(cell / MDL_CUT_PITCH)) * patch->field->width + patch->x +
           cell % MDL_CUT_PITCH;
}

/* For misfits. Unlike lrintf, it vectorises. */
MDL_INLINE int mdl_round(float value)
{
    const int offset = 4 * RULE_RING_UNITS;
    return (int)(value + ((float)offset + 0.5f)) - offset;
}
