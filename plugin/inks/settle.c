#include "inks/settle.h"

#include "base/memory.h"
#include "engine/schedule.h"
#include "inks/palette.h"
#include "solver/survey.h"

#include <math.h>
#include <string.h>

gboolean mdl_inks_expand(MdlDraft *draft, MdlBackend *backend, MdlMove move, int passes,
                         MdlProgress progress, GError **error)
{
    g_autoptr(MdlSolver) solver = mdl_solver_new(backend, draft->field, error);
    if (!solver || !solver->load(solver, &draft->regions, error))
        return FALSE;
    for (int pass = 0; pass < passes; pass++, move.pass++)
        if (!solver->cut(solver, move, error) ||
            !mdl_progress_report(progress, (pass + 1.0) / passes, error))
            return FALSE;
    return solver->take(solver, &draft->regions, error);
}

typedef struct {
    MdlGraph *graph;
    const float *colors; /* of the inks, as in MdlRegions */
    MdlSettling settling;
    const uint32_t *first; /* per node, its first pixel */
    uint8_t *ink;          /* per node */
    uint32_t *starts;      /* per node, where its edges are listed in `touching` */
    uint32_t *touching;
} Settler;

static void list_edges(const Settler *self)
{
    const MdlGraph *graph = self->graph;
    memset(self->starts, 0, (graph->count + 1) * sizeof *self->starts);
    for (size_t i = 0; i < graph->edge_count; i++) {
        self->starts[graph->edges[i].a]++;
        self->starts[graph->edges[i].b]++;
    }
    for (uint32_t node = 0; node < graph->count; node++)
        self->starts[node + 1] += self->starts[node];
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        self->touching[--self->starts[graph->edges[i].a]] = i;
        self->touching[--self->starts[graph->edges[i].b]] = i;
    }
}

static float misfit_of(const Settler *self, uint32_t node, int ink)
{
    int channels = self->graph->channels;
    const float *mean = mdl_graph_node(self->graph, node);
    return mean[channels] *
           mdl_distance2(channels, mean, self->colors + (size_t)(ink + 1) * (channels + 1));
}

/* The neighbouring ink that suits `node` best, if that raises the energy by less than `limit`.
 * A node that a neighbour has just joined stays. `contact` is zero before and after. */
static uint8_t best_ink(const Settler *self, uint32_t node, float limit, float *contact)
{
    const MdlMerging *merging = &self->settling.merging;
    uint8_t own = self->ink[node], best = own, around[MDL_MAX_INKS];
    const uint8_t *detail = self->settling.detail;
    float region_cost =
        merging->region_cost * (detail ? 1 - (float)detail[self->first[node]] / 255 : 1);
    int count = 0;
    for (uint32_t i = self->starts[node]; i < self->starts[node + 1]; i++) {
        const MdlEdge *edge = &self->graph->edges[self->touching[i]];
        uint8_t ink = self->ink[edge->a == node ? edge->b : edge->a];
        if (contact[ink] == 0)
            around[count++] = ink;
        contact[ink] += MAX(edge->boundary, 1e-9f);
    }
    limit = contact[own] > 0 ? -INFINITY : limit + misfit_of(self, node, own);
    for (int i = 0; i < count; i++) {
        float cost =
            misfit_of(self, node, around[i]) - merging->lambda * contact[around[i]] - region_cost;
        best = cost < limit ? around[i] : best;
        limit = MIN(limit, cost);
        contact[around[i]] = 0;
    }
    return best;
}

/* Returns whether any pieces were joined. */
static gboolean settle_round(const Settler *self, float least_weight)
{
    MdlGraph *graph = self->graph;
    float contact[MDL_MAX_INKS] = {0};
    list_edges(self);
    for (uint32_t node = 1; node < graph->count; node++) {
        gboolean small = mdl_graph_node(graph, node)[graph->channels] < least_weight;
        if (graph->parent[node] == node && (small || self->settling.for_gain))
            self->ink[node] = best_ink(self, node, small ? INFINITY : 0, contact);
    }
    gboolean joined = FALSE;
    for (const MdlEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        if (self->ink[edge->a] == self->ink[edge->b]) {
            mdl_graph_join(graph, edge->a, edge->b);
            joined = TRUE;
        }
    }
    return joined;
}

static gboolean settle_graph(Settler self, GError **error)
{
    g_autofree uint32_t *starts = self.starts = MDL_NEW(uint32_t, self.graph->count + 1, error);
    g_autofree uint32_t *touching = self.touching =
        MDL_NEW(uint32_t, 2 * self.graph->edge_count, error);
    if (!touching)
        return FALSE;
    /* The smallest go first, since a few of them together may be large enough to stay. */
    float least_weight = (float)MAX(self.settling.least_area, 1) - 0.5f, limit = 1;
    for (gboolean busy = self.settling.for_gain; busy || limit < least_weight;) {
        limit = MIN(limit * 3, least_weight);
        busy = settle_round(&self, limit);
        if (busy && !mdl_graph_refresh(self.graph, self.settling.merging))
            return mdl_out_of_memory(error);
    }
    for (uint32_t node = 1; node < self.graph->count; node++)
        self.ink[node] = self.ink[mdl_forest_root(self.graph->parent, node)];
    return TRUE;
}

/* Returns each node's ink. To count areas, every pixel has full weight. */
static uint8_t *survey_inks(MdlSurvey *survey, const MdlField *field, uint32_t *labels,
                            MdlSettling settling, GError **error)
{
    gboolean counting = settling.least_area > 1;
    g_autofree uint8_t *inks = MDL_NEW(uint8_t, field->pixels * (counting ? 2 : 1), error);
    if (!inks)
        return NULL;
    MdlField counted = *field;
    counted.weight = counting ? inks + field->pixels : field->weight;
#pragma omp parallel for simd
    for (size_t i = 0; i < field->pixels; i++) {
        inks[i] = (uint8_t)(labels[i] - 1);
        if (counting)
            counted.weight[i] = labels[i] ? 255 : 0;
    }
    MdlMerging merging = {counting || settling.for_gain ? INFINITY : 0, 0};
    if (!mdl_survey_labels(survey, &counted, labels, merging, error))
        return NULL;
    uint8_t *node_inks = MDL_NEW(uint8_t, survey->graph.count, error);
    for (uint32_t node = 0; node_inks && node < survey->graph.count; node++)
        node_inks[node] = node ? inks[survey->first[node]] : 0;
    return node_inks;
}

uint8_t *mdl_inks_settle(const MdlField *field, MdlRegions *inked, MdlSettling settling,
                         MdlRegions *pieces, GError **error)
{
    g_auto(MdlSurvey) survey = {0};
    pieces->labels = g_steal_pointer(&inked->labels);
    g_autofree uint8_t *ink = survey_inks(&survey, field, pieces->labels, settling, error);
    uint32_t nodes = survey.graph.count;
    g_autofree uint32_t *first = MDL_NEW(uint32_t, nodes, error);
    if (!ink || !first)
        return NULL;
    memcpy(first, survey.first, nodes * sizeof *first);
    Settler settler = {&survey.graph, inked->colors, settling, first, ink, NULL, NULL};
    if (!settle_graph(settler, error) || !mdl_survey_apply(&survey, field, pieces, error))
        return NULL;
    uint8_t *ink_of = MDL_NEW(uint8_t, (size_t)pieces->count + 1, error);
    for (uint32_t node = 0; ink_of && node < nodes; node++)
        ink_of[node ? pieces->labels[first[node]] : 0] = ink[node];
    return ink_of;
}

gboolean mdl_inks_settle_labels(const MdlField *field, MdlRegions *inked, MdlSettling settling,
                                GError **error)
{
    g_auto(MdlRegions) pieces = {0};
    g_autofree uint8_t *ink_of = mdl_inks_settle(field, inked, settling, &pieces, error);
    if (!ink_of)
        return FALSE;
    inked->labels = g_steal_pointer(&pieces.labels);
    mdl_labels_to_inks(inked->labels, field->pixels, ink_of);
    return TRUE;
}

void mdl_labels_to_inks(uint32_t *labels, size_t pixels, const uint8_t *ink_of)
{
#pragma omp parallel for
    for (size_t i = 0; i < pixels; i++)
        labels[i] = labels[i] ? ink_of[labels[i]] + 1u : 0;
}
