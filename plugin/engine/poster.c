#include "engine/poster.h"

#include "engine/edges.h"
#include "engine/resample.h"
#include "solver/moves.h"
#include "solver/regions.h"

#include <math.h>

/* The constants here were set by eye, on portraits, landscapes and close-ups. */

MdlPosterScale mdl_poster_scale(int width, int height, double simplify)
{
    /* Misfit grows with area and boundaries with length, so one look needs lambda to grow with
     * the size. In an icon that would make a region of every grain of noise. */
    double size = MAX(sqrt((double)width * height), 160), strength = exp2((simplify - 50) / 10);
    double grain = size * sqrt(strength);
    return (MdlPosterScale){
        .lambda = 8e-5 * size * strength,
        .least_area = (int)ceil(pow(0.007 * grain, 2)),
        .blur = 0.004 * grain,
        .factor = MAX((int)(MIN(grain, size) / 640), 1),
    };
}

static gboolean favor_edges(const MdlDraft *draft, double blur, GError **error)
{
    blur = MAX(blur, 1);
    return mdl_field_favor_edges(draft->field, (int)lround(blur),
                                 (float)(0.1 * draft->lambda / blur), 0.1f / draft->metric.span,
                                 error);
}

static gboolean shrink(MdlDraft *draft, MdlPosterScale scale, GError **error)
{
    MdlField *small = mdl_field_shrink(draft->field, scale.factor, error);
    gboolean done = small && favor_edges(draft, scale.blur, error);
    draft->full_field = draft->field;
    draft->field = small;
    draft->factor = scale.factor;
    draft->lambda /= (float)scale.factor;
    return done;
}

static gboolean drop_specks(MdlDraft *draft, int least_area, GError **error)
{
    const MdlField *field = draft->field;
    MdlRegions *regions = &draft->regions;
    MdlMerging merging = {draft->lambda, draft->region_cost};
    return mdl_regions_merge(field, regions, merging, error) &&
           mdl_regions_absorb(field, regions, draft->lambda, least_area, error) &&
           mdl_regions_split(field, regions, error) &&
           mdl_move_bands(field, regions, (MdlMove){draft->lambda, 2, 0}, error) &&
           mdl_regions_merge(field, regions, merging, error);
}

gboolean mdl_poster_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                          MdlProgress progress, GError **error)
{
    const MdlPicture *picture = draft->source.picture;
    MdlPosterScale scale = mdl_poster_scale(picture->width, picture->height, params->simplify);
    if (!mdl_draft_measure(draft, mdl_metric_perceptual(&draft->source), scale.lambda, error) ||
        (scale.factor > 1 && !shrink(draft, scale, error)))
        return FALSE;
    double blur = scale.blur / scale.factor;
    draft->region_cost = draft->lambda * 2 * (float)blur;
    draft->least_area = params->min_area ? params->min_area : scale.least_area;
    return favor_edges(draft, blur, error) &&
           mdl_draft_solve(draft, params, backend, progress, error) &&
           (params->method == MDL_METHOD_RELAXATION ||
            drop_specks(draft, draft->least_area / (scale.factor * scale.factor), error));
}
