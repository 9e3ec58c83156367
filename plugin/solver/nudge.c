#include "solver/flags.h"
#include "solver/moves.h"
#include "solver/patch.h"

enum { PITCH = MDL_CUT_PITCH, CELLS = MDL_CUT_CELLS };

typedef struct {
    MdlPatch patch;
    uint16_t ring[CELLS]; /* the cells to visit */
    bool idle[CELLS];     /* movable, and not in the ring */
} Nudge;

typedef struct {
    uint32_t label;
    int gain; /* the fall in energy if one cell took the label */
} Offer;

MDL_INLINE float distance2_from(int channels, const MdlPatch *patch, size_t pixel, uint32_t label)
{
    const MdlField *field = patch->field;
    const float *color = patch->regions->colors + (size_t)label * (channels + 1);
    float distance2 = 0;
    for (int c = 0; c < channels; c++) {
        float difference =
            (float)field->samples[c * field->pixels + pixel] * MDL_SAMPLE_UNIT - color[c];
        distance2 += difference * difference;
    }
    return distance2;
}

/* The neighbouring region that suits `cell` best. */
MDL_INLINE Offer best_offer(int channels, const MdlPatch *patch, int cell)
{
    uint32_t labels[8], own = patch->labels[cell];
    int costs[8], own_contact = 0;
    unsigned untried = 0;
    MDL_FOR_DIRECTIONS (d) {
        int other = cell + mdl_cut_step[d];
        labels[d] = patch->labels[other];
        costs[d] = 2 * rule_pair_half(mdl_patch_half[d], patch->toll[cell], patch->toll[other]);
        own_contact += labels[d] == own ? costs[d] : 0;
        untried |= (unsigned)((labels[d] != own) & (labels[d] != 0)) << d;
    }
    size_t pixel = mdl_patch_pixel(patch, cell);
    float weight = (float)patch->field->weight[pixel] * MDL_WEIGHT_UNIT;
    float present = distance2_from(channels, patch, pixel, own);
    Offer best = {0, 0};
    while (untried) {
        Offer offer = {labels[__builtin_ctz(untried)], -own_contact};
        MDL_FOR_DIRECTIONS (d) {
            offer.gain += labels[d] == offer.label ? costs[d] : 0;
            untried &= ~((unsigned)(labels[d] == offer.label) << d);
        }
        offer.gain -= mdl_round(rule_move_misfit(
            weight, present, distance2_from(channels, patch, pixel, offer.label), patch->units));
        best = offer.gain > best.gain ? offer : best;
    }
    return best;
}

/* Puts the cells that touch another label in the ring, and returns how many. */
MDL_INLINE unsigned list_border(Nudge *self)
{
    const MdlPatch *patch = &self->patch;
    unsigned total = 0;
    memset(self->idle, false, (size_t)(patch->height + 2) * PITCH);
    for (int first = PITCH + 1; first < (patch->height + 1) * PITCH; first += PITCH) {
        const uint32_t *row = patch->labels + first;
        uint8_t touching[PITCH + 8];
        for (int x = 0; x < PITCH; x++) {
            uint32_t others = 0;
            MDL_FOR_DIRECTIONS (d)
                others |= row[x] ^ row[x + mdl_cut_step[d]];
            self->idle[first + x] = (row[x] != 0) & (others == 0) & (x < patch->width);
            touching[x] = (row[x] != 0) & (others != 0);
        }
        int count = mdl_flags_list(touching, patch->width, 8 * first, self->ring + total);
        for (; count > 0; count--)
            self->ring[total++] /= 8;
    }
    return total;
}

MDL_INLINE void settle(int channels, Nudge *self, uint32_t *labels)
{
    MdlPatch *patch = &self->patch;
    for (unsigned head = 0, tail = list_border(self); head != tail;) {
        int cell = self->ring[head++ % CELLS];
        self->idle[cell] = true;
        Offer offer = best_offer(channels, patch, cell);
        /* A gain of one unit may be rounding, and two pixels could then swap for ever. */
        if (offer.gain <= 1)
            continue;
        labels[mdl_patch_pixel(patch, cell)] = patch->labels[cell] = offer.label;
        MDL_FOR_DIRECTIONS (d) {
            int other = cell + mdl_cut_step[d];
            bool swayed = self->idle[other] & (patch->labels[other] != offer.label);
            self->ring[tail % CELLS] = (uint16_t)other;
            self->idle[other] ^= swayed;
            tail += swayed;
        }
    }
}

MDL_VECTORIZED
static gboolean nudge_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const MdlMoveJob *job = data;
    Nudge *self = scratch;
    mdl_patch_load(&self->patch, job, tile);
    MDL_FOR_CHANNELS(job->field->channels, settle, self, job->regions->labels);
    return TRUE;
}

gboolean mdl_move_pixels(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error)
{
    return mdl_patches_run((MdlMoveJob){field, regions, move}, nudge_tile, sizeof(Nudge), error);
}
