#include "bridge/own-colors.h"

#include "base/ramp.h"
#include "shading/moments.h"

#include <string.h>

/* One member's channels among the stack's, and its sums under each label. */
typedef struct {
    int first, channels;
    const double *moments;
} Share;

static const double *moments_at(Share share, size_t label)
{
    return share.moments + label * mdl_moments_length(share.channels);
}

static gboolean is_sloped(const float *ramp, int channels)
{
    for (size_t i = MDL_RAMP_SLOPES; i < mdl_ramp_length(channels); i++)
        if (ramp[i] != 0)
            return TRUE;
    return FALSE;
}

/* All members' ramps have one centre, so the member's colour is the one that it has there. */
static void fit_ramp(Share share, const double *moments, float *ramp, float *color)
{
    float own[MDL_RAMP_SLOPES + 2 * 3];
    mdl_moments_ramp(share.channels, moments, own);
    for (int c = 0; c < share.channels; c++)
        color[c] += mdl_ramp_offset(own, c, ramp[MDL_RAMP_X], ramp[MDL_RAMP_Y]);
    memcpy(ramp + mdl_ramp_length(share.first), own + MDL_RAMP_SLOPES,
           sizeof *own * 2 * share.channels);
}

static void fit_regions(Share share, MdlPartition *partition)
{
    int channels = partition->channels;
#pragma omp parallel for
    for (size_t label = 1; label <= partition->count; label++) {
        const double *moments = moments_at(share, label);
        if (moments[MDL_SUM_1] <= 0)
            continue;
        float *color = partition->colors + label * channels + share.first;
        mdl_moments_mean(share.channels, moments, color);
        float *ramp =
            partition->ramps ? partition->ramps + label * mdl_ramp_length(channels) : NULL;
        if (ramp && is_sloped(ramp, channels))
            fit_ramp(share, moments, ramp, color);
    }
}

static void fit_inks(Share share, MdlPartition *partition)
{
    double sums[MDL_MAX_INKS][MDL_SUM_CHANNELS + 3 * 3] = {0};
    size_t channels = partition->channels;
    float *inks = partition->inks + share.first;
    for (size_t label = 1; label <= partition->count; label++)
        for (size_t i = 0; i < mdl_moments_length(share.channels); i++)
            sums[partition->ink_of[label]][i] += moments_at(share, label)[i];
    for (int ink = 0; ink < partition->ink_count; ink++)
        if (sums[ink][MDL_SUM_1] > 0)
            mdl_moments_mean(share.channels, sums[ink], inks + ink * channels);
    for (size_t label = 1; label <= partition->count; label++)
        memcpy(partition->colors + label * channels + share.first,
               inks + partition->ink_of[label] * channels, sizeof *inks * share.channels);
}

gboolean mdl_own_colors_fit(const MdlSnapshot *snapshot, MdlPartition *partition, GError **error)
{
    for (int m = 0; m < snapshot->count; m++) {
        const MdlPicture *picture = snapshot->members[m]->picture;
        if (!picture->coverage)
            continue;
        MdlSource source = mdl_source_open(picture);
        g_autofree double *moments =
            mdl_moments_of_source(&source, partition->labels, partition->count, error);
        if (!moments)
            return FALSE;
        Share share = {mdl_snapshot_first_channel(snapshot, m), picture->channels, moments};
        if (partition->inks)
            fit_inks(share, partition);
        else
            fit_regions(share, partition);
    }
    return TRUE;
}
