/* A square of the picture in which boundaries move. Its rim stays fixed, and neighbouring patches
 * share only rims, so all patches move at once and the result ignores their order. */
#pragma once

#include "base/rules.h"
#include "base/simd.h"
#include "base/solver.h"
#include "base/tiles.h"
#include "mincut/mincut.h"

#include <math.h>

typedef struct {
    const MdlField *field;
    MdlRegions *regions;
    MdlMove move;
} MdlMoveJob;

/* Indexed by cell, as MdlCut is. Cells beyond the picture have label 0 and toll 0. */
typedef struct {
    uint32_t labels[MDL_CUT_CELLS];
    uint8_t toll[MDL_CUT_CELLS];
    uint8_t movable[MDL_CUT_CELLS];
    uint16_t border[MDL_CUT_CELLS]; /* the movable cells that touch another label */
    int border_count;

    const MdlField *field;
    const float *colors;
    ptrdiff_t origin; /* the pixel index of cell 0 */
    float units;      /* see rule_move_misfit */
} MdlPatch;

/* The pair cost in each direction, in quarters. */
static const int mdl_patch_quarters[8] = {
    RULE_DIAGONAL_QUARTERS, RULE_AXIAL_QUARTERS,    RULE_DIAGONAL_QUARTERS, RULE_AXIAL_QUARTERS,
    RULE_AXIAL_QUARTERS,    RULE_DIAGONAL_QUARTERS, RULE_AXIAL_QUARTERS,    RULE_DIAGONAL_QUARTERS,
};

/* Calls `work` with each tile of this pass's grid. */
gboolean mdl_patches_run(MdlMoveJob job, MdlTileFunc work, size_t scratch_bytes, GError **error);

void mdl_patch_load(MdlPatch *patch, const MdlMoveJob *job, MdlRect tile);

MDL_INLINE ptrdiff_t mdl_patch_pixel(const MdlPatch *patch, unsigned cell)
{
    return patch->origin + (ptrdiff_t)(cell / MDL_CUT_PITCH) * patch->field->width +
           cell % MDL_CUT_PITCH;
}

/* The extra misfit of giving `cell` another label, in cut units. */
MDL_INLINE int mdl_patch_misfit(int channels, const MdlPatch *patch, int cell, uint32_t label)
{
    const MdlField *field = patch->field;
    ptrdiff_t pixel = mdl_patch_pixel(patch, cell);
    const float *from = patch->colors + (size_t)patch->labels[cell] * (channels + 1);
    const float *to = patch->colors + (size_t)label * (channels + 1);
    float distance2_from = 0, distance2_to = 0;
    for (int c = 0; c < channels; c++) {
        float datum = (float)field->samples[c * field->pixels + pixel] * MDL_SAMPLE_UNIT;
        distance2_from += (datum - from[c]) * (datum - from[c]);
        distance2_to += (datum - to[c]) * (datum - to[c]);
    }
    return (int)lrintf(rule_move_misfit((float)field->weight[pixel] * MDL_WEIGHT_UNIT,
                                        distance2_from, distance2_to, patch->units));
}

typedef struct {
    uint32_t label; /* 0 if the cell touches no other region */
    int misfit;
    int gain; /* the fall in energy if this cell alone took the label */
} MdlOffer;

/* The neighbouring region that suits `cell` best. */
MDL_INLINE MdlOffer mdl_patch_best_offer(int channels, const MdlPatch *patch, int cell)
{
    uint32_t labels[8], own = patch->labels[cell];
    int costs[8], own_contact = 0;
    unsigned untried = 0;
    for (int d = 0; d < 8; d++) {
        int other = cell + mdl_cut_step[d];
        labels[d] = patch->labels[other];
        costs[d] =
            4 * rule_pair_quarter(mdl_patch_quarters[d], patch->toll[cell], patch->toll[other]);
        own_contact += labels[d] == own ? costs[d] : 0;
        untried |= (unsigned)(labels[d] != own && labels[d] != 0) << d;
    }
    MdlOffer best = {0, 0, G_MININT};
    while (untried) {
        MdlOffer offer = {labels[__builtin_ctz(untried)], 0, -own_contact};
        for (int d = 0; d < 8; d++) {
            offer.gain += labels[d] == offer.label ? costs[d] : 0;
            untried &= ~((unsigned)(labels[d] == offer.label) << d);
        }
        offer.misfit = mdl_patch_misfit(channels, patch, cell, offer.label);
        offer.gain -= offer.misfit;
        best = offer.gain > best.gain ? offer : best;
    }
    return best;
}
