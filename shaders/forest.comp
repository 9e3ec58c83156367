#version 430 core
/* Completes a forest of pixels or regions, and numbers its trees in the order of their roots. */
#include "labels.glsl"
#include "ledger.glsl"
#include "regions.glsl"

layout(location = UNIFORM_PHASE) uniform int phase;
layout(location = UNIFORM_COUNT) uniform int member_count;

shared uint tallies[GROUP_THREADS];

void join_blocks()
{
    ivec2 cell = block_cell(), at = block_pixel();
    if (cell.y > 0 && cell.x > 0 && cell.x < BLOCK_SIDE - 1)
        return;
    bvec4 links = label_links(at);
    for (int d = 0; d < 4; d++)
        if (links[d] && !is_in_block(cell + EARLIER[d]))
            unite(forest[pixel_index(at)], forest[pixel_index(at + EARLIER[d])]);
}

/* Also points every member straight at its root. */
void mark_roots()
{
    const uint MASKS = RANK_SPAN / 32;
    uint self = gl_LocalInvocationIndex, span = group_index();
    tallies[self] = 0;
    sync_group();
    for (uint part = 0; part < RANK_SPAN; part += GROUP_THREADS) {
        uint i = part + self, member = span * RANK_SPAN + i;
        uint parent = member < member_count ? forest[member] : NO_PARENT;
        if (parent == member)
            atomicOr(tallies[i / 32], 1u << i % 32);
        else if (parent != NO_PARENT)
            forest[member] = root_of(parent);
    }
    sync_group();
    if (self > MASKS)
        return;
    uint before = 0;
    for (uint mask = 0; mask < self; mask++)
        before += bitCount(tallies[mask]);
    if (self == MASKS) {
        ranks[span_total_index(span)] = before;
    } else {
        ranks[span * RANK_WORDS + 2 * self] = tallies[self];
        ranks[span * RANK_WORDS + 2 * self + 1] = before;
    }
}

/* One group turns each span's own count into that of the spans before it. */
void scan_spans()
{
    uint self = gl_LocalInvocationIndex, spans = (member_count + RANK_SPAN - 1) / RANK_SPAN;
    uint share = (spans + GROUP_THREADS - 1) / GROUP_THREADS;
    uint first = self * share, end = min(first + share, spans), total = 0;
    for (uint span = first; span < end; span++)
        total += ranks[span_total_index(span)];
    tallies[self] = total;
    sync_group();
    uint before = 0;
    for (uint other = 0; other < self; other++)
        before += tallies[other];
    for (uint span = first; span < end; span++) {
        uint own = ranks[span_total_index(span)];
        ranks[span_total_index(span)] = before;
        before += own;
    }
    if (self == GROUP_THREADS - 1)
        counters[COUNTER_ROOTS] = before;
}

void main()
{
    uint self = thread_index();
    if (phase == FOREST_SEAMS)
        join_blocks();
    else if (phase == FOREST_MARK)
        mark_roots();
    else if (phase == FOREST_SCAN)
        scan_spans();
    else if (phase == FOREST_COLORS && self < member_count && forest[self] == self)
        color_from_sums(rank_of(self), self);
    else if (phase == FOREST_RELABEL && self < pixel_count())
        labels[self] = rank_of(forest[labels[self]]);
}
