#include "timed-backend.h"

#include "engine/schedule.h"

const char *const stage_names[] = {"upload", "seed", "merge", "nudge", "cut", "download"};

typedef struct {
    MdlSolver solver;
    MdlSolver *inner;
    StageTimes *times;
    gint64 start;
} TimedSolver;

static MdlSolver *begin(MdlSolver *solver)
{
    TimedSolver *self = (TimedSolver *)solver;
    self->start = g_get_monotonic_time();
    return self->inner;
}

static gboolean end(MdlSolver *solver, Stage stage, gboolean done)
{
    TimedSolver *self = (TimedSolver *)solver;
    self->times->seconds[stage] += (double)(g_get_monotonic_time() - self->start) / G_USEC_PER_SEC;
    self->times->calls[stage]++;
    solver->boundary_density = done ? self->inner->boundary_density : 0;
    return done;
}

static gboolean seed(MdlSolver *solver, const MdlSeeding *seeding, MdlProgress progress,
                     GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_SEED, inner->seed(inner, seeding, progress, error));
}

static gboolean load(MdlSolver *solver, MdlRegions *regions, GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_UPLOAD, inner->load(inner, regions, error));
}

static gboolean merge(MdlSolver *solver, MdlMerging merging, GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_MERGE, inner->merge(inner, merging, error));
}

static gboolean nudge(MdlSolver *solver, MdlMove move, GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_NUDGE, inner->nudge(inner, move, error));
}

static gboolean cut(MdlSolver *solver, MdlMove move, GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_CUT, inner->cut(inner, move, error));
}

static gboolean take(MdlSolver *solver, MdlRegions *regions, GError **error)
{
    MdlSolver *inner = begin(solver);
    return end(solver, STAGE_DOWNLOAD, inner->take(inner, regions, error));
}

static void free_solver(MdlSolver *solver)
{
    mdl_solver_free(((TimedSolver *)solver)->inner);
    g_free(solver);
}

static MdlSolver *new_solver(MdlBackend *backend, const MdlField *field, GError **error)
{
    TimedBackend *timed = (TimedBackend *)backend;
    g_autofree TimedSolver *self = g_new(TimedSolver, 1);
    *self = (TimedSolver){.solver = {seed, load, merge, nudge, cut, take, free_solver, 0},
                          .times = &timed->times};
    begin(&self->solver);
    self->inner = mdl_solver_new(timed->inner, field, error);
    if (!end(&self->solver, STAGE_UPLOAD, self->inner != NULL))
        return NULL;
    return (MdlSolver *)g_steal_pointer(&self);
}

static gboolean relax(MdlBackend *backend, const MdlField *field, MdlRelaxation job,
                      MdlProgress progress, GError **error)
{
    MdlBackend *inner = ((TimedBackend *)backend)->inner;
    return inner->relax(inner, field, job, progress, error);
}

TimedBackend timed_backend(MdlBackend *inner)
{
    return (TimedBackend){.backend = {inner->kind, relax, new_solver, NULL}, .inner = inner};
}
