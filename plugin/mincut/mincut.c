/* Push-relabel (Goldberg and Tarjan 1988), a strand at a time. On grids this small its branch-free
 * vector steps beat augmenting paths. */
#include "mincut/mincut.h"

#include "base/simd.h"

#include <glib.h>
#include <string.h>

#define SWEEPS_PER_RELABEL 8

enum { ROW = MDL_CUT_PITCH / MDL_STRAND };

/* The neighbour's height if the arc has room, else more than any height. */
MDL_INLINE uint16_t height_through(int16_t capacity, int16_t height)
{
    return (uint16_t)(height | (capacity == 0 ? MDL_CUT_OFF : 0));
}

/* Lowers a strand to one above its lowest open neighbours, and wakes the strands that this may
 * concern. */
MDL_INLINE bool lower_strand(MdlCut *cut, int first, uint8_t *awake)
{
    int16_t *height = cut->height + first, lowered[MDL_STRAND], drop[MDL_STRAND];
    MDL_FOR_LANES (i) {
        int16_t lowest = MDL_CUT_OFF;
        MDL_FOR_DIRECTIONS (d) {
            int16_t next =
                (int16_t)height_through(cut->capacity[d][first + i], height[i + mdl_cut_step[d]]);
            lowest = MIN(lowest, next);
        }
        lowest++;
        lowered[i] = MIN(height[i], lowest);
        drop[i] = (int16_t)(lowered[i] - height[i]);
    }
    memcpy(height, lowered, sizeof lowered);
    unsigned dropped = mdl_strand_bits(drop);
    bool any = dropped, left = dropped & 1, right = dropped >> (MDL_STRAND - 1);
    awake[0] = false;
    for (int row = -ROW; row <= ROW; row += ROW) {
        awake[row - 1] |= left;
        awake[row] |= any;
        awake[row + 1] |= right;
    }
    return any;
}

MDL_INLINE void measure_heights(MdlCut *cut)
{
    uint8_t flags[MDL_STRANDS + 2], *awake = flags + 1;
    memset(flags, true, sizeof flags);
    int count = cut->strand_count;
    for (int s = 0; s < count; s++) {
        int first = cut->strands[s];
        MDL_FOR_LANES (i)
            cut->height[first + i] = cut->excess[first + i] < 0 ? 0 : MDL_CUT_OFF;
    }
    for (bool busy = true, upward = false; busy; upward = !upward) {
        busy = false;
        for (int s = 0; s < count; s++) {
            int first = cut->strands[upward ? count - 1 - s : s];
            if (awake[first / MDL_STRAND])
                busy |= lower_strand(cut, first, awake + first / MDL_STRAND);
        }
    }
}

MDL_VECTORIZED
void mdl_cut_measure_heights(MdlCut *cut)
{
    measure_heights(cut);
}

typedef int16_t Lanes __attribute__((vector_size(2 * MDL_STRAND), aligned(2), may_alias));

/* Adds three flows to one row. They are shifted in registers, because a load that overlaps an
 * earlier store in part has to wait for it. */
MDL_INLINE void deliver(int16_t *row, const int16_t *west, const int16_t *straight,
                        const int16_t *east)
{
    *(Lanes *)row += *(const Lanes *)straight +
                     __builtin_shufflevector(*(const Lanes *)west, (Lanes){0}, 1, 2, 3, 4, 5, 6, 7,
                                             8, 9, 10, 11, 12, 13, 14, 15, 16) +
                     __builtin_shufflevector((Lanes){0}, *(const Lanes *)east, 15, 16, 17, 18, 19,
                                             20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    row[-1] = (int16_t)(row[-1] + west[0]);
    row[MDL_STRAND] = (int16_t)(row[MDL_STRAND] + east[MDL_STRAND - 1]);
}

/* Pushes a strand's excess downhill, and lifts the cells that keep some. Returns false if it had
 * none to push. */
MDL_INLINE bool discharge(MdlCut *cut, int first)
{
    int16_t *excess = cut->excess + first, *height = cut->height + first;
    int16_t active[MDL_STRAND], lifted[MDL_STRAND], flow[8][MDL_STRAND];
    MDL_FOR_LANES (i)
        active[i] = (int16_t)(-(excess[i] > 0) & -(height[i] < MDL_CUT_OFF));
    if (!mdl_strand_bits(active))
        return false;
    MDL_FOR_LANES (i) {
        /* A neighbour in this strand may be opening an arc to itself, from one step higher. */
        int16_t own = height[i], movable = excess[i] & active[i], left = movable,
                lowest = (int16_t)(own + 1);
        MDL_FOR_DIRECTIONS (d) {
            int16_t next = height[i + mdl_cut_step[d]], capacity = cut->capacity[d][first + i];
            int16_t amount = (int16_t)(MIN(left, capacity) & -(next < own));
            flow[d][i] = amount;
            left = (int16_t)(left - amount);
            cut->capacity[d][first + i] = capacity = (int16_t)(capacity - amount);
            next = (int16_t)height_through(capacity, next);
            lowest = MIN(lowest, next);
        }
        lowest = (int16_t)(lowest + 1);
        lowest = MIN(lowest, MDL_CUT_OFF);
        excess[i] = (int16_t)(excess[i] - movable + left);
        lifted[i] = left > 0 ? lowest : own;
    }
    memcpy(height, lifted, sizeof lifted);
    MDL_FOR_DIRECTIONS (d) {
        int16_t *back = cut->capacity[7 - d] + first + mdl_cut_step[d];
        MDL_FOR_LANES (i)
            back[i] = (int16_t)(back[i] + flow[d][i]);
    }
    static const int16_t none[MDL_STRAND];
    deliver(excess - MDL_CUT_PITCH, flow[0], flow[1], flow[2]);
    deliver(excess, flow[3], none, flow[4]);
    deliver(excess + MDL_CUT_PITCH, flow[5], flow[6], flow[7]);
    return true;
}

/* Returns the number of sweeps that found work. */
MDL_INLINE int sweep(MdlCut *cut, int most)
{
    int count = cut->strand_count;
    for (int done = 0; done < most; done++) {
        bool busy = false;
        for (int s = 0; s < count; s++)
            busy |= discharge(cut, cut->strands[done & 1 ? count - 1 - s : s]);
        if (!busy)
            return done;
    }
    return most;
}

MDL_INLINE bool any_excess(const MdlCut *cut)
{
    int16_t any[MDL_STRAND] = {0};
    for (int s = 0; s < cut->strand_count; s++) {
        const int16_t *excess = cut->excess + cut->strands[s];
        MDL_FOR_LANES (i)
            any[i] |= (int16_t) - (excess[i] > 0);
    }
    return mdl_strand_bits(any);
}

MDL_VECTORIZED
bool mdl_cut_solve(MdlCut *cut)
{
    /* Taking the two halves in turn spares each strand the wait for its neighbour's stores. */
    uint16_t listed[MDL_STRANDS];
    memcpy(listed, cut->strands, cut->strand_count * sizeof *listed);
    for (int s = 0; s < cut->strand_count; s++)
        cut->strands[s] = listed[s / 2 + s % 2 * ((cut->strand_count + 1) / 2)];

    while (any_excess(cut)) {
        measure_heights(cut);
        if (sweep(cut, SWEEPS_PER_RELABEL) == 0)
            return true;
    }
    return false;
}
