/* The minimum cut of some cells of a patch, by push-relabel (Goldberg and Tarjan 1988) in shared
 * memory. Heights are read while others change them, which may misdirect a push but never breaks
 * the flow; only a breadth-first search decides that it is maximal. So the cut is exact, and the
 * same in every run. */

/* The height of cells that are no nodes, and in the end of nodes that cannot reach the sink. */
const int CUT_OFF = 1 << 20;
const int PUSHES_PER_SEARCH = 24;
/* Only so that no patch can hang the card. */
const int MAX_SEARCHES = 1000;

shared int nodes[INNER_CELLS];
shared int node_count;
shared int excess[CELLS]; /* from the source if positive, to the sink if negative */
shared int heights[CELLS];
/* Ten bits for each arc, so both directions together may hold up to 1023. */
shared uint residues[3 * CELLS];

uint arc_bits(int direction, int amount)
{
    return uint(amount) << direction % 3 * 10;
}

int residue_of(uvec3 words, int direction)
{
    return int(bitfieldExtract(words[direction / 3], direction % 3 * 10, 10));
}

uvec3 residues_of(int cell)
{
    return uvec3(residues[3 * cell], residues[3 * cell + 1], residues[3 * cell + 2]);
}

/* The heights of the neighbours that can take more flow. Free of branches, which cost more than
 * the loads that they would save. Returns one above the lowest. */
int look_around(int cell, uvec3 words, out int around[8])
{
    int lowest = CUT_OFF - 1;
    for (int d = 0; d < 8; d++) {
        around[d] = max(heights[neighbor(cell, d)], CUT_OFF * int(residue_of(words, d) == 0));
        lowest = min(lowest, around[d]);
    }
    return lowest + 1;
}

/* Starts a search. Returns whether any excess is left. */
bool reset_heights()
{
    bool left = false;
    for (int i = thread; i < node_count; i += GROUP_THREADS) {
        int supply = excess[nodes[i]];
        heights[nodes[i]] = supply < 0 ? 0 : CUT_OFF;
        left = left || supply > 0;
    }
    return anyone(left);
}

/* Sets every height to the distance from the sink. Returns whether any excess can get there. */
bool search_from_sink()
{
    bool lowered, open = false;
    do {
        lowered = false;
        for (int i = thread; i < node_count; i += GROUP_THREADS) {
            int cell = nodes[i], around[8];
            if (heights[cell] > 1) {
                int height = look_around(cell, residues_of(cell), around);
                if (height < heights[cell]) {
                    heights[cell] = height;
                    lowered = true;
                    open = open || excess[cell] > 0;
                }
            }
        }
    } while (anyone(lowered));
    return anyone(open);
}

/* Only a cell's own thread takes from its excess and its arcs, so neither can go below zero. */
void push(int cell, int supply, uvec3 words, int height, int around[8])
{
    int left = supply;
    for (int d = 0; d < 8; d++) {
        int other = neighbor(cell, d), amount = min(left, residue_of(words, d));
        if (amount * int(around[d] < height) > 0) {
            atomicAdd(residues[3 * cell + d / 3], -arc_bits(d, amount));
            atomicAdd(residues[3 * other + (7 - d) / 3], arc_bits(7 - d, amount));
            atomicAdd(excess[other], amount);
            left -= amount;
        }
    }
    atomicAdd(excess[cell], left - supply);
}

/* Nodes without excess are relabelled too, which spares the flow many dead ends. Returns whether
 * anything was pushed. */
bool discharge_all()
{
    bool busy = false;
    for (int i = thread; i < node_count; i += GROUP_THREADS) {
        int cell = nodes[i], supply = excess[cell], around[8];
        if (supply >= 0 && heights[cell] != CUT_OFF) {
            uvec3 words = residues_of(cell);
            int height = look_around(cell, words, around);
            heights[cell] = height;
            if (supply > 0 && height != CUT_OFF) {
                push(cell, supply, words, height, around);
                busy = true;
            }
        }
    }
    return anyone(busy);
}

/* Needs nodes of height 0 or 1, after a synchronisation. Returns whether some excess is stranded,
 * so that moving the nodes that are CUT_OFF lowers the cost. */
bool solve_cut()
{
    for (int search = 0; search < MAX_SEARCHES; search++) {
        bool busy = true;
        for (int wave = 0; wave < PUSHES_PER_SEARCH && busy; wave++)
            busy = discharge_all();
        if (!reset_heights())
            return false;
        if (!search_from_sink())
            return true;
    }
    return false;
}
