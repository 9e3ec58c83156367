#version 430 core
/* Labels the pixels of a ranked forest, and adds up each region's samples and boundaries. A block
 * does its own sums first, so that few additions reach the card's memory. */
#include "labels.glsl"
#include "ledger.glsl"
#include "regions.glsl"
#include "edges.glsl"

layout(location = UNIFORM_PHASE) uniform int phase;
layout(location = UNIFORM_COUNT) uniform int edge_capacity;

const uint ITEMS = 4 * GROUP_THREADS, SLOTS = 2 * ITEMS, EMPTY = ITEMS;

shared uvec2 keys[ITEMS];
shared uint totals[ITEMS];
shared uint slots[SLOTS];

void clear_tally()
{
    for (uint i = 0; i < SLOTS; i += GROUP_THREADS)
        slots[i + gl_LocalInvocationIndex] = EMPTY;
    for (uint i = 0; i < ITEMS; i += GROUP_THREADS)
        totals[i + gl_LocalInvocationIndex] = 0;
    sync_group();
}

/* The one item that keeps the total for all with this key. */
uint keeper_of(uint item)
{
    uint keeper = EMPTY;
    for (uint slot = hash_of(keys[item]); keeper == EMPTY; slot++) {
        uint holder = slots[slot % SLOTS];
        if (holder == EMPTY)
            holder = atomicCompSwap(slots[slot % SLOTS], EMPTY, item);
        keeper = holder == EMPTY ? item : keys[holder] == keys[item] ? holder : EMPTY;
    }
    return keeper;
}

void sum_samples()
{
    ivec2 at = block_pixel();
    int pixel = pixel_index(at);
    uint self = gl_LocalInvocationIndex, root = is_inside(at) ? forest[pixel] : NO_PARENT;
    uint label = root == NO_PARENT ? 0 : rank_of(root) + 1;
    uint weight = label != 0 ? field_raw_weight(pixel) : 0;
    if (is_inside(at))
        labels[pixel] = label;
    keys[self] = uvec2(label, 0);
    clear_tally();
    uint keeper = keeper_of(self);
    for (uint first = 0; first < RECORD; first += 4) {
        uint count = min(RECORD - first, 4);
        for (uint i = 0; i < count; i++) {
            uint value = first + i < CHANNELS ? field_raw_sample(pixel, int(first + i)) : 1;
            atomicAdd(totals[i * GROUP_THREADS + keeper], weight * value);
        }
        sync_group();
        for (uint i = 0; i < count && keeper == self; i++) {
            add_to_sum(label * RECORD + first + i, uvec2(totals[i * GROUP_THREADS + self], 0));
            totals[i * GROUP_THREADS + self] = 0;
        }
        sync_group();
    }
}

/* Counts every edge, but stores only those that fit. */
void list_edges()
{
    ivec2 at = block_pixel();
    uint self = gl_LocalInvocationIndex, own = label_at(at);
    uvec4 boundaries = uvec4(0);
    for (int d = 0; d < 4; d++) {
        uint other = label_at(at + EARLIER[d]);
        keys[d * GROUP_THREADS + self] = ordered(own, other);
        if (other != own)
            boundaries[d] = uint(rule_pair_toll(field_toll(at), field_toll(at + EARLIER[d])) *
                                     (d < 2 ? RULE_AXIAL : RULE_DIAGONAL) * BOUNDARY_UNITS +
                                 0.5);
    }
    clear_tally();
    for (int d = 0; d < 4; d++)
        if (boundaries[d] != 0)
            atomicAdd(totals[keeper_of(d * GROUP_THREADS + self)], boundaries[d]);
    sync_group();
    uint count = 0;
    for (int d = 0; d < 4; d++)
        count += uint(totals[d * GROUP_THREADS + self] != 0);
    uint place = claim_edges(0, count);
    for (int d = 0; d < 4; d++) {
        uint item = d * GROUP_THREADS + self;
        if (totals[item] != 0 && place < edge_capacity)
            new_edges[place++] = Edge(keys[item], totals[item], 0);
    }
}

void main()
{
    if (phase == TALLY_SUMS)
        sum_samples();
    else
        list_edges();
}
