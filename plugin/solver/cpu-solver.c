#include "solver/cpu-solver.h"

#include "base/memory.h"
#include "solver/moves.h"
#include "solver/survey.h"

#define FIRST_SHARE 0.3f
#define SETTLING_ROUNDS 4

typedef struct {
    MdlSolver solver;
    MdlBackend *backend;
    const MdlField *field;
    MdlRegions regions;
} CpuSolver;

static gboolean merge_survey(MdlSurvey *survey, const MdlField *field, MdlRegions *regions,
                             MdlMerging merging, GError **error)
{
    if (!mdl_graph_merge(&survey->graph, merging, merging.lambda * FIRST_SHARE, SETTLING_ROUNDS))
        return mdl_out_of_memory(error);
    return mdl_survey_apply(survey, field, regions, error);
}

gboolean mdl_regions_merge(const MdlField *field, MdlRegions *regions, MdlMerging merging,
                           GError **error)
{
    g_auto(MdlSurvey) survey = {0};
    g_clear_pointer(&regions->colors, g_free);
    return mdl_survey_labels(&survey, field, regions->labels, merging, error) &&
           merge_survey(&survey, field, regions, merging, error);
}

static gboolean seed(MdlSolver *solver, const MdlSeeding *seeding, MdlProgress progress,
                     GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    const MdlField *field = self->field;
    MdlMerging merging = {seeding->lambda, 0};
    g_auto(MdlSurvey) survey = {0};
    mdl_regions_clear(&self->regions);
    self->regions.labels = MDL_NEW(uint32_t, field->pixels, error);
    g_autofree float *relaxed = MDL_NEW(float, field->pixels * field->channels, error);
    if (!relaxed ||
        !self->backend->relax(self->backend, field, seeding->sweeps, seeding->sweep_count, relaxed,
                              mdl_progress_part(progress, 0, 0.5), error) ||
        !mdl_survey_seeds(&survey, field, relaxed, seeding->tolerance, self->regions.labels,
                          merging, error))
        return FALSE;
    g_clear_pointer(&relaxed, g_free);
    return merge_survey(&survey, field, &self->regions, merging, error);
}

static gboolean merge(MdlSolver *solver, MdlMerging merging, GError **error)
{
    CpuSolver *self = (CpuSolver *)solver;
    return mdl_regions_merge(self->field, &self->regions, merging, error);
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
    *self = (CpuSolver){{seed, merge, nudge, cut, take, free_solver}, backend, field, {0}};
    return &self->solver;
}
