#include "solver/moves.h"
#include "solver/patch.h"

#include <string.h>

#define MISFIT_BUDGET 1500

typedef struct {
    MdlPatch patch;
    MdlCut cut;
    uint32_t low[MDL_CUT_CELLS], high[MDL_CUT_CELLS]; /* the two labels that a cell may take */
    int32_t spent[MDL_CUT_CELLS]; /* the misfit on the way from the boundary to a node */
    uint16_t nodes[MDL_CUT_CELLS];
    int count;
    uint32_t shuffle;
} Band;

/* Makes `cell` a node that chooses between its label and `label`. Any order of the labels will
 * do for low and high, as long as all nodes use the same. */
MDL_INLINE void add_node(Band *band, int cell, uint32_t label, int misfit, int spent)
{
    uint32_t own = band->patch.labels[cell];
    gboolean upward = label * band->shuffle > own * band->shuffle;
    band->low[cell] = upward ? own : label;
    band->high[cell] = upward ? label : own;
    band->cut.excess[cell] = upward ? misfit : -misfit;
    band->spent[cell] = spent;
    band->patch.movable[cell] = FALSE;
    band->nodes[band->count++] = (uint16_t)cell;
}

/* Spreads offers from the boundaries inwards. They stop where the misfit on the way is more than
 * a shorter boundary is likely to repay, so bands are thin at sharp edges and wide at soft ones. */
MDL_INLINE void spread_offers(int channels, Band *band, int reach)
{
    MdlPatch *patch = &band->patch;
    band->count = 0;
    for (int i = 0; i < patch->border_count; i++) {
        int cell = patch->border[i];
        MdlOffer offer = mdl_patch_best_offer(channels, patch, cell);
        patch->movable[cell] = FALSE;
        if (offer.label && offer.misfit < MISFIT_BUDGET)
            add_node(band, cell, offer.label, offer.misfit, offer.misfit);
    }
    static const int axial_steps[] = {-MDL_CUT_PITCH, -1, 1, MDL_CUT_PITCH};
    for (int depth = 1, next = 0; depth < reach && next < band->count; depth++) {
        for (int end = band->count; next < end; next++) {
            int from = band->nodes[next];
            uint32_t label = band->low[from] ^ band->high[from] ^ patch->labels[from];
            for (int d = 0; d < 4; d++) {
                int cell = from + axial_steps[d];
                if (!patch->movable[cell])
                    continue;
                patch->movable[cell] = FALSE;
                int misfit = mdl_patch_misfit(channels, patch, cell, label);
                int spent = band->spent[from] + misfit;
                if (spent < MISFIT_BUDGET)
                    add_node(band, cell, label, misfit, spent);
            }
        }
    }
}

MDL_INLINE void link_node(Band *band, int cell)
{
    const MdlPatch *patch = &band->patch;
    uint32_t low = band->low[cell], high = band->high[cell];
    int is_high = patch->labels[cell] == high, bias = 0;
    for (int d = 0; d < 8; d++) {
        int other = cell + mdl_cut_step[d];
        uint32_t other_low = band->low[other], other_high = band->high[other];
        RulePair pair =
            rule_pair(low != other_low, low != other_high, high != other_low, high != other_high,
                      is_high - (patch->labels[other] == other_high));
        int quarter =
            rule_pair_quarter(mdl_patch_quarters[d], patch->toll[cell], patch->toll[other]);
        bias += pair.bias * quarter;
        band->cut.capacity[cell][d] = (int16_t)(pair.capacity * quarter);
    }
    band->cut.excess[cell] += bias;
}

MDL_VECTORIZED
static gboolean cut_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const MdlMoveJob *job = data;
    Band *band = scratch;
    MdlPatch *patch = &band->patch;
    mdl_patch_load(patch, job, tile);
    if (patch->border_count == 0)
        return TRUE;
    memcpy(band->low, patch->labels, sizeof band->low);
    memcpy(band->high, patch->labels, sizeof band->high);
    band->shuffle = 0x9e3779b1u * (2u * job->move.pass + 1);
    MDL_FOR_CHANNELS(job->field->channels, spread_offers, band, job->move.reach);
    for (int i = 0; i < band->count; i++)
        link_node(band, band->nodes[i]);
    mdl_cut_solve(&band->cut, band->nodes, band->count);
    for (int i = 0; i < band->count; i++) {
        int cell = band->nodes[i];
        job->regions->labels[mdl_patch_pixel(patch, cell)] =
            band->cut.sink_side[cell] ? band->high[cell] : band->low[cell];
    }
    return TRUE;
}

gboolean mdl_move_bands(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error)
{
    return mdl_patches_run((MdlMoveJob){field, regions, move}, cut_tile, sizeof(Band), error);
}
