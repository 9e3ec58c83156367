/* Augmenting paths between two search trees (Boykov and Kolmogorov 2004). */
#include "mincut/mincut.h"

#include "base/simd.h"

#include <glib.h>
#include <string.h>

enum { FREE, SOURCE, SINK };   /* MdlCut.tree */
enum { TERMINAL = 8, ORPHAN }; /* MdlCut.parent, besides the eight directions */
enum { OUTWARD, INWARD };      /* MdlCut.open: a bit per arc that can carry more flow */

typedef struct {
    MdlCut *cut;
    unsigned active_head, active_tail, orphan_head, orphan_tail;
    uint32_t time;
} Search;

#define FOR_EACH_BIT(bit, mask)                                                                    \
    for (unsigned rest_ = (mask), bit; rest_ && (bit = __builtin_ctz(rest_), 1); rest_ &= rest_ - 1)

/* A byte for each of the cell's eight neighbours, in the order of the directions. */
MDL_INLINE uint64_t around(const uint8_t *plane, int cell)
{
    uint32_t above, level, below;
    memcpy(&above, plane + cell - MDL_CUT_PITCH - 1, 4);
    memcpy(&level, plane + cell - 1, 4);
    memcpy(&below, plane + cell + MDL_CUT_PITCH - 1, 4);
    level = GUINT32_FROM_LE(level);
    return (GUINT32_FROM_LE(above) & 0xffffff) | level << 24 |
           (uint64_t)(level >> 16 & 0xff) << 32 | (uint64_t)GUINT32_FROM_LE(below) << 40;
}

/* Gathers the lowest bit of each byte. */
MDL_INLINE unsigned low_bits(uint64_t bytes)
{
    return (unsigned)((bytes & 0x0101010101010101u) * 0x0102040810204080u >> 56);
}

MDL_INLINE void activate(Search *search, int cell)
{
    MdlCut *cut = search->cut;
    cut->active[search->active_tail % MDL_CUT_CELLS] = (uint16_t)cell;
    search->active_tail += !cut->queued[cell];
    cut->queued[cell] = 1;
}

MDL_INLINE void orphan(Search *search, int cell)
{
    search->cut->parent[cell] = ORPHAN;
    search->cut->orphans[search->orphan_tail++ % MDL_CUT_CELLS] = (uint16_t)cell;
}

/* Returns whether that fills the arc. */
MDL_INLINE gboolean push(MdlCut *cut, int from, unsigned direction, int amount)
{
    int to = from + mdl_cut_step[direction];
    unsigned reverse = 7 - direction;
    cut->capacity[to][reverse] = (int16_t)(cut->capacity[to][reverse] + amount);
    cut->capacity[from][direction] = (int16_t)(cut->capacity[from][direction] - amount);
    unsigned full = cut->capacity[from][direction] == 0;
    cut->open[OUTWARD][to] |= 1u << reverse;
    cut->open[INWARD][from] |= 1u << direction;
    cut->open[OUTWARD][from] &= ~(full << direction);
    cut->open[INWARD][to] &= ~(full << reverse);
    return (gboolean)full;
}

MDL_INLINE int bottleneck(const MdlCut *cut, int cell, int tree, int amount)
{
    for (unsigned up; (up = cut->parent[cell]) != TERMINAL; cell += mdl_cut_step[up]) {
        int room = tree == SOURCE ? cut->capacity[cell + mdl_cut_step[up]][7 - up]
                                  : cut->capacity[cell][up];
        amount = MIN(amount, room);
    }
    return MIN(amount, tree == SOURCE ? cut->excess[cell] : -cut->excess[cell]);
}

MDL_INLINE void push_along(Search *search, int cell, int tree, int amount)
{
    MdlCut *cut = search->cut;
    for (unsigned up; (up = cut->parent[cell]) != TERMINAL; cell += mdl_cut_step[up])
        if (tree == SOURCE ? push(cut, cell + mdl_cut_step[up], 7 - up, amount)
                           : push(cut, cell, up, amount))
            orphan(search, cell);
    cut->excess[cell] += tree == SOURCE ? -amount : amount;
    if (cut->excess[cell] == 0)
        orphan(search, cell);
}

/* Sends flow through the arc that joins the two trees. */
MDL_INLINE int augment(Search *search, int from, unsigned direction)
{
    MdlCut *cut = search->cut;
    int to = from + mdl_cut_step[direction];
    int amount =
        bottleneck(cut, to, SINK, bottleneck(cut, from, SOURCE, cut->capacity[from][direction]));
    push(cut, from, direction, amount);
    push_along(search, from, SOURCE, amount);
    push_along(search, to, SINK, amount);
    return amount;
}

/* The length of the path from `start` to its terminal, or 0 if that ends at an orphan. */
MDL_INLINE int rooted_depth(Search *search, int start)
{
    MdlCut *cut = search->cut;
    int depth = 0, cell = start;
    for (; cut->stamp[cell] != search->time && cut->parent[cell] < TERMINAL; depth++)
        cell += mdl_cut_step[cut->parent[cell]];
    if (cut->parent[cell] == ORPHAN)
        return 0;
    depth += cut->parent[cell] == TERMINAL ? 1 : cut->depth[cell];
    for (int left = depth; start != cell; start += mdl_cut_step[cut->parent[start]]) {
        cut->stamp[start] = search->time;
        cut->depth[start] = (uint16_t)left--;
    }
    return depth;
}

MDL_INLINE void adopt(Search *search, int cell)
{
    MdlCut *cut = search->cut;
    int tree = cut->tree[cell], best_depth = G_MAXINT;
    unsigned kin = low_bits(around(cut->tree, cell) >> (tree - 1)), best = ORPHAN;
    unsigned parents = kin & cut->open[tree == SOURCE ? INWARD : OUTWARD][cell];
    FOR_EACH_BIT(direction, parents)
    {
        int depth = rooted_depth(search, cell + mdl_cut_step[direction]);
        if (depth && depth < best_depth) {
            best_depth = depth;
            best = direction;
        }
    }
    if (best != ORPHAN) {
        cut->parent[cell] = (uint8_t)best;
        cut->depth[cell] = (uint16_t)(best_depth + 1);
        cut->stamp[cell] = search->time;
        return;
    }
    cut->tree[cell] = FREE;
    FOR_EACH_BIT(direction, parents)
    activate(search, cell + mdl_cut_step[direction]);
    FOR_EACH_BIT(direction, kin)
    if (cut->parent[cell + mdl_cut_step[direction]] == 7 - direction)
        orphan(search, cell + mdl_cut_step[direction]);
}

/* Grows the tree from `cell`, using up every path that it finds there. */
MDL_INLINE int32_t grow(Search *search, int cell)
{
    MdlCut *cut = search->cut;
    int32_t flow = 0;
    for (int tree; (tree = cut->tree[cell]) != FREE;) {
        uint64_t trees = around(cut->tree, cell);
        unsigned open = cut->open[tree == SOURCE ? OUTWARD : INWARD][cell];
        unsigned bridges = open & low_bits(trees >> (SINK - tree));
        if (!bridges) {
            FOR_EACH_BIT(direction, open & ~low_bits(trees | trees >> 1))
            {
                int child = cell + mdl_cut_step[direction];
                cut->tree[child] = (uint8_t)tree;
                cut->parent[child] = (uint8_t)(7 - direction);
                activate(search, child);
            }
            break;
        }
        unsigned direction = __builtin_ctz(bridges);
        flow += tree == SOURCE ? augment(search, cell, direction)
                               : augment(search, cell + mdl_cut_step[direction], 7 - direction);
        search->time++;
        while (search->orphan_head != search->orphan_tail)
            adopt(search, cut->orphans[search->orphan_head++ % MDL_CUT_CELLS]);
    }
    return flow;
}

MDL_VECTORIZED
int32_t mdl_cut_solve(MdlCut *cut, const uint16_t *nodes, int count)
{
    Search search = {.cut = cut};
    for (int i = 0; i < count; i++) {
        int cell = nodes[i];
        unsigned open = 0;
        for (int direction = 0; direction < 8; direction++)
            open |= (unsigned)(cut->capacity[cell][direction] > 0) << direction;
        cut->open[OUTWARD][cell] = cut->open[INWARD][cell] = (uint8_t)open;
        cut->tree[cell] = cut->excess[cell] > 0 ? SOURCE : cut->excess[cell] < 0 ? SINK : FREE;
        cut->parent[cell] = TERMINAL;
        cut->stamp[cell] = 0;
        activate(&search, cell);
    }
    int32_t flow = 0;
    while (search.active_head != search.active_tail) {
        int cell = cut->active[search.active_head++ % MDL_CUT_CELLS];
        cut->queued[cell] = 0;
        flow += grow(&search, cell);
    }
    for (int i = 0; i < count; i++) {
        cut->sink_side[nodes[i]] = cut->tree[nodes[i]] == SINK;
        cut->tree[nodes[i]] = FREE;
    }
    return flow;
}
