#include "science/denoise.h"

#include "engine/schedule.h"
#include "science/description.h"
#include "science/straighten.h"
#include "solver/regions.h"

#include <math.h>

typedef struct {
    float region_share; /* of the region cost, in the round's merge; 0 ends the rounds */
    int reach;          /* of the cut that follows; 0 moves single pixels */
} Round;

/* Raising the region cost by steps lets faint regions gather their pixels before they must pay. */
static const Round rounds_by_quality[][6] = {
    [MDL_QUALITY_FAST] = {{0.2f, 0}, {1, 3}},
    [MDL_QUALITY_BALANCED] = {{0.2f, 0}, {0.5f, 4}, {1, 4}},
    [MDL_QUALITY_BEST] = {{0.1f, 0}, {0.25f, 4}, {0.5f, 8}, {1, 8}, {1, 8}},
};

/* GNC on the scale of the noise, whose squared length per pixel is `noise2`. Tied to lambda, as in
 * the other modes, it would smooth nothing where there are many channels. */
static gboolean seed(MdlSolver *solver, float noise2, float lambda, MdlProgress progress,
                     GError **error)
{
    enum { SWEEPS = 6 };
    const float first_scale2 = 4, last_scale2 = 0.2f, first_stiffness = 2, last_stiffness = 20;
    const float tolerance2 = 0.02f;
    MdlSweep sweeps[SWEEPS];
    for (int i = 0; i < SWEEPS; i++) {
        float stage = (float)i / (SWEEPS - 1);
        sweeps[i] =
            (MdlSweep){1 / (noise2 * first_scale2 * powf(last_scale2 / first_scale2, stage)),
                       first_stiffness * powf(last_stiffness / first_stiffness, stage)};
    }
    MdlSeeding seeding = {sweeps, SWEEPS, sqrtf(noise2 * tolerance2), lambda / 2};
    return solver->seed(solver, &seeding, progress, error);
}

static gboolean run_rounds(MdlSolver *solver, const MdlDraft *draft, const Round *rounds, int count,
                           MdlProgress progress, GError **error)
{
    for (int pass = 0; pass < count; pass++) {
        Round round = rounds[pass];
        MdlMerging merging = {draft->lambda, draft->region_cost * round.region_share};
        MdlMove move = {draft->lambda * (round.reach ? MDL_SWERVE_FACTOR : 1), round.reach, pass};
        if (!solver->merge(solver, merging, error) ||
            !(round.reach ? solver->cut : solver->nudge)(solver, move, error) ||
            !mdl_progress_report(progress, (pass + 1.0) / count, error))
            return FALSE;
    }
    return TRUE;
}

/* The last round and the straightening are left out where ramps will move the boundaries anyway. */
static gboolean solve(MdlDraft *draft, const MdlParams *params, MdlBackend *backend, float noise2,
                      MdlProgress progress, GError **error)
{
    gboolean flat = params->shading == MDL_SHADING_FLAT || params->colors || params->inks;
    const Round *rounds = rounds_by_quality[params->quality];
    int count = 0;
    while (rounds[count + !flat].region_share > 0)
        count++;
    g_autoptr(MdlSolver) solver = mdl_solver_new(backend, draft->field, error);
    MdlRegions *regions = &draft->regions;
    if (!solver ||
        !seed(solver, noise2, draft->lambda, mdl_progress_part(progress, 0, 0.4), error) ||
        !run_rounds(solver, draft, rounds, count, mdl_progress_part(progress, 0.4, 0.9), error) ||
        !solver->take(solver, regions, error))
        return FALSE;
    draft->tidy = flat;
    return !flat || (mdl_regions_straighten(draft->field, regions, draft->lambda, error) &&
                     mdl_regions_merge(draft->field, regions,
                                       (MdlMerging){draft->lambda, draft->region_cost}, error));
}

gboolean mdl_denoise_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error)
{
    MdlNoise *noise = mdl_noise_measure(&draft->source, params->noise);
    double lambda = MDL_BOUNDARY_BITS * MDL_MISFIT_PER_BIT * exp2((params->simplify - 50) / 10);
    if (!mdl_draft_measure(draft, mdl_noise_metric(noise), lambda, error) ||
        !mdl_noise_discount_clipped(noise, &draft->source, draft->field, error))
        return FALSE;
    double bit = draft->lambda / MDL_BOUNDARY_BITS;
    draft->region_cost = (float)(bit * mdl_description_region_bits(noise, draft->field));
    if (params->method == MDL_METHOD_RELAXATION)
        return mdl_draft_solve(draft, params, backend, progress, error);
    return solve(draft, params, backend, (float)(bit / MDL_MISFIT_PER_BIT * noise->covariance.rank),
                 progress, error);
}

gboolean mdl_denoise_report(const MdlDraft *draft, MdlPartition *partition, GError **error)
{
    const MdlNoise *noise = draft->metric.data;
    partition->noise = mdl_noise_level(noise);
    return mdl_description_measure(noise, &draft->source, draft->field, partition, error);
}
