#include "engine/draft.h"

gboolean mdl_draft_measure(MdlDraft *draft, MdlMetric metric, double lambda, GError **error)
{
    /* Below this no two different samples merge, and the solver would divide by zero. */
    const double least_lambda = 1e-11;
    draft->metric = metric;
    draft->lambda = (float)MAX(lambda / metric.span / metric.span, least_lambda);
    draft->field = mdl_metric_field(&metric, &draft->source, error);
    return draft->field != NULL;
}

void mdl_draft_clear(MdlDraft *draft)
{
    g_clear_pointer(&draft->field, mdl_field_free);
    mdl_regions_clear(&draft->regions);
}
