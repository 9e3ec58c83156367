/* Alpha-expansion within patches. Rows of a patch are 64-bit masks, and its cells are worked on in
 * strands. */
#include "base/ramp.h"
#include "solver/flags.h"
#include "solver/moves.h"
#include "solver/patch.h"

/* A pixel is seldom worth moving at a higher misfit, and leaving it out shrinks the cut. */
#define MISFIT_BUDGET 1500

enum { PITCH = MDL_CUT_PITCH, CELLS = MDL_CUT_CELLS, PLANE = MDL_CUT_PLANE, SLOT_BITS = 13 };

/* A stretch of one label in a row, as the patch was loaded. */
typedef struct {
    uint64_t cells;
    uint16_t y, previous; /* the label's run before this one; 0 ends the list */
} Run;

typedef struct {
    MdlPatch patch;
    MdlCut cut;
    /* A short number for each label in the patch, so that a vector holds more of them. */
    int16_t ids[PLANE];
    int16_t toll[PLANE], weight[PLANE];
    int16_t offered[PLANE]; /* a mask; all 0 between expansions */
    float distance2[PLANE]; /* from each cell's present colour, in the strands that are ready */
    bool ready[MDL_STRANDS];
    uint64_t movable[PITCH], moved[PITCH];

    uint32_t labels[CELLS];
    uint16_t last_run[CELLS], slot_of[CELLS], slots[1 << SLOT_BITS];
    int id_count;
    Run runs[CELLS];
    uint16_t samples[][PLANE];
} Expansion;

MDL_INLINE int id_of(Expansion *self, uint32_t label)
{
    unsigned slot = label * 0x9e3779b1u >> (32 - SLOT_BITS);
    while (self->slots[slot] && self->labels[self->slots[slot]] != label)
        slot = (slot + 1) % G_N_ELEMENTS(self->slots);
    if (!self->slots[slot]) {
        int id = self->slots[slot] = (uint16_t)++self->id_count;
        self->labels[id] = label;
        self->last_run[id] = 0;
        self->slot_of[id] = (uint16_t)slot;
    }
    return self->slots[slot];
}

MDL_INLINE uint64_t cells_between(int start, int end)
{
    return (UINT64_C(1) << end) - (UINT64_C(1) << start);
}

/* Numbers the labels from 1, and lists their runs. */
MDL_INLINE void list_runs(Expansion *self)
{
    const MdlPatch *patch = &self->patch;
    for (; self->id_count > 0; self->id_count--)
        self->slots[self->slot_of[self->id_count]] = 0;
    memset(self->movable, 0, sizeof self->movable);
    memset(self->moved, 0, sizeof self->moved);
    int run_count = 0, columns = patch->width + 2;
    for (int y = 0; y < patch->height + 2; y++) {
        const uint32_t *row = patch->labels + y * PITCH;
        uint8_t changes[PITCH + 8];
        uint16_t ends[PITCH];
        for (int x = 0; x < PITCH; x++)
            changes[x] = row[x] != row[x + 1];
        changes[columns - 1] = 1;
        int count = mdl_flags_list(changes, columns, 8, ends);
        for (int i = 0, start = 0; i < count; start = ends[i++] / 8) {
            int end = ends[i] / 8, id = row[start] ? id_of(self, row[start]) : 0;
            for (int x = start; x < end; x += MDL_STRAND)
                MDL_FOR_LANES (lane)
                    self->ids[y * PITCH + x + lane] = (int16_t)id;
            self->runs[++run_count] =
                (Run){cells_between(start, end), (uint16_t)y, self->last_run[id]};
            self->last_run[id] = (uint16_t)run_count;
            self->movable[y] |= id ? cells_between(start, end) : 0;
        }
        self->movable[y] &= y > 0 && y <= patch->height ? cells_between(1, patch->width + 1) : 0;
    }
}

MDL_INLINE void load_planes(int channels, Expansion *self)
{
    const MdlPatch *patch = &self->patch;
    const MdlField *field = patch->field;
    memset(self->ready, false, sizeof self->ready);
    for (int cell = 0; cell < (patch->height + 2) * PITCH; cell++)
        self->toll[cell] = patch->toll[cell];
    for (int cell = PITCH + 1; cell < (patch->height + 1) * PITCH; cell += PITCH) {
        size_t pixel = mdl_patch_pixel(patch, cell);
        for (int x = 0; x < patch->width; x++)
            self->weight[cell + x] = field->weight[pixel + x];
        for (int c = 0; c < channels; c++)
            memcpy(&self->samples[c][cell], field->samples + c * field->pixels + pixel,
                   patch->width * sizeof(uint16_t));
    }
}

/* The squared distances of a strand from the colour of one label. */
MDL_INLINE void measure_strand(int channels, const Expansion *self, int first, uint32_t label,
                               float *restrict distance2)
{
    const MdlPatch *patch = &self->patch;
    const float *color = patch->regions->colors + (size_t)label * (channels + 1);
    const float *ramps = patch->regions->ramps;
    int x = patch->x + first % PITCH, y = patch->y + first / PITCH;
    MDL_FOR_LANES (i)
        distance2[i] = 0;
    for (int c = 0; c < channels; c++) {
        float start = color[c], slope = 0;
        if (ramps) {
            const float *ramp = ramps + label * mdl_ramp_length(channels);
            start += mdl_ramp_offset(ramp, c, (float)x, (float)y);
            slope = ramp[MDL_RAMP_SLOPES + 2 * c];
        }
        MDL_FOR_LANES (i) {
            float difference =
                (float)self->samples[c][first + i] * MDL_SAMPLE_UNIT - (start + slope * (float)i);
            distance2[i] += difference * difference;
        }
    }
}

/* Measures a strand from its present labels, of which there are seldom more than two. */
MDL_INLINE void make_ready(int channels, Expansion *self, int first)
{
    const int16_t *ids = self->ids + first;
    unsigned left = (uint16_t)(self->movable[first / PITCH] >> first % PITCH);
    while (left) {
        int16_t id = ids[__builtin_ctz(left)], found[MDL_STRAND];
        float distance2[MDL_STRAND], *present = self->distance2 + first;
        measure_strand(channels, self, first, self->labels[id], distance2);
        MDL_FOR_LANES (i) {
            found[i] = (int16_t) - (ids[i] == id);
            present[i] = found[i] ? distance2[i] : present[i];
        }
        left &= ~mdl_strand_bits(found);
    }
    self->ready[first / MDL_STRAND] = true;
}

/* Offers `label` to the cells of a strand that `lanes` names, unless it suits them too ill. */
MDL_INLINE void offer_strand(int channels, Expansion *self, int first, int16_t lanes,
                             uint32_t label, int16_t budget)
{
    if (!self->ready[first / MDL_STRAND])
        make_ready(channels, self, first);
    float distance2[MDL_STRAND], units = self->patch.units;
    measure_strand(channels, self, first, label, distance2);
    MdlCut *cut = &self->cut;
    MDL_FOR_LANES (i) {
        int16_t misfit =
            (int16_t)mdl_round(rule_move_misfit((float)self->weight[first + i] * MDL_WEIGHT_UNIT,
                                                self->distance2[first + i], distance2[i], units));
        self->offered[first + i] =
            (int16_t)(-((lanes & mdl_lane_bits[i]) != 0) & -(misfit < budget));
        cut->excess[first + i] = (int16_t)-misfit;
    }
    cut->strands[cut->strand_count] = (uint16_t)first;
    cut->strand_count += mdl_strand_bits(self->offered + first) != 0;
}

MDL_INLINE void link_strand(Expansion *self, int first, int16_t id)
{
    MdlCut *cut = &self->cut;
    const int16_t *ids = self->ids + first, *toll = self->toll + first,
                  *offered = self->offered + first;
    MDL_FOR_LANES (i) {
        int16_t gain = cut->excess[first + i], own_toll = (int16_t)(toll[i] & offered[i]);
        MDL_FOR_DIRECTIONS (d) {
            int other = i + mdl_cut_step[d];
            int16_t half = (int16_t)rule_pair_half(mdl_patch_half[d], own_toll, toll[other]);
            bool both = offered[other], alike = ids[other] == ids[i];
            cut->capacity[d][first + i] = (int16_t)rule_expansion_capacity(half, both, alike);
            gain = (int16_t)(gain + rule_expansion_gain(half, both, alike, ids[other] == id));
        }
        cut->excess[first + i] = (int16_t)(gain & offered[i]);
    }
}

MDL_INLINE void take_strand(int channels, Expansion *self, int first, int16_t id)
{
    int16_t taken[MDL_STRAND];
    MDL_FOR_LANES (i)
        taken[i] =
            (int16_t)(self->offered[first + i] & -(self->cut.height[first + i] == MDL_CUT_OFF));
    uint64_t lanes = mdl_strand_bits(taken);
    if (!lanes)
        return;
    self->moved[first / PITCH] |= lanes << first % PITCH;
    float distance2[MDL_STRAND];
    measure_strand(channels, self, first, self->labels[id], distance2);
    uint32_t *labels = self->patch.labels + first, label = self->labels[id];
    MDL_FOR_LANES (i) {
        self->ids[first + i] = taken[i] ? id : self->ids[first + i];
        labels[i] = taken[i] ? label : labels[i];
        self->distance2[first + i] = taken[i] ? distance2[i] : self->distance2[first + i];
    }
}

MDL_INLINE uint64_t widen(uint64_t cells, int reach)
{
    for (int done = 0; done < reach;) {
        int step = MIN(done + 1, reach - done);
        cells |= cells << step | cells >> step;
        done += step;
    }
    return cells;
}

MDL_INLINE void expand(int channels, Expansion *self, int id, int reach)
{
    MdlCut *cut = &self->cut;
    uint64_t rows[3 * PITCH], *own = rows + PITCH;
    int top = 1, bottom = self->patch.height;
    memset(own - reach, 0, (PITCH + 2 * reach) * sizeof *own);
    for (int run = self->last_run[id]; run; run = self->runs[run].previous) {
        own[self->runs[run].y] |= self->runs[run].cells;
        top = MAX(self->runs[run].y - reach, 1);
    }
    if (reach == MDL_REACH_ALL)
        top = 1;
    else
        bottom = MIN(self->runs[self->last_run[id]].y + reach, bottom);
    cut->strand_count = 0;
    for (int y = top; y <= bottom; y++) {
        uint64_t near = reach == MDL_REACH_ALL ? UINT64_MAX : 0;
        for (int dy = -reach; dy <= reach; dy++)
            near |= own[y + dy];
        near = widen(near, reach) & self->movable[y] & (~own[y] | self->moved[y]);
        while (near) {
            int x = __builtin_ctzll(near) & -MDL_STRAND;
            offer_strand(channels, self, y * PITCH + x, (int16_t)(near >> x), self->labels[id],
                         reach == MDL_REACH_ALL ? RULE_RING_UNITS : MISFIT_BUDGET);
            near &= ~(UINT64_C(0xffff) << x);
        }
    }
    for (int s = 0; s < cut->strand_count; s++)
        link_strand(self, cut->strands[s], (int16_t)id);
    if (mdl_cut_solve(cut))
        for (int s = 0; s < cut->strand_count; s++)
            take_strand(channels, self, cut->strands[s], (int16_t)id);
    for (int s = 0; s < cut->strand_count; s++)
        memset(self->offered + cut->strands[s], 0, MDL_STRAND * sizeof *self->offered);
}

MDL_INLINE void expand_all(int channels, Expansion *self, MdlMove move)
{
    load_planes(channels, self);
    /* The order alternates, so that no label always has the last word. */
    for (int i = 0; i < self->id_count; i++)
        expand(channels, self, move.pass & 1 ? self->id_count - i : i + 1, MIN(move.reach, PITCH));
}

MDL_VECTORIZED
static gboolean expand_tile(void *data, G_GNUC_UNUSED size_t index, MdlRect tile, void *scratch)
{
    const MdlMoveJob *job = data;
    Expansion *self = scratch;
    MdlPatch *patch = &self->patch;
    mdl_patch_load(patch, job, tile);
    list_runs(self);
    for (uint32_t label = 1; job->move.reach == MDL_REACH_ALL && label <= job->regions->count;
         label++)
        id_of(self, label);
    if (self->id_count < 2)
        return TRUE;
    MDL_FOR_CHANNELS(job->field->channels, expand_all, self, job->move);
    for (int cell = PITCH + 1; cell < (patch->height + 1) * PITCH; cell += PITCH)
        memcpy(job->regions->labels + mdl_patch_pixel(patch, cell), patch->labels + cell,
               patch->width * sizeof *patch->labels);
    return TRUE;
}

gboolean mdl_move_bands(const MdlField *field, MdlRegions *regions, MdlMove move, GError **error)
{
    g_assert(move.reach != MDL_REACH_ALL || regions->count <= MDL_MAX_INKS);
    size_t scratch = sizeof(Expansion) + sizeof(uint16_t) * PLANE * field->channels;
    return mdl_patches_run((MdlMoveJob){field, regions, move}, expand_tile, scratch, error);
}
