#include "shading/ramp-merge.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "shading/moments.h"
#include "solver/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The graph's nodes are the regions' labels, and its means their colours. An edge's `lambda` is
 * its price: the rise in misfit and ramp costs, over the boundary and region costs saved. */
typedef struct {
    MdlGraph graph;
    MdlRampCosts costs;
    double *moments;
    double *savings; /* per region, what its ramp saves after paying for itself */
    uint8_t *grown;
    MdlEdge *candidates;
} Merger;

static void clear_merger(Merger *merger)
{
    g_free(merger->graph.parent);
    g_free(merger->graph.changed);
    g_free(merger->graph.edges);
    g_free(merger->moments);
    g_free(merger->savings);
    g_free(merger->grown);
    g_free(merger->candidates);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merger, clear_merger)

static double *moments_of(const Merger *merger, uint32_t region)
{
    return merger->moments + region * mdl_moments_length(merger->graph.channels);
}

static double saving_of(const Merger *merger, const double *moments)
{
    double saving = mdl_moments_gain(merger->graph.channels, moments) - merger->costs.ramp_cost;
    return MAX(saving, 0);
}

static void unite(const Merger *merger, MdlEdge edge, double *both)
{
    const double *a = moments_of(merger, edge.a), *b = moments_of(merger, edge.b);
    for (size_t k = 0; k < mdl_moments_length(merger->graph.channels); k++)
        both[k] = a[k] + b[k];
}

static float price_of(const Merger *merger, MdlEdge edge)
{
    const double *a = moments_of(merger, edge.a), *b = moments_of(merger, edge.b);
    double both[MDL_MOST_MOMENTS], apart = 0, weight = a[MDL_SUM_1] + b[MDL_SUM_1];
    unite(merger, edge, both);
    for (size_t k = MDL_SUM_CHANNELS; k < mdl_moments_length(merger->graph.channels); k += 3) {
        double difference = a[k] * b[MDL_SUM_1] - b[k] * a[MDL_SUM_1];
        apart += difference * difference;
    }
    double flat_rise = apart / (a[MDL_SUM_1] * b[MDL_SUM_1] * weight);
    double rise =
        flat_rise + merger->savings[edge.a] + merger->savings[edge.b] - saving_of(merger, both);
    double saved = merger->costs.merging.lambda * edge.boundary + merger->costs.merging.region_cost;
    if (merger->costs.keep_steps && rise <= saved && flat_rise > saved) {
        double step_rise =
            mdl_moments_step2(merger->graph.channels, a, b) * a[MDL_SUM_1] * b[MDL_SUM_1] / weight;
        rise = MAX(rise, step_rise);
    }
    return (float)(rise / saved);
}

/* Splits the labels into connected regions, and keeps the edges between them. */
static gboolean survey_edges(Merger *merger, const MdlField *field, MdlRegions *regions,
                             GError **error)
{
    /* Where a ramp costs no more than a region, even the steepest edge may be worth merging. */
    MdlMerging merging = merger->costs.merging;
    if (merger->costs.ramp_cost <= merging.region_cost)
        merging.lambda = INFINITY;
    g_auto(MdlSurvey) survey = {0};
    if (!mdl_survey_labels(&survey, field, regions->labels, merging, error))
        return FALSE;
    size_t count = merger->graph.edge_count = survey.graph.edge_count;
    MdlEdge *edges = merger->graph.edges = MDL_NEW(MdlEdge, count, error);
    if (!edges)
        return FALSE;
    /* A region's first pixel names it through the renumbering. */
    for (size_t i = 0; i < count; i++) {
        MdlEdge edge = survey.graph.edges[i];
        edges[i] = (MdlEdge){survey.first[edge.a], survey.first[edge.b], edge.boundary, 0};
    }
    if (!mdl_survey_apply(&survey, field, regions, error))
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = regions->labels[edges[i].a], b = regions->labels[edges[i].b];
        edges[i].a = MIN(a, b);
        edges[i].b = MAX(a, b);
    }
    return TRUE;
}

static gboolean open_merger(Merger *merger, const MdlField *field, MdlRegions *regions,
                            GError **error)
{
    MdlGraph *graph = &merger->graph;
    if (!survey_edges(merger, field, regions, error))
        return FALSE;
    graph->channels = field->channels;
    graph->count = regions->count + 1;
    graph->nodes = regions->colors;
    graph->parent = MDL_NEW(uint32_t, graph->count, error);
    graph->changed = MDL_NEW(uint8_t, graph->count, error);
    merger->grown = MDL_NEW(uint8_t, graph->count, error);
    merger->savings = MDL_NEW(double, graph->count, error);
    merger->candidates = MDL_NEW(MdlEdge, graph->edge_count, error);
    merger->moments = mdl_moments_of_field(field, regions->labels, regions->count, error);
    if (!merger->moments)
        return FALSE;
    mdl_graph_reset(graph);
    merger->savings[0] = 0;
#pragma omp parallel for
    for (uint32_t region = 1; region < graph->count; region++)
        merger->savings[region] = saving_of(merger, moments_of(merger, region));
    return TRUE;
}

/* Brings the edges of the regions that have changed up to date. */
static gboolean reprice(Merger *merger)
{
    MdlGraph *graph = &merger->graph;
    memcpy(merger->grown, graph->changed, graph->count);
    if (!mdl_graph_refresh(graph, merger->costs.merging))
        return FALSE;
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t i = 0; i < graph->edge_count; i++)
        if (merger->grown[graph->edges[i].a] | merger->grown[graph->edges[i].b])
            graph->edges[i].lambda = price_of(merger, graph->edges[i]);
    return TRUE;
}

static int compare_prices(const void *one, const void *other)
{
    const MdlEdge *a = one, *b = other;
    return a->lambda != b->lambda ? (a->lambda > b->lambda ? 1 : -1)
           : a->a != b->a         ? (a->a > b->a ? 1 : -1)
                                  : (a->b > b->b) - (a->b < b->b);
}

/* Makes the merges priced up to `limit`, cheapest first, and returns how many there were. */
static size_t merge_round(Merger *merger, float limit)
{
    MdlGraph *graph = &merger->graph;
    size_t count = 0, merged = 0;
    for (size_t i = 0; i < graph->edge_count; i++)
        if (graph->edges[i].lambda <= limit)
            merger->candidates[count++] = graph->edges[i];
    qsort(merger->candidates, count, sizeof(MdlEdge), compare_prices);
    for (size_t i = 0; i < count; i++) {
        MdlEdge edge = merger->candidates[i];
        edge.a = mdl_forest_root(graph->parent, edge.a);
        edge.b = mdl_forest_root(graph->parent, edge.b);
        if (edge.a == edge.b || price_of(merger, edge) > limit)
            continue;
        uint32_t kept = MIN(edge.a, edge.b);
        unite(merger, edge, moments_of(merger, kept));
        merger->savings[kept] = saving_of(merger, moments_of(merger, kept));
        mdl_graph_join(graph, edge.a, edge.b);
        merged++;
    }
    return merged;
}

static gboolean merge_all(Merger *merger)
{
    static const float limits[] = {0.03f, 0.1f, 0.2f, 0.35f, 0.5f, 0.7f, 1, 1, 1, 1};
    gboolean stale = TRUE;
    for (size_t round = 0; round < G_N_ELEMENTS(limits); round++) {
        if (stale && !reprice(merger))
            return FALSE;
        stale = merge_round(merger, limits[round]) > 0;
    }
    return TRUE;
}

/* A merged region lives on in its lowest label, so the order stays that of first pixels. */
static gboolean write_regions(Merger *merger, const MdlField *field, MdlRegions *regions,
                              GError **error)
{
    MdlGraph *graph = &merger->graph;
    size_t length = mdl_ramp_length(field->channels), roots = 0;
    for (uint32_t region = 0; region < graph->count; region++)
        roots += graph->parent[region] == region;
    float *ramp = regions->ramps = MDL_NEW(float, roots *length, error);
    if (!ramp)
        return FALSE;
    memset(ramp, 0, roots * length * sizeof *ramp);
    for (uint32_t region = 0; region < graph->count; region++) {
        if (graph->parent[region] != region)
            continue;
        if (merger->savings[region] > 0)
            mdl_moments_ramp(field->channels, moments_of(merger, region), ramp);
        ramp += length;
    }
    graph->edge_count = 0;
    mdl_graph_compact(graph);
    regions->count = graph->count - 1;
#pragma omp parallel for
    for (size_t i = 0; i < field->pixels; i++)
        regions->labels[i] = graph->parent[regions->labels[i]];
    return TRUE;
}

gboolean mdl_ramps_merge(const MdlField *field, MdlRegions *regions, MdlRampCosts costs,
                         GError **error)
{
    g_auto(Merger) merger = {.costs = costs};
    g_clear_pointer(&regions->ramps, g_free);
    return open_merger(&merger, field, regions, error) &&
           (merge_all(&merger) || mdl_out_of_memory(error)) &&
           write_regions(&merger, field, regions, error);
}
