#include "pipeline/pipeline.h"

#include "engine/means.h"
#include "engine/poster.h"
#include "engine/relaxation.h"
#include "engine/schedule.h"
#include "inks/inks.h"
#include "outline/antialias.h"
#include "science/denoise.h"
#include "shading/shading.h"
#include "solver/regions.h"

#include <string.h>

static gboolean potts_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                            MdlProgress progress, GError **error)
{
    return mdl_draft_measure(draft, mdl_metric_stored(&draft->source), params->lambda, error) &&
           mdl_draft_solve(draft, params, backend, progress, error);
}

static const MdlModeFunc modes[] = {
    [MDL_MODE_POSTER] = mdl_poster_draft,
    [MDL_MODE_ARTWORK] = mdl_artwork_draft,
    [MDL_MODE_DENOISE] = mdl_denoise_draft,
    [MDL_MODE_POTTS] = potts_draft,
};

double mdl_pipeline_workload(int width, int height, int channels, const MdlParams *params)
{
    int factor = params->mode == MDL_MODE_POSTER
                     ? mdl_poster_scale(width, height, params->simplify).factor
                     : 1;
    return (double)width * height / (factor * factor) * (channels + 5) / 8 *
           (params->method == MDL_METHOD_RELAXATION ? mdl_relaxation_effort(params)
                                                    : mdl_schedule_effort(params->quality));
}

/* Gives the regions inks or gradients, where the settings ask for either. */
static gboolean refine(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                       MdlProgress progress, GError **error)
{
    if (draft->inks)
        return TRUE;
    if (params->colors || params->inks)
        return mdl_inks_assign(draft, params, backend, progress, error);
    return params->shading == MDL_SHADING_FLAT ||
           mdl_shading_refine(draft, params, progress, error);
}

static gboolean refine_at_full_size(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                                    MdlProgress progress, GError **error)
{
    return refine(draft, params, backend, mdl_progress_part(progress, 0, 0.7), error) &&
           mdl_progress_report(progress, 0.7, error) && mdl_draft_enlarge(draft, error);
}

/* Drops the weights from between the colours. */
static float *take_colors(MdlRegions *regions, size_t channels)
{
    for (size_t label = 0; label <= regions->count; label++)
        memmove(regions->colors + label * channels, regions->colors + label * (channels + 1),
                channels * sizeof(float));
    return g_steal_pointer(&regions->colors);
}

static float *region_colors(MdlDraft *draft, const MdlParams *params, const MdlPartition *partition,
                            GError **error)
{
    const MdlSource *source = &draft->source;
    if (params->mode == MDL_MODE_POSTER)
        return mdl_region_robust_means(source, partition->labels, partition->count, error);
    /* The solver's own means are those of whole-number samples, unless a later stage ran. */
    if (params->mode == MDL_MODE_POTTS && source->picture->type != MDL_SAMPLE_FLOAT &&
        params->shading == MDL_SHADING_FLAT && draft->least_area <= 1 && params->min_width <= 1)
        return take_colors(&draft->regions, partition->channels);
    return mdl_region_means(source, partition->labels, partition->count, error);
}

/* Numbers the connected regions, none of them too small, and gives each its own colour. */
static gboolean finish_free_colors(MdlDraft *draft, const MdlParams *params,
                                   MdlPartition *partition, GError **error)
{
    MdlRegions *regions = &draft->regions;
    if (draft->least_area > 1
            ? !mdl_regions_absorb(draft->field, regions, draft->lambda, draft->least_area, error)
            : !draft->tidy && !mdl_regions_split(draft->field, regions, error))
        return FALSE;
    if (params->min_width > 1 && !mdl_regions_widen(draft, params->min_width, error))
        return FALSE;
    partition->labels = g_steal_pointer(&regions->labels);
    partition->count = regions->count;
    partition->colors = region_colors(draft, params, partition, error);
    return partition->colors &&
           (params->shading == MDL_SHADING_FLAT || mdl_shading_fit(draft, partition, error));
}

static MdlPartition *finish(MdlDraft *draft, const MdlParams *params, MdlProgress progress,
                            GError **error)
{
    const MdlPicture *picture = draft->source.picture;
    g_autoptr(MdlPartition) partition = g_new(MdlPartition, 1);
    *partition = (MdlPartition){
        .width = picture->width, .height = picture->height, .channels = picture->channels};
    if (params->min_area)
        draft->least_area = params->min_area;
    gboolean done =
        (draft->inks ? mdl_inks_finish(draft, params, partition, error)
                     : finish_free_colors(draft, params, partition, error)) &&
        mdl_progress_report(progress, 0.7, error) &&
        (params->mode != MDL_MODE_DENOISE || mdl_denoise_report(draft, partition, error)) &&
        (!params->antialias || mdl_antialias(picture, params, partition, error));
    return done ? g_steal_pointer(&partition) : NULL;
}

MdlPartition *mdl_pipeline_resume(const MdlPicture *picture, const MdlParams *params,
                                  MdlBackend *backend, MdlDraftCache *cache, MdlProgress progress,
                                  GError **error)
{
    if (!mdl_params_check(params, error) || !mdl_inks_check(picture, params, error))
        return NULL;
    const MdlModeFunc stages[] = {
        [MDL_STEP_DRAFT] = modes[params->mode], [MDL_STEP_REFINE] = refine_at_full_size};
    const double shares[] = {0, 0.6, 0.8};
    g_auto(MdlDraft) draft = {0};
    MdlBackendKind worker = backend->kind;
    int step = MDL_STEP_DRAFT;
    if (cache && !mdl_draft_cache_recall(cache, params, &draft, &step, &worker, error))
        return NULL;
    if (step == MDL_STEP_DRAFT)
        draft.source = mdl_source_open(picture);
    /* A recalled draft has the same pixels, but not always the same struct around them. */
    draft.source.picture = picture;
    for (; step < MDL_STEP_FINISH; step++)
        if (!stages[step](&draft, params, backend,
                          mdl_progress_part(progress, shares[step], shares[step + 1]), error) ||
            (cache && !mdl_draft_cache_keep(cache, step, params, worker, &draft, error)))
            return NULL;
    if (!mdl_progress_report(progress, 0.8, error))
        return NULL;
    g_autoptr(MdlPartition) partition =
        finish(&draft, params, mdl_progress_part(progress, 0.8, 1), error);
    if (!partition || !mdl_progress_report(progress, 1, error))
        return NULL;
    partition->backend = worker;
    return g_steal_pointer(&partition);
}

MdlPartition *mdl_pipeline_run(const MdlPicture *picture, const MdlParams *params,
                               MdlBackend *backend, MdlProgress progress, GError **error)
{
    return mdl_pipeline_resume(picture, params, backend, NULL, progress, error);
}
