#include "solver/moves.h"
#include "solver/patch.h"

/* The border list serves as a ring of cells to visit, and `movable` is cleared for those in it. */
MDL_INLINE void settle(int channels, MdlPatch *patch, uint32_t *labels)
{
    unsigned head = 0, tail = patch->border_count;
    for (unsigned i = 0; i < tail; i++)
        patch->movable[patch->border[i]] = FALSE;
    while (head != tail) {
        int cell = patch->border[head++ % MDL_CUT_CELLS];
        patch->movable[cell] = TRUE;
        MdlOffer offer = mdl_patch_best_offer(channels, patch, cell);
        /* A gain of one unit may be rounding, and two pixels could then swap for ever. */
        if (offer.gain <= 1)
            continue;
        labels[mdl_patch_pixel(patch, cell)] = patch->labels[cell] = offer.label;
        for (int d = 0; d < 8; d++) {
            int other = cell + mdl_cut_step[d];
            gboolean swayed = patch->movable[other] & (patch->labels[other] != offer.label);
            patch->border[tail % MDL_CUT_CELLS] = (uint16_t)other;
            patch->movable[other] ^= swayed;
            tail += swayed;
        }
    }
}

MDL_VECTORIZED
static gboolean nudge_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const MdlMoveJob *job = data;
    mdl_patch_load(scratch, job, tile);
    MDL_FOR_CHANNELS(job->field->channels, settle, scratch, job->regions->labels);
    return TRUE;
}

gboolean mdl_move_pixels(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error)
{
    return mdl_patches_run((MdlMoveJob){field, regions, move}, nudge_tile, sizeof(MdlPatch), error);
}
