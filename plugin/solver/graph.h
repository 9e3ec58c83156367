/* Regions and the boundaries between them, and greedy merging on that graph. */
#pragma once

#include "base/solver.h"

typedef struct {
    uint32_t a, b;
    float boundary; /* its cost over lambda */
    float lambda;   /* working state: see rule_merge_lambda */
} MdlEdge;

/* Owns none of its arrays. Merged regions live on in their lowest member. */
typedef struct {
    int channels;
    uint32_t count;
    float *nodes;     /* channels + 1 floats each: the mean, then the weight */
    uint32_t *parent; /* a union-find forest */
    uint8_t *changed; /* working state, one per node */
    MdlEdge *edges;
    size_t edge_count;
} MdlGraph;

static inline uint32_t mdl_forest_root(uint32_t *parent, uint32_t node)
{
    while (parent[node] != node)
        node = parent[node] = parent[parent[node]];
    return node;
}

static inline float *mdl_graph_node(const MdlGraph *graph, uint32_t node)
{
    return graph->nodes + (size_t)node * (graph->channels + 1);
}

/* Makes every node a region of its own. */
void mdl_graph_reset(MdlGraph *graph);

/* Merges the regions of two nodes, whatever that costs. The edges go stale. */
void mdl_graph_join(MdlGraph *graph, uint32_t a, uint32_t b);

/* The calls that return a gboolean fail only for lack of memory. */

/* Brings the edges up to date after joins: one per pair of regions, priced for `merging`. */
gboolean mdl_graph_refresh(MdlGraph *graph, MdlMerging merging);

/* Merges a fresh graph while that lowers the energy, cheapest first, in rounds whose boundary
 * cost rises from `first_lambda`. Stops after `settling_rounds` at the full cost. */
gboolean mdl_graph_merge(MdlGraph *graph, MdlMerging merging, float first_lambda,
                         int settling_rounds);

/* Merges each region of a fresh graph that is lighter than `least_weight` into the neighbour
 * where it costs least, until none is left that has a neighbour. */
gboolean mdl_graph_absorb(MdlGraph *graph, MdlMerging merging, float least_weight);

/* Drops the merged nodes and renumbers the rest in order. `parent` becomes the map from old
 * numbers to new ones. */
void mdl_graph_compact(MdlGraph *graph);
