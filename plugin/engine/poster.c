#include "engine/poster.h"

#include "engine/edges.h"
#include "engine/resample.h"
#include "engine/schedule.h"
#include "solver/moves.h"
#include "solver/regions.h"

#include <math.h>

/* The constants here were set by eye, on portraits, landscapes and close-ups. */

MdlPosterScale mdl_poster_scale(int width, int height, double simplify)
{
    /* Misfit grows with area and boundaries with length, so one look needs lambda to grow with
     * the size. */
    double size = sqrt((double)width * height), strength = exp2((simplify - 50) / 10);
    double grain = size * sqrt(strength);
    return (MdlPosterScale){
        .lambda = 8e-5 * size * strength,
        .least_area = (int)ceil(pow(0.007 * grain, 2)),
        .blur = 0.004 * grain,
        .factor = MAX((int)(MIN(grain, size) / 640), 1),
    };
}

static gboolean favor_edges(const MdlDraft *draft, MdlField *field, MdlPosterScale scale,
                            GError **error)
{
    double blur = MAX(scale.blur, 1);
    return mdl_field_favor_edges(field, (int)lround(blur), (float)(0.1 * scale.lambda / blur),
                                 0.1f / draft->metric.span, error);
}

/* `scale` is in the pixels and units of `field`. */
static gboolean find_shapes(MdlDraft *draft, MdlField *field, MdlPosterScale scale,
                            MdlQuality quality, MdlBackend *backend, MdlProgress progress,
                            GError **error)
{
    MdlRegions *regions = &draft->regions;
    float lambda = (float)scale.lambda;
    MdlMerging merging = {lambda, lambda * 2 * (float)scale.blur};
    return favor_edges(draft, field, scale, error) &&
           mdl_schedule_run(field, lambda, quality, backend, regions, progress, error) &&
           mdl_regions_merge(field, regions, merging, error) &&
           mdl_regions_absorb(field, regions, lambda, scale.least_area, error) &&
           mdl_regions_split(field, regions, error) &&
           mdl_move_bands(field, regions, (MdlMove){lambda, 3, 0}, error) &&
           mdl_regions_merge(field, regions, merging, error);
}

gboolean mdl_poster_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                          MdlProgress progress, GError **error)
{
    const MdlPicture *picture = draft->source.picture;
    MdlPosterScale scale = mdl_poster_scale(picture->width, picture->height, params->simplify);
    if (!mdl_draft_measure(draft, mdl_metric_perceptual(&draft->source), scale.lambda, error))
        return FALSE;
    MdlField *field = draft->field;
    int factor = scale.factor;
    scale.lambda = draft->lambda;
    draft->least_area = scale.least_area;
    if (factor == 1)
        return find_shapes(draft, field, scale, params->quality, backend, progress, error);

    g_autoptr(MdlField) small = mdl_field_shrink(field, factor, error);
    MdlPosterScale small_scale = {scale.lambda / factor, scale.least_area / (factor * factor),
                                  scale.blur / factor, 1};
    return small &&
           find_shapes(draft, small, small_scale, params->quality, backend,
                       mdl_progress_part(progress, 0, 0.5), error) &&
           mdl_regions_enlarge(&draft->regions, field, factor, error) &&
           favor_edges(draft, field, scale, error) && mdl_progress_report(progress, 0.7, error) &&
           mdl_move_bands(field, &draft->regions, (MdlMove){draft->lambda, MIN(factor, 4), 0},
                          error);
}
