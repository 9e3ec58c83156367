#include "engine/draft.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "engine/relaxation.h"
#include "engine/resample.h"
#include "engine/schedule.h"
#include "solver/moves.h"

#include <string.h>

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
    if (!draft->borrowed)
        mdl_field_free(draft->field);
    draft->field = g_steal_pointer(&draft->full_field);
    draft->lambda *= (float)factor;
    draft->region_cost *= (float)(factor * factor);
    draft->ramp_cost *= (float)(factor * factor);
    draft->tidy = FALSE;
    /* A boundary may be half a block off. The second cut mends what the first one's rims held. */
    MdlMove far = {draft->lambda, factor / 2 + 1, 0}, near = {draft->lambda, 1, 1};
    return mdl_regions_enlarge(&draft->regions, draft->field, factor, error) &&
           mdl_move_bands(draft->field, &draft->regions, far, error) &&
           mdl_move_bands(draft->field, &draft->regions, near, error);
}

static void *copy_array(const void *array, size_t count, size_t size, GError **error)
{
    void *copy = array ? mdl_alloc(count, size, error) : NULL;
    return copy ? memcpy(copy, array, count * size) : NULL;
}

gboolean mdl_draft_branch(const MdlDraft *draft, MdlDraft *copy, GError **error)
{
    const MdlRegions *from = &draft->regions;
    MdlRegions *to = &copy->regions;
    int channels = draft->field->channels;
    size_t labels = (size_t)from->count + 1;
    *copy = *draft;
    copy->borrowed = TRUE;
    copy->inks = copy_array(draft->inks, draft->ink_count, channels * sizeof(float), error);
    to->labels = copy_array(from->labels, draft->field->pixels, sizeof(uint32_t), error);
    to->colors = copy_array(from->colors, labels, (channels + 1) * sizeof(float), error);
    to->ramps = copy_array(from->ramps, labels, mdl_ramp_length(channels) * sizeof(float), error);
    return to->labels && !to->colors == !from->colors && !to->ramps == !from->ramps &&
           !copy->inks == !draft->inks;
}

void mdl_draft_clear(MdlDraft *draft)
{
    if (!draft->borrowed) {
        mdl_field_free(draft->field);
        mdl_field_free(draft->full_field);
        g_free(draft->metric.data);
    }
    g_free(draft->inks);
    mdl_regions_clear(&draft->regions);
    *draft = (MdlDraft){0};
}
