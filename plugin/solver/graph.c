#include "solver/graph.h"

#include "base/rules.h"
#include "base/simd.h"

#include <math.h>
#include <string.h>

#define ROUND_GROWTH 3.0f

MDL_INLINE float merge_lambda(int channels, const MdlGraph *graph, MdlEdge edge, float region_cost)
{
    const float *a = graph->nodes + (size_t)edge.a * (channels + 1);
    const float *b = graph->nodes + (size_t)edge.b * (channels + 1);
    float distance2 = 0;
    for (int c = 0; c < channels; c++)
        distance2 += (a[c] - b[c]) * (a[c] - b[c]);
    return rule_merge_lambda(a[channels], b[channels], distance2, edge.boundary, region_cost);
}

MDL_INLINE void join_roots(int channels, MdlGraph *graph, uint32_t a, uint32_t b)
{
    uint32_t kept = MIN(a, b), lost = MAX(a, b);
    float *into = graph->nodes + (size_t)kept * (channels + 1);
    const float *from = graph->nodes + (size_t)lost * (channels + 1);
    into[channels] += from[channels];
    float share = from[channels] / into[channels];
    for (int c = 0; c < channels; c++)
        into[c] += share * (from[c] - into[c]);
    graph->parent[lost] = kept;
    graph->changed[kept] = graph->changed[lost] = TRUE;
}

void mdl_graph_reset(MdlGraph *graph)
{
    for (uint32_t node = 0; node < graph->count; node++)
        graph->parent[node] = node;
    memset(graph->changed, TRUE, graph->count);
}

void mdl_graph_join(MdlGraph *graph, uint32_t a, uint32_t b)
{
    a = mdl_forest_root(graph->parent, a);
    b = mdl_forest_root(graph->parent, b);
    if (a != b)
        join_roots(graph->channels, graph, a, b);
}

/* Moves the edges of changed regions to the end, renamed, and drops those inside a region.
 * Returns where they start. */
static size_t gather_stale(MdlGraph *graph)
{
    MdlEdge *edges = graph->edges;
    size_t fresh = 0, end = 0;
    for (size_t i = 0; i < graph->edge_count; i++) {
        MdlEdge edge = edges[i];
        gboolean stale = graph->changed[edge.a] | graph->changed[edge.b];
        uint32_t a = graph->parent[edge.a], b = graph->parent[edge.b];
        edge.a = MIN(a, b);
        edge.b = MAX(a, b);
        /* Branch-free, since about half the edges go each way. */
        edges[end] = edges[fresh];
        edges[stale ? end : fresh] = edge;
        fresh += !stale;
        end += a != b;
    }
    graph->edge_count = end;
    return fresh;
}

/* Adds up the edges from `first` on that join the same two regions. */
static gboolean fuse_parallel(MdlGraph *graph, size_t first)
{
    MdlEdge *edges = graph->edges + first;
    size_t count = graph->edge_count - first;
    unsigned bits = g_bit_storage(count + count / 2);
    g_autofree uint32_t *slots = g_try_malloc0_n((size_t)1 << bits, sizeof *slots);
    if (!slots)
        return FALSE;
    size_t mask = ((size_t)1 << bits) - 1;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        MdlEdge edge = edges[i];
        size_t slot = ((uint64_t)edge.a << 32 | edge.b) * 0x9e3779b97f4a7c15u >> (64 - bits);
        while (slots[slot] &&
               (edges[slots[slot] - 1].a != edge.a || edges[slots[slot] - 1].b != edge.b))
            slot = (slot + 1) & mask;
        if (slots[slot]) {
            edges[slots[slot] - 1].boundary += edge.boundary;
        } else {
            edges[kept] = edge;
            slots[slot] = ++kept;
        }
    }
    graph->edge_count = first + kept;
    return TRUE;
}

MDL_INLINE void price_edges(int channels, MdlGraph *graph, size_t first, float region_cost)
{
    for (size_t i = first; i < graph->edge_count; i++)
        graph->edges[i].lambda = merge_lambda(channels, graph, graph->edges[i], region_cost);
}

MDL_VECTORIZED
gboolean mdl_graph_refresh(MdlGraph *graph, MdlMerging merging)
{
    /* A parent is always the lower number, so one pass flattens the forest. */
    for (uint32_t node = 0; node < graph->count; node++)
        graph->parent[node] = graph->parent[graph->parent[node]];
    size_t first = gather_stale(graph);
    if (!fuse_parallel(graph, first))
        return FALSE;
    MDL_FOR_CHANNELS(graph->channels, price_edges, graph, first, merging.region_cost);
    memset(graph->changed, FALSE, graph->count);
    return TRUE;
}

enum { PRICE_CLASSES = 64 };

/* Eight classes to an octave, from the float's own bits; the last is just below `lambda`. */
static inline int price_class(float price, float lambda)
{
    int32_t edge_bits, limit_bits;
    memcpy(&edge_bits, &price, sizeof edge_bits);
    memcpy(&limit_bits, &lambda, sizeof limit_bits);
    return MAX(PRICE_CLASSES - 1 - ((limit_bits - MAX(edge_bits, 0)) >> 20), 0);
}

/* Lists the edges that would pay at `lambda`, cheapest first. `order` has room for twice the
 * edges. */
static size_t sort_candidates(const MdlGraph *graph, float lambda, uint32_t *order)
{
    uint32_t *found = order + graph->edge_count;
    size_t count = 0, starts[PRICE_CLASSES + 1] = {0};
    for (size_t i = 0; i < graph->edge_count; i++) {
        found[count] = (uint32_t)i;
        count += graph->edges[i].lambda <= lambda;
    }
    for (size_t i = 0; i < count; i++)
        starts[price_class(graph->edges[found[i]].lambda, lambda) + 1]++;
    for (int i = 1; i < PRICE_CLASSES; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        order[starts[price_class(graph->edges[found[i]].lambda, lambda)]++] = found[i];
    return count;
}

/* An edge between regions that have grown understates their boundary, so a merge that passes
 * still lowers the energy. */
MDL_INLINE void merge_candidates(int channels, MdlGraph *graph, const uint32_t *order, size_t count,
                                 float lambda, float region_cost)
{
    for (size_t i = 0; i < count; i++) {
        MdlEdge edge = graph->edges[order[i]];
        edge.a = mdl_forest_root(graph->parent, edge.a);
        edge.b = mdl_forest_root(graph->parent, edge.b);
        if (edge.a != edge.b && merge_lambda(channels, graph, edge, region_cost) <= lambda)
            join_roots(channels, graph, edge.a, edge.b);
    }
}

MDL_VECTORIZED
gboolean mdl_graph_merge(MdlGraph *graph, MdlMerging merging, float first_lambda,
                         int settling_rounds)
{
    g_autofree uint32_t *order = g_try_malloc_n(2 * graph->edge_count + 1, sizeof *order);
    if (!order)
        return FALSE;
    for (float lambda = first_lambda; settling_rounds > 0; lambda *= ROUND_GROWTH) {
        gboolean settling = lambda >= merging.lambda;
        lambda = MIN(lambda, merging.lambda);
        settling_rounds -= settling;
        size_t count = sort_candidates(graph, lambda, order);
        if (count == 0 && settling)
            break;
        MDL_FOR_CHANNELS(graph->channels, merge_candidates, graph, order, count, lambda,
                         merging.region_cost);
        if (count > 0 && !mdl_graph_refresh(graph, merging))
            return FALSE;
    }
    return TRUE;
}

static float weight_of(const MdlGraph *graph, uint32_t node)
{
    return mdl_graph_node(graph, node)[graph->channels];
}

/* Sets `host` for each region lighter than `limit` that has a neighbour; others host themselves. */
static void choose_hosts(const MdlGraph *graph, float lambda, float limit, uint32_t *host,
                         float *rise)
{
    for (uint32_t node = 0; node < graph->count; node++) {
        host[node] = node;
        rise[node] = weight_of(graph, node) < limit ? INFINITY : -INFINITY;
    }
    for (const MdlEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        float cost = (edge->lambda - lambda) * edge->boundary;
        uint32_t ends[] = {edge->a, edge->b};
        for (int end = 0; end < 2; end++) {
            if (cost < rise[ends[end]]) {
                rise[ends[end]] = cost;
                host[ends[end]] = ends[!end];
            }
        }
    }
}

gboolean mdl_graph_absorb(MdlGraph *graph, MdlMerging merging, float least_weight)
{
    g_autofree uint32_t *host = g_try_new(uint32_t, graph->count);
    g_autofree float *rise = g_try_new(float, graph->count);
    if (!host || !rise)
        return FALSE;
    /* The smallest go first, since a few of them together may be large enough to stay. */
    gboolean busy = TRUE;
    for (float limit = 1; busy || limit < least_weight;) {
        limit = MIN(limit * 3, least_weight);
        choose_hosts(graph, merging.lambda, limit, host, rise);
        busy = FALSE;
        for (uint32_t node = 0; node < graph->count; node++) {
            if (host[node] != node && !graph->changed[node]) {
                mdl_graph_join(graph, node, host[node]);
                busy = TRUE;
            }
        }
        if (busy && !mdl_graph_refresh(graph, merging))
            return FALSE;
    }
    return TRUE;
}

void mdl_graph_compact(MdlGraph *graph)
{
    uint32_t *map = graph->parent, count = 0;
    for (uint32_t node = 0; node < graph->count; node++) {
        if (map[node] != node) {
            map[node] = map[map[node]];
            continue;
        }
        memmove(mdl_graph_node(graph, count), mdl_graph_node(graph, node),
                (graph->channels + 1) * sizeof(float));
        map[node] = count++;
    }
    graph->count = count;
    for (size_t i = 0; i < graph->edge_count; i++) {
        graph->edges[i].a = map[graph->edges[i].a];
        graph->edges[i].b = map[graph->edges[i].b];
    }
}
