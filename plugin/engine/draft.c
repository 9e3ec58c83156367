#include "engine/draft.h"

#include "engine/relaxation.h"
#include "engine/resample.h"
#include "engine/schedule.h"
#include "solver/moves.h"

gboolean mdl_draft_measure(MdlDraft *draft, MdlMetric metric, double lambda, GError **error)
{
    /* Below this no two different samples merge, and the solver would divide by zero. */
    const double least_lambda = 1e-11;
    draft->metric = metric;
    draft->lambda = (float)MAX(lambda / metric.span / metric.span, least_lambda);
    draft->field = mdl_metric_field(&metric, &draft->source, error);
    return draft->field != NULL;
}

gboolean mdl_draft_solve(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error)
{
    draft->tidy = TRUE;
    if (params->method == MDL_METHOD_RELAXATION)
        return mdl_relaxation_run(draft->field, draft->lambda, params, backend, &draft->regions,
                                  progress, error);
    return mdl_schedule_run(draft->field, draft->lambda, params->quality, backend, &draft->regions,
                            progress, error);
}

gboolean mdl_draft_enlarge(MdlDraft *draft, GError **error)
{
    if (!draft->full_field)
        return TRUE;
    int factor = draft->factor;
    mdl_field_free(draft->field);
    draft->field = g_steal_pointer(&draft->full_field);
    draft->lambda *= (float)factor;
    draft->region_cost *= (float)(factor * factor);
    draft->ramp_cost *= (float)(factor * factor);
    draft->tidy = FALSE;
    return mdl_regions_enlarge(&draft->regions, draft->field, factor, error) &&
           mdl_move_bands(draft->field, &draft->regions,
                          (MdlMove){draft->lambda, MIN(factor, 3), 0}, error);
}

void mdl_draft_clear(MdlDraft *draft)
{
    g_clear_pointer(&draft->field, mdl_field_free);
    g_clear_pointer(&draft->full_field, mdl_field_free);
    g_clear_pointer(&draft->metric.data, g_free);
    g_clear_pointer(&draft->inks, g_free);
    mdl_regions_clear(&draft->regions);
}
