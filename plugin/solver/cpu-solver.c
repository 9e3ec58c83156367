#include "solver/cpu-solver.h"

#include "base/memory.h"
#include "solver/moves.h"
#include "solver/regions.h"

typedef struct {
    MdlSolver solver;
    MdlBackend *backend;
    const MdlField *field;
    MdlRegions regions;
} CpuSolver;

static gboolean seed(MdlSolver *solver, const MdlSeeding *seeding, MdlProgress progress,
                     GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    const MdlField *field = self->field;
    mdl_regions_clear(&self->regions);
    float *relaxed = MDL_NEW(float, field->pixels * field->channels, error);
    if (!relaxed ||
        !self->backend->relax(self->backend, field,
                              (MdlRelaxation){seeding->sweeps, seeding->sweep_count, NULL, relaxed},
                              mdl_progress_part(progress, 0, 0.5), error)) {
        g_free(relaxed);
        return FALSE;
    }
    return mdl_regions_seed(field, relaxed, seeding, &self->regions, error);
}

static gboolean load(MdlSolver *solver, MdlRegions *regions, G_GNUC_UNUSED GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    mdl_regions_clear(&self->regions);
    self->regions = *regions;
    *regions = (MdlRegions){0};
    return TRUE;
}

static gboolean merge(MdlSolver *solver, MdlMerging merging, GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    if (!mdl_regions_merge(self->field, &self->regions, merging, error))
        return FALSE;
    solver->boundary_density = mdl_regions_boundary_density(self->field, &self->regions);
    return TRUE;
}

static gboolean nudge(MdlSolver *solver, MdlMove move, GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    return mdl_move_pixels(self->field, &self->regions, move, error);
}

static gboolean cut(MdlSolver *solver, MdlMove move, GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    return mdl_move_bands(self->field, &self->regions, move, error);
}

static gboolean take(MdlSolver *solver, MdlRegions *regions, G_GNUC_UNUSED GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    *regions = self->regions;
    self->regions = (MdlRegions){0};
    return TRUE;
}

static void free_solver(MdlSolver *solver)
{
    mdl_regions_clear(&((CpuSolver *)solver)->regions);
    g_free(solver);
}

MdlSolver *mdl_cpu_solver_new(MdlBackend *backend, const MdlField *field)
{
    CpuSolver *self = g_new(CpuSolver, 1);
    *self = (CpuSolver){{seed, load, merge, nudge, cut, take, free_solver, 0}, backend, field, {0}};
    return &self->solver;
}
