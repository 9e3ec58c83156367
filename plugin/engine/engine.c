#include "engine/engine.h"

#include "engine/means.h"
#include "engine/poster.h"
#include "engine/schedule.h"
#include "solver/regions.h"

static gboolean potts_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                            MdlProgress progress, GError **error)
{
    draft->tidy = TRUE;
    return mdl_draft_measure(draft, mdl_metric_stored(&draft->source), params->lambda, error) &&
           mdl_schedule_run(draft->field, draft->lambda, params->quality, backend, &draft->regions,
                            progress, error);
}

static const MdlModeFunc modes[] = {
    [MDL_MODE_POSTER] = mdl_poster_draft,
    [MDL_MODE_POTTS] = potts_draft,
};

double mdl_engine_workload(int width, int height, int channels, const MdlParams *params)
{
    int factor = params->mode == MDL_MODE_POSTER
                     ? mdl_poster_scale(width, height, params->simplify).factor
                     : 1;
    return (double)width * height / (factor * factor) * (channels + 5) / 8 *
           mdl_schedule_effort(params->quality);
}

static gboolean tidy_regions(MdlDraft *draft, GError **error)
{
    if (draft->least_area > 1)
        return mdl_regions_absorb(draft->field, &draft->regions, draft->lambda, draft->least_area,
                                  error);
    return draft->tidy || mdl_regions_split(draft->field, &draft->regions, error);
}

MdlPartition *mdl_engine_run(const MdlPicture *picture, const MdlParams *params,
                             MdlBackend *backend, MdlProgress progress, GError **error)
{
    if (!mdl_params_check(params, error))
        return NULL;
    g_auto(MdlDraft) draft = {.source = mdl_source_open(picture)};
    if (!modes[params->mode](&draft, params, backend, mdl_progress_part(progress, 0, 0.9), error) ||
        !tidy_regions(&draft, error))
        return NULL;
    g_clear_pointer(&draft.field, mdl_field_free);
    g_autoptr(MdlPartition) partition = g_new(MdlPartition, 1);
    *partition = (MdlPartition){.width = picture->width,
                                .height = picture->height,
                                .channels = picture->channels,
                                .labels = g_steal_pointer(&draft.regions.labels),
                                .count = draft.regions.count,
                                .backend = backend->kind};
    partition->colors = mdl_region_means(&draft.source, partition->labels, partition->count, error);
    if (!partition->colors || !mdl_progress_report(progress, 1, error))
        return NULL;
    return g_steal_pointer(&partition);
}
