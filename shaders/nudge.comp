#version 430 core
/* Gives each pixel of a patch the neighbouring label that suits it best. A thread keeps a square
 * of four, and all work on the same corner, so that no two neighbours move at once. */
#include "patch.glsl"

const int MAX_SWEEPS = 16;

uint best_label(int cell)
{
    uint own = cell_labels[cell], around[8], untried = 0;
    for (int d = 0; d < 8; d++) {
        around[d] = cell_labels[neighbor(cell, d)];
        untried |= uint(around[d] != own && around[d] != 0) << d;
    }
    if (own == 0 || untried == 0)
        return own;
    int halves[8], own_contact = 0;
    pair_halves(cell, halves);
    for (int d = 0; d < 8; d++)
        own_contact += around[d] == own ? 2 * halves[d] : 0;
    uint best = own;
    int best_gain = 1; /* a gain of one unit may be rounding */
    while (untried != 0) {
        uint label = cell_labels[neighbor(cell, findLSB(untried))];
        int gain = -own_contact - misfit_of(cell, label);
        for (int d = 0; d < 8; d++) {
            gain += around[d] == label ? 2 * halves[d] : 0;
            untried &= ~(uint(around[d] == label) << d);
        }
        best = gain > best_gain ? label : best;
        best_gain = max(gain, best_gain);
    }
    return best;
}

/* The turn in which a cell's neighbourhood last changed. */
shared int stirred[CELLS];

void main()
{
    load_patch();
    for (int cell = thread; cell < CELLS; cell += GROUP_THREADS)
        stirred[cell] = 0;
    sync_group();
    int square = inner_cell(thread % (PATCH_SIDE / 2) * 2, thread / (PATCH_SIDE / 2) * 2);
    for (int turn = 0, quiet = 0; turn < 4 * MAX_SWEEPS && quiet < 4; turn++) {
        int cell = square + (turn & 1) + (turn >> 1 & 1) * PITCH;
        uint label = stirred[cell] > turn - 4 ? best_label(cell) : cell_labels[cell];
        bool moves = label != cell_labels[cell];
        if (moves) {
            move_cell(cell, label);
            for (int d = 0; d < 8; d++)
                stirred[neighbor(cell, d)] = turn;
        }
        quiet = anyone(moves) ? 0 : quiet + 1;
    }
}
