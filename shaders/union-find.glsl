/* Lock-free union-find on the includer's array `forest`. A parent is always the lower number, so
 * the roots do not depend on the order of the threads, and a stale read is still an ancestor. */

/* A pixel of no weight has this for a parent. */
const uint NO_PARENT = 0xffffffffu;

uint root_of(uint member)
{
    uint parent = forest[member];
    while (parent != member) {
        uint grandparent = forest[parent];
        if (grandparent != parent)
            atomicMin(forest[member], grandparent);
        member = parent;
        parent = grandparent;
    }
    return member;
}

void unite(uint a, uint b)
{
    a = root_of(a);
    b = root_of(b);
    while (a != b) {
        uint low = min(a, b), high = max(a, b);
        uint parent = atomicCompSwap(forest[high], high, low);
        a = low;
        b = parent == high ? low : root_of(parent);
    }
}
