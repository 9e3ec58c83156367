#version 430 core
/* The phases of one round of merging. A thread serves the region and the edge of its number.
 * Nothing depends on the order of the edges, which differs from run to run. */
#include "dispatch.glsl"
#include "ledger.glsl"
#include "regions.glsl"
#include "edges.glsl"

struct Choice {
    uint key;  /* the lowest among the region's edges */
    uint mate; /* the region across that edge */
};

layout(std430, binding = BINDING_CHOICES) restrict buffer Choices
{
    Choice choices[];
};
/* NVIDIA's compiler will not pass a struct from a `restrict` buffer to a function. */
layout(std430, binding = BINDING_EDGES) buffer Edges
{
    Edge edges[];
};
layout(std430, binding = BINDING_TABLE) restrict buffer Table
{
    uint table[];
};
layout(location = UNIFORM_PHASE) uniform int phase;
layout(location = UNIFORM_COUNT) uniform int region_count;
layout(location = UNIFORM_ROUND) uniform int round_number;
layout(location = UNIFORM_LAMBDA) uniform float lambda;
layout(location = UNIFORM_REGION_COST) uniform float region_cost;
layout(location = UNIFORM_TABLE_SIZE) uniform int table_size; /* twice the edges, or more */

const uint NONE = 0xffffffffu;
const uint ABSORBED = NONE - 1; /* the mate of a region that is no more */

/* Hands the sums of a region that was just absorbed to its root. */
void gather_region(uint region)
{
    if (round_number == 0)
        forest[region] = region;
    else if (choices[region].mate == ABSORBED)
        return;
    uint root = root_of(region);
    choices[region] = Choice(NONE, root == region ? NONE : ABSORBED);
    for (uint i = 0; i < RECORD && root != region; i++)
        add_to_sum(root * RECORD + i, sums[region * RECORD + i]);
}

void rename_edge(uint index)
{
    edges[index].ends = ordered(root_of(edges[index].ends.x), root_of(edges[index].ends.y));
    edges[index].key = 0;
}

/* Neighbours in the picture try slots near each other first, since a large table is many times
 * slower when all of it is in use at once. */
uint slot_of(uvec2 ends, uint probe)
{
    const uint NEAR_PROBES = 8, NEAR_SLOTS = 4096;
    uint hash = hash_of(ends), home = uint(float(ends.y) / float(region_count) * float(table_size));
    return ((probe < NEAR_PROBES ? home + hash % NEAR_SLOTS : hash >> 1) + probe) % table_size;
}

/* Of the edges between two regions, the first to reach the table takes the others' boundaries.
 * Its key then tells whether the sum overflowed. */
void fuse_edge(uint index)
{
    uvec2 ends = edges[index].ends;
    uint holder = NONE;
    for (uint probe = 0; ends.x != ends.y; probe++) {
        holder = atomicCompSwap(table[slot_of(ends, probe)], NONE, index);
        if (holder == NONE || edges[holder].ends == ends)
            break;
    }
    if (holder != NONE) {
        uint boundary = edges[index].boundary;
        if (atomicAdd(edges[holder].boundary, boundary) + boundary < boundary)
            edges[holder].key = 1;
    }
    if (holder != NONE || ends.x == ends.y)
        edges[index].boundary = 0;
}

float weight_of(uint region)
{
    return colors[region * RECORD + CHANNELS];
}

/* From a region's colour to the mean of two others, which may be the same. */
float distance2_between(uint region, uint host, uint mate)
{
    float share = weight_of(mate) / (weight_of(host) + weight_of(mate)), distance2 = 0.0;
    for (uint c = 0; c < CHANNELS; c++) {
        float color = colors[host * RECORD + c];
        float difference =
            color + share * (colors[mate * RECORD + c] - color) - colors[region * RECORD + c];
        distance2 += difference * difference;
    }
    return distance2;
}

/* Prices come in eight classes to an octave, shuffled within each class. Exact prices would let
 * a gradient merge at one end only. */
uint key_of(Edge edge)
{
    uint a = edge.ends.x, b = edge.ends.y;
    float price = rule_merge_lambda(weight_of(a), weight_of(b), distance2_between(a, b, b),
                                    float(edge.boundary) / BOUNDARY_UNITS, region_cost);
    uint shuffled = hash_of(uvec2(hash_of(edge.ends), round_number)) >> 12;
    return price <= lambda ? (uint(max(floatBitsToInt(price), 0)) & 0xfff00000u) | shuffled : NONE;
}

/* Moves the edges that are left to the other list. */
void price_edge(uint index, uint edge_count)
{
    Edge edge = Edge(uvec2(0), 0, 0);
    if (index < edge_count)
        edge = edges[index];
    edge.boundary = edge.key != 0 ? NONE : edge.boundary;
    uint place = claim_edges(~round_number & 1, uint(edge.boundary != 0));
    if (edge.boundary == 0)
        return;
    edge.key = key_of(edge);
    new_edges[place] = edge;
    for (int end = 0; end < 2; end++)
        if (edge.key < choices[edge.ends[end]].key)
            atomicMin(choices[edge.ends[end]].key, edge.key);
    if (edge.key != NONE && counters[COUNTER_PENDING] == 0)
        counters[COUNTER_PENDING] = 1;
}

void choose_mates(Edge edge)
{
    for (int end = 0; end < 2; end++)
        if (edge.key == choices[edge.ends[end]].key)
            atomicMin(choices[edge.ends[end]].mate, edge.ends[1 - end]);
}

bool is_lighter(uint a, uint b)
{
    return weight_of(a) < weight_of(b);
}

/* Two regions that choose each other merge. So does a lighter region with a host that stays
 * put, if that pays even when the host's colour does not budge: then any number of them can join
 * one host at once, and the energy still falls. */
bool joins(uint region, uint host, uint boundary)
{
    const float IMMOVABLE_WEIGHT = 1e20;
    uint mate = choices[host].mate;
    if (mate == region)
        return region > host;
    bool paired = choices[mate].mate == host;
    if (!is_lighter(region, host) || (!paired && is_lighter(host, mate)))
        return false;
    return rule_merge_lambda(weight_of(region), IMMOVABLE_WEIGHT,
                             distance2_between(region, host, paired ? mate : host),
                             float(boundary) / BOUNDARY_UNITS, region_cost) <= lambda;
}

void join_ends(Edge edge)
{
    bool joined = false;
    for (int end = 0; end < 2; end++)
        joined = joined || (choices[edge.ends[end]].mate == edge.ends[1 - end] &&
                            joins(edge.ends[end], edge.ends[1 - end], edge.boundary));
    if (joined)
        unite(edge.ends.x, edge.ends.y);
}

void gather(uint self, uint edge_count)
{
    if (self < region_count)
        gather_region(self);
    if (self < edge_count && round_number > 0)
        rename_edge(self);
    if (2 * self < table_size)
        table[2 * self] = table[2 * self + 1] = NONE;
    if (self == 0)
        counters[COUNTER_EDGES + (~round_number & 1)] = counters[COUNTER_PENDING] = 0;
}

void fuse(uint self, uint edge_count)
{
    if (self < region_count && choices[self].mate != ABSORBED)
        color_from_sums(self, self);
    if (self < edge_count)
        fuse_edge(self);
}

void main()
{
    uint self = thread_index(), list = (round_number + int(phase > MERGE_PRICE)) & 1;
    uint edge_count = counters[COUNTER_EDGES + list];
    if (phase == MERGE_PRICE)
        price_edge(self, edge_count);
    else if (phase == MERGE_GATHER)
        gather(self, edge_count);
    else if (phase == MERGE_FUSE)
        fuse(self, edge_count);
    else if (self >= edge_count || edges[self].key == NONE)
        return;
    else if (phase == MERGE_CHOOSE)
        choose_mates(edges[self]);
    else
        join_ends(edges[self]);
}
