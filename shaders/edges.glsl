/* The boundaries between regions, as a list in no fixed order. */

struct Edge {
    uvec2 ends;    /* the lower label first */
    uint boundary; /* its cost over lambda, in BOUNDARY_UNITS */
    uint key;      /* working state of merge.comp */
};

const float BOUNDARY_UNITS = 16.0 * 255.0;

layout(std430, binding = BINDING_NEW_EDGES) restrict writeonly buffer NewEdges
{
    Edge new_edges[];
};

shared uint group_edges, group_edge_start;

uvec2 ordered(uint a, uint b)
{
    return uvec2(min(a, b), max(a, b));
}

uint hash_of(uvec2 pair)
{
    uint hash = pair.x * 0x9e3779b1u + pair.y * 0x85ebca77u;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return hash ^ hash >> 13;
}

/* Finds `count` places in a list. The whole group must call this, and only once. */
uint claim_edges(uint list, uint count)
{
    if (gl_LocalInvocationIndex == 0)
        group_edges = 0;
    sync_group();
    uint offset = count > 0 ? atomicAdd(group_edges, count) : 0;
    sync_group();
    if (gl_LocalInvocationIndex == 0 && group_edges > 0)
        group_edge_start = atomicAdd(counters[COUNTER_EDGES + list], group_edges);
    sync_group();
    return group_edge_start + offset;
}
