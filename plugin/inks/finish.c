/* From a draft of inks to the partition. */
#include "base/memory.h"
#include "engine/means.h"
#include "inks/inks.h"
#include "inks/list.h"
#include "inks/settle.h"
#include "inks/widen.h"

#include <math.h>
#include <string.h>

typedef struct {
    int ink;
    float brightness;
} Rank;

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first, *b = second;
    return a->brightness != b->brightness ? (a->brightness > b->brightness ? 1 : -1)
                                          : a->ink - b->ink;
}

static float brightness_of(int channels, const float *value)
{
    if (channels == 3)
        return 0.299f * value[0] + 0.587f * value[1] + 0.114f * value[2];
    float sum = 0;
    for (int c = 0; c < channels; c++)
        sum += value[c];
    return sum;
}

/* The user's inks keep their places. Found ones follow from dark to light, if they are used. */
static void order_inks(const MdlDraft *draft, int pinned, MdlPartition *partition)
{
    size_t channels = partition->channels;
    uint8_t used[MDL_MAX_INKS] = {0}, place[MDL_MAX_INKS] = {0};
    for (uint32_t label = 1; label <= partition->count; label++)
        used[partition->ink_of[label]] = TRUE;
    Rank ranks[MDL_MAX_INKS];
    int count = 0;
    for (int ink = 0; ink < draft->ink_count; ink++)
        if (ink < pinned || used[ink])
            ranks[count++] =
                (Rank){ink, brightness_of(partition->channels, draft->inks + ink * channels)};
    qsort(ranks + pinned, count - pinned, sizeof *ranks, compare_ranks);
    partition->ink_count = count;
    partition->inks = g_new0(float, MAX(count, 1) * channels);
    for (int i = 0; i < count; i++) {
        place[ranks[i].ink] = (uint8_t)i;
        memcpy(partition->inks + i * channels, draft->inks + ranks[i].ink * channels,
               channels * sizeof(float));
    }
    for (uint32_t label = 1; label <= partition->count; label++)
        partition->ink_of[label] = place[partition->ink_of[label]];
}

static gboolean color_regions(MdlPartition *partition, GError **error)
{
    size_t channels = partition->channels;
    partition->colors = MDL_NEW(float, ((size_t)partition->count + 1) * channels, error);
    if (!partition->colors)
        return FALSE;
    memset(partition->colors, 0, channels * sizeof(float));
    for (size_t label = 1; label <= partition->count; label++)
        memcpy(partition->colors + label * channels,
               partition->inks + partition->ink_of[label] * channels, channels * sizeof(float));
    return TRUE;
}

/* Gives each found ink the mean of its pixels. */
static gboolean fit_inks(MdlDraft *draft, int pinned, GError **error)
{
    size_t channels = draft->field->channels;
    g_autofree float *means =
        mdl_region_means(&draft->source, draft->regions.labels, draft->ink_count, error);
    if (means)
        memcpy(draft->inks + pinned * channels, means + (pinned + 1) * channels,
               (draft->ink_count - pinned) * channels * sizeof(float));
    return means != NULL;
}

gboolean mdl_inks_finish(MdlDraft *draft, const MdlParams *params, MdlPartition *partition,
                         GError **error)
{
    MdlInkList given;
    MdlSettling settling = {
        {draft->lambda, 0}, FALSE, MAX(draft->least_area, mdl_disc_area(params->min_width)), NULL};
    if (!mdl_ink_list_parse(params->inks, &given, error))
        return FALSE;
    if (given.count < draft->ink_count &&
        isnan(draft->inks[(size_t)given.count * draft->field->channels]) &&
        !fit_inks(draft, given.count, error))
        return FALSE;
    if (params->min_width > 1 &&
        !(mdl_inks_settle_labels(draft->field, &draft->regions, settling, error) &&
          mdl_labels_widen(draft->field, draft->regions.labels, params->min_width, error)))
        return FALSE;
    g_auto(MdlRegions) pieces = {0};
    partition->ink_of = mdl_inks_settle(draft->field, &draft->regions, settling, &pieces, error);
    if (!partition->ink_of)
        return FALSE;
    partition->labels = g_steal_pointer(&pieces.labels);
    partition->count = pieces.count;
    order_inks(draft, given.count, partition);
    return color_regions(partition, error);
}
