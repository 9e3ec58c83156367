#include "engine/schedule.h"

#include "solver/cpu-solver.h"

#include <math.h>

typedef enum { END, SEED, MERGE, NUDGE, CUT } Action;

typedef struct {
    Action action;
    float share; /* of the final lambda */
    int reach;
} Step;

/* Merging overrates ragged boundaries, so it starts below the full lambda and ends once they are
 * smooth. The figures come from `make bench`. */
static const Step fast[] = {{SEED, 0.6f, 0}, {NUDGE, 1, 0}, {MERGE, 1, 0}, {END, 0, 0}};

static const Step balanced[] = {
    {SEED, 0.5f, 0}, {NUDGE, 1, 0}, {MERGE, 1, 0}, {CUT, 1, 4},
    {MERGE, 1, 0},   {CUT, 1, 4},   {MERGE, 1, 0}, {END, 0, 0},
};

/* Swinging lambda shakes the regions out of shallow minima. */
static const Step best[] = {
    {SEED, 0.5f, 0}, {NUDGE, 1, 0},   {MERGE, 1, 0},    {CUT, 1, 4},  {MERGE, 1, 0}, {CUT, 1, 8},
    {MERGE, 1, 0},   {CUT, 1, 16},    {MERGE, 1.2f, 0}, {CUT, 1, 16}, {MERGE, 1, 0}, {CUT, 1.5f, 8},
    {MERGE, 1, 0},   {CUT, 0.6f, 16}, {MERGE, 1, 0},    {CUT, 1, 8},  {MERGE, 1, 0}, {CUT, 1, 32},
    {MERGE, 1, 0},   {CUT, 1, 16},    {MERGE, 1, 0},    {CUT, 1, 8},  {MERGE, 1, 0}, {CUT, 1, 8},
    {MERGE, 1, 0},   {CUT, 1, 4},     {MERGE, 1, 0},    {END, 0, 0},
};

static const Step *const schedules[] = {
    [MDL_QUALITY_FAST] = fast, [MDL_QUALITY_BALANCED] = balanced, [MDL_QUALITY_BEST] = best};

/* Rough times, for the progress bar and for choosing a back end. */
static double effort_of(const Step *step)
{
    return step->action == SEED ? 5 : step->action == CUT ? 2 + step->reach : 1;
}

static double total_effort(const Step *steps)
{
    double total = 0;
    for (; steps->action != END; steps++)
        total += effort_of(steps);
    return total;
}

double mdl_schedule_effort(MdlQuality quality)
{
    return total_effort(schedules[quality]) / total_effort(balanced);
}

static gboolean seed(MdlSolver *solver, float lambda, MdlProgress progress, GError **error)
{
    /* The scale s and the tolerance are in units of sqrt(lambda). */
    enum { SWEEPS = 4 };
    const float first_scale = 0.7f, last_scale = 0.15f, tolerance = 0.3f;
    MdlSweep sweeps[SWEEPS];
    for (int i = 0; i < SWEEPS; i++) {
        float scale = first_scale * powf(last_scale / first_scale, (float)i / (SWEEPS - 1));
        sweeps[i] = (MdlSweep){1 / (scale * scale * lambda), 1 / (scale * scale)};
    }
    MdlSeeding seeding = {sweeps, SWEEPS, tolerance * sqrtf(lambda), lambda};
    return solver->seed(solver, &seeding, progress, error);
}

static gboolean run_step(MdlSolver *solver, Action action, MdlMove move, MdlProgress progress,
                         GError **error)
{
    switch (action) {
    case SEED:
        return seed(solver, move.lambda, progress, error);
    case MERGE:
        return solver->merge(solver, (MdlMerging){move.lambda, 0}, error);
    case NUDGE:
        return solver->nudge(solver, move, error);
    default:
        return solver->cut(solver, move, error);
    }
}

MdlSolver *mdl_solver_new(MdlBackend *backend, const MdlField *field, GError **error)
{
    return backend->new_solver ? backend->new_solver(backend, field, error)
                               : mdl_cpu_solver_new(backend, field);
}

/* Where regions are few and large, boundaries have furthest to go and cuts are cheapest. */
static gboolean run_extra_rounds(MdlSolver *solver, float lambda, int pass, MdlProgress progress,
                                 GError **error)
{
    static const float densest[] = {0.05f, 0.03f};
    for (size_t round = 0; round < G_N_ELEMENTS(densest); round++) {
        if (solver->boundary_density == 0 || solver->boundary_density > densest[round])
            break;
        if (!solver->cut(solver, (MdlMove){lambda, 8, pass++}, error) ||
            !solver->merge(solver, (MdlMerging){lambda, 0}, error) ||
            !mdl_progress_report(progress, 1, error))
            return FALSE;
    }
    return TRUE;
}

gboolean mdl_schedule_run(const MdlField *field, float lambda, MdlQuality quality,
                          MdlBackend *backend, MdlRegions *regions, MdlProgress progress,
                          GError **error)
{
    g_autoptr(MdlSolver) solver = mdl_solver_new(backend, field, error);
    if (!solver)
        return FALSE;
    double done = 0, total = total_effort(schedules[quality]);
    int pass = 0;
    for (const Step *step = schedules[quality]; step->action != END; step++) {
        MdlProgress part =
            mdl_progress_part(progress, done / total, (done + effort_of(step)) / total);
        MdlMove move = {lambda * step->share, step->reach, pass};
        if (!run_step(solver, step->action, move, part, error) ||
            !mdl_progress_report(part, 1, error))
            return FALSE;
        pass += step->action == NUDGE || step->action == CUT;
        done += effort_of(step);
    }
    return (quality == MDL_QUALITY_FAST ||
            run_extra_rounds(solver, lambda, pass, progress, error)) &&
           solver->take(solver, regions, error);
}
