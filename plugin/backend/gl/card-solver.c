#include "backend/gl/card-solver.h"

#include "backend/gl/card-moves.h"
#include "backend/gl/card-regions.h"
#include "base/memory.h"

typedef struct {
    MdlSolver solver;
    MdlWorkspace work, *idle;
    MdlRegions
        loaded; /* its ramps stay true until the next merge, and its labels' memory is reused */
} CardSolver;

static gboolean enter(CardSolver *self, GError **error)
{
    return mdl_gl_context_enter(self->work.gpu->context, error);
}

static gboolean leave(CardSolver *self, gboolean done)
{
    mdl_gl_context_leave(self->work.gpu->context);
    return done;
}

static gboolean seed(MdlSolver *solver, const MdlSeeding *seeding, MdlProgress progress,
                     GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    g_clear_pointer(&self->loaded.ramps, g_free);
    return enter(self, error) &&
           leave(self, mdl_card_regions_seed(&self->work, seeding, progress, error));
}

static gboolean upload_regions(MdlWorkspace *work, const MdlRegions *regions, GError **error)
{
    MdlGpu *gpu = work->gpu;
    work->counters[COUNTER_ROOTS] = regions->count + 1;
    size_t color_bytes = mdl_workspace_color_bytes(work, regions->count + 1);
    return mdl_gl_storage_reserve(gpu, &work->colors, color_bytes, error) &&
           mdl_gl_write(gpu, &work->ledger, work->counters, sizeof work->counters, error) &&
           mdl_gl_write(gpu, &work->labels, regions->labels, work->card.pixels * sizeof(uint32_t),
                        error) &&
           (!regions->colors ||
            mdl_gl_write(gpu, &work->colors, regions->colors, color_bytes, error));
}

static gboolean load(MdlSolver *solver, MdlRegions *regions, GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    mdl_regions_clear(&self->loaded);
    self->loaded = *regions;
    *regions = (MdlRegions){0};
    return enter(self, error) && leave(self, upload_regions(&self->work, &self->loaded, error));
}

static gboolean merge(MdlSolver *solver, MdlMerging merging, GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    g_clear_pointer(&self->loaded.ramps, g_free);
    return enter(self, error) && leave(self, mdl_card_regions_merge(&self->work, merging, error));
}

static gboolean nudge(MdlSolver *solver, MdlMove move, GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    return move.lambda <= 0 ||
           (enter(self, error) && leave(self, mdl_card_nudge(&self->work, move, error)));
}

static gboolean cut(MdlSolver *solver, MdlMove move, GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    return move.lambda <= 0 ||
           (enter(self, error) && leave(self, mdl_card_cut(&self->work, move, error)));
}

static gboolean download_regions(MdlWorkspace *work, MdlRegions *regions, GError **error)
{
    if (!mdl_workspace_read_counters(work, error))
        return FALSE;
    regions->count = work->counters[COUNTER_ROOTS] - 1;
    size_t color_bytes = mdl_workspace_color_bytes(work, regions->count + 1);
    if (!regions->labels)
        regions->labels = MDL_NEW(uint32_t, work->card.pixels, error);
    g_free(regions->colors);
    regions->colors = mdl_alloc(color_bytes, 1, error);
    return regions->labels && regions->colors &&
           mdl_gl_read(work->gpu, &work->labels, regions->labels,
                       work->card.pixels * sizeof(uint32_t), error) &&
           mdl_gl_read(work->gpu, &work->colors, regions->colors, color_bytes, error);
}

static gboolean take(MdlSolver *solver, MdlRegions *regions, GError **error)
{
    CardSolver *self = (CardSolver *)solver;
    if (!enter(self, error) || !leave(self, download_regions(&self->work, &self->loaded, error)))
        return FALSE;
    *regions = self->loaded;
    self->loaded = (MdlRegions){0};
    return TRUE;
}

static void free_solver(MdlSolver *solver)
{
    CardSolver *self = (CardSolver *)solver;
    /* Another solver may have returned its buffers first. */
    if (self->idle->gpu && enter(self, NULL)) {
        mdl_workspace_clear(self->idle);
        leave(self, TRUE);
    }
    *self->idle = self->work;
    mdl_regions_clear(&self->loaded);
    g_free(self);
}

MdlSolver *mdl_card_solver_new(MdlGpu *gpu, MdlWorkspace *idle, const MdlField *field,
                               GError **error)
{
    CardSolver *self = g_new(CardSolver, 1);
    *self = (CardSolver){{seed, load, merge, nudge, cut, take, free_solver, 0}, *idle, idle, {0}};
    *idle = (MdlWorkspace){0};
    self->work.gpu = gpu;
    g_autoptr(MdlSolver) solver = &self->solver;
    if (!enter(self, error) || !leave(self, mdl_workspace_fill(&self->work, field, error)))
        return NULL;
    return g_steal_pointer(&solver);
}
