#include "shading/shading.h"

#include "base/memory.h"
#include "base/ramp.h"
#include "base/simd.h"
#include "engine/extent.h"
#include "science/description.h"
#include "science/straighten.h"
#include "shading/moments.h"
#include "shading/ramp-merge.h"
#include "solver/moves.h"

#include <math.h>
#include <string.h>

/* A ramp costs what a region does, and where regions are free, two pixels of boundary. A poster's
 * costs are set for its look, and flat patches in skin would spoil that. */
static float ramp_cost_of(const MdlDraft *draft, MdlMode mode)
{
    const float poster_share = 0.05f;
    return MAX(draft->region_cost, 2 * draft->lambda) *
           (mode == MDL_MODE_POSTER ? poster_share : 1);
}

static gboolean move_boundaries(MdlDraft *draft, MdlMode mode, int pass, gboolean last,
                                GError **error)
{
    enum { REACH = 4 };
    gboolean noisy = mode == MDL_MODE_DENOISE;
    MdlMove move = {draft->lambda * (noisy ? MDL_SWERVE_FACTOR : 1), REACH, pass};
    return mdl_move_bands(draft->field, &draft->regions, move, error) &&
           (!noisy || !last ||
            mdl_regions_straighten(draft->field, &draft->regions, draft->lambda, error));
}

gboolean mdl_shading_refine(MdlDraft *draft, const MdlParams *params, MdlProgress progress,
                            GError **error)
{
    static const int cuts_by_quality[] = {
        [MDL_QUALITY_FAST] = 0, [MDL_QUALITY_BALANCED] = 1, [MDL_QUALITY_BEST] = 3};
    int cuts = cuts_by_quality[params->quality];
    draft->ramp_cost = ramp_cost_of(draft, params->mode);
    draft->tidy = TRUE;
    MdlRampCosts costs = {
        {draft->lambda, draft->region_cost}, draft->ramp_cost, params->mode == MDL_MODE_POSTER};
    for (int pass = 0; pass <= cuts; pass++)
        if ((pass > 0 && !move_boundaries(draft, params->mode, pass, pass == cuts, error)) ||
            !mdl_ramps_merge(draft->field, &draft->regions, costs, error) ||
            !mdl_progress_report(progress, (pass + 1.0) / (cuts + 1), error))
            return FALSE;
    return TRUE;
}

/* What a ramp in the picture's values saves in the field's: the metric is close to linear over one
 * region, so the colours a standard deviation either side of its centre tell. */
static double gain_in_field(const MdlDraft *draft, const double *moments, const float *color,
                            const float *ramp)
{
    int channels = draft->field->channels;
    MdlSpread spread = mdl_moments_spread(moments);
    float ends[4 * MDL_MAX_CHANNELS] = {0};
    for (int c = 0; c < channels; c++) {
        const float *slope = ramp + MDL_RAMP_SLOPES + 2 * c;
        float changes[] = {(float)(slope[0] * spread.xx + slope[1] * spread.yx),
                           (float)(slope[1] * spread.yy)};
        for (int i = 0; i < 2; i++) {
            ends[i * channels + c] = color[c] + changes[i];
            ends[(i + 2) * channels + c] = color[c] - changes[i];
        }
    }
    if (draft->metric.transform)
        draft->metric.transform(draft->source.picture, ends, 4, draft->metric.data);
    double gain = 0;
    for (int i = 0; i < 2 * channels; i++) {
        double change = (ends[i] - ends[2 * channels + i]) / (2 * draft->metric.span);
        gain += change * change;
    }
    return gain * moments[MDL_SUM_1];
}

static gboolean fit_ramps(const MdlDraft *draft, MdlPartition *partition, GError **error)
{
    int channels = partition->channels;
    size_t length = mdl_ramp_length(channels);
    partition->ramps = MDL_NEW(float, ((size_t)partition->count + 1) * length, error);
    g_autofree double *all =
        mdl_moments_of_source(&draft->source, partition->labels, partition->count, error);
    if (!all)
        return FALSE;
    memset(partition->ramps, 0, length * sizeof(float));
#pragma omp parallel for
    for (size_t label = 1; label <= partition->count; label++) {
        const double *moments = all + label * mdl_moments_length(channels);
        float *ramp = partition->ramps + label * length,
              *color = partition->colors + label * channels;
        mdl_moments_ramp(channels, moments, ramp);
        if (gain_in_field(draft, moments, color, ramp) > draft->ramp_cost)
            mdl_moments_mean(channels, moments, color); /* any other centre would leave seams */
        else
            memset(ramp + MDL_RAMP_SLOPES, 0, (length - MDL_RAMP_SLOPES) * sizeof *ramp);
    }
    return TRUE;
}

/* Lowers each of the region's `shares` to the part of its slopes that keeps (x, y) within bounds.
 */
MDL_INLINE void limit_at(const MdlPartition *partition, const MdlExtent *bounds, size_t label,
                         int x, int y, float *shares)
{
    int channels = partition->channels;
    for (int c = 0; c < channels; c++) {
        float color = partition->colors[label * channels + c];
        float offset = mdl_ramp_offset(partition->ramps + label * mdl_ramp_length(channels), c,
                                       (float)x, (float)y);
        float room = offset > 0 ? bounds->high[c] - color : color - bounds->low[c];
        if (fabsf(offset) <= MAX(room, 0))
            continue;
#pragma omp critical
        shares[label * channels + c] =
            MIN(shares[label * channels + c], MAX(room, 0) / fabsf(offset));
    }
}

/* A ramp's extremes lie at the ends of its region's runs. */
static void limit_row(const MdlPartition *partition, const MdlExtent *bounds, int y, float *shares)
{
    const uint32_t *row = partition->labels + (size_t)y * partition->width;
    for (int start = 0, end = 0; start < partition->width; start = end) {
        while (end < partition->width && row[end] == row[start])
            end++;
        limit_at(partition, bounds, row[start], start, y, shares);
        limit_at(partition, bounds, row[start], end - 1, y, shares);
    }
}

/* Flattens the ramps that would paint a region's far corners well outside the picture's range. */
static gboolean limit_ramps(const MdlSource *source, MdlPartition *partition, GError **error)
{
    const float leeway = 0.05f;
    size_t channels = partition->channels, count = ((size_t)partition->count + 1) * channels;
    g_autofree float *shares = MDL_NEW(float, count, error);
    if (!shares)
        return FALSE;
    for (size_t i = 0; i < count; i++)
        shares[i] = 1;
    MdlExtent bounds = mdl_source_extent(source);
    for (size_t c = 0; c < channels; c++) {
        float margin = leeway * (bounds.high[c] - bounds.low[c]);
        bounds.low[c] -= margin;
        bounds.high[c] += margin;
    }
#pragma omp parallel for
    for (int y = 0; y < partition->height; y++)
        limit_row(partition, &bounds, y, shares);
    for (size_t label = 1; label <= partition->count; label++)
        for (size_t k = 0; k < 2 * channels; k++)
            partition->ramps[label * mdl_ramp_length(partition->channels) + MDL_RAMP_SLOPES + k] *=
                shares[label * channels + k / 2];
    return TRUE;
}

gboolean mdl_shading_fit(const MdlDraft *draft, MdlPartition *partition, GError **error)
{
    return fit_ramps(draft, partition, error) && limit_ramps(&draft->source, partition, error);
}
