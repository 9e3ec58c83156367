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

/* One above the lowest neighbour that can take more flow. */
int supported_height(int cell, uvec3 words)
{
    int lowest = CUT_OFF - 1;
    for (int d = 0; d < 8; d++)
        lowest = min(lowest, residue_of(words, d) > 0 ? heights[neighbor(cell, d)] : CUT_OFF);
    return lowest + 1;
}

/* Sets every height to the distance from the sink. Returns whether any excess can get there. */
bool search_from_sink()
{
    for (int i = thread; i < node_count; i += GROUP_THREADS)
        heights[nodes[i]] = excess[nodes[i]] < 0 ? 0 : CUT_OFF;
    sync_group();
    bool lowered, open = false;
    do {
        lowered = false;
        for (int i = thread; i < node_count; i += GROUP_THREADS) {
            int cell = nodes[i];
            if (heights[cell] <= 1)
                continue;
            int height = supported_height(cell, residues_of(cell));
            if (height < heights[cell]) {
                heights[cell] = height;
                lowered = true;
                open = open || excess[cell] > 0;
            }
        }
    } while (anyone(lowered));
    return anyone(open);
}

/* Only a cell's own thread takes from its excess and its arcs, so neither can go below zero. */
bool discharge(int cell)
{
    int supply = excess[cell], left = supply;
    if (supply < 0 || heights[cell] == CUT_OFF)
        return false;
    uvec3 words = residues_of(cell);
    int height = supported_height(cell, words);
    heights[cell] = height;
    if (height == CUT_OFF || supply == 0)
        return false;
    for (int d = 0; d < 8; d++) {
        int other = neighbor(cell, d), amount = min(left, residue_of(words, d));
        if (amount > 0 && heights[other] < height) {
            atomicAdd(residues[3 * cell + d / 3], -arc_bits(d, amount));
            atomicAdd(residues[3 * other + (7 - d) / 3], arc_bits(7 - d, amount));
            atomicAdd(excess[other], amount);
            left -= amount;
        }
    }
    atomicAdd(excess[cell], left - supply);
    return true;
}

bool discharge_all()
{
    bool busy = false;
    for (int i = thread; i < node_count; i += GROUP_THREADS)
        busy = discharge(nodes[i]) || busy;
    return anyone(busy);
}

/* Needs nodes of height 0 or 1, after a synchronisation. Returns false if it gave up. */
bool solve_cut()
{
    for (int search = 0; search < MAX_SEARCHES; search++) {
        for (int push = 0; push < PUSHES_PER_SEARCH && discharge_all(); push++)
            continue;
        if (!search_from_sink())
            return true;
    }
    return false;
}
