/* The points are first summed into boxes, which bounds the time of the rest: merging cheapest
 * first (Ward 1963), then moving each ink to the mean of its boxes (Lloyd 1982). */
#include "inks/cluster.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { LEAST_BOXES = 256, BOXES_PER_INK = 4, LLOYD_ROUNDS = 12 };

typedef struct {
    float mean[MDL_MAX_CHANNELS], weight;
    uint32_t start, end; /* its points, in `order` */
    int widest;          /* the channel of the most spread */
    double spread;
} Box;

typedef struct {
    int channels, count;
    Box *boxes;
    const float *points;
    uint32_t *order;
} Summary;

typedef struct {
    float mean[MDL_MAX_CHANNELS], weight;
    gboolean pinned, gone;
    int partner;
    float cost; /* of merging with the partner */
} Cluster;

static const float *point_at(const Summary *summary, uint32_t place)
{
    return summary->points + (size_t)summary->order[place] * (summary->channels + 1);
}

static Box measure_box(const Summary *summary, uint32_t start, uint32_t end)
{
    int channels = summary->channels;
    double sums[MDL_MAX_CHANNELS] = {0}, squares[MDL_MAX_CHANNELS] = {0}, weight = 1e-30;
    const float *origin = point_at(summary, start);
    for (uint32_t place = start; place < end; place++) {
        const float *point = point_at(summary, place);
        weight += point[channels];
        for (int c = 0; c < channels; c++) {
            double offset = point[c] - origin[c];
            sums[c] += point[channels] * offset;
            squares[c] += point[channels] * offset * offset;
        }
    }
    Box box = {.weight = (float)weight, .start = start, .end = end};
    for (int c = 0; c < channels; c++) {
        double spread = squares[c] - sums[c] * sums[c] / weight;
        box.mean[c] = (float)(origin[c] + sums[c] / weight);
        box.widest = spread > box.spread ? c : box.widest;
        box.spread = MAX(box.spread, spread);
    }
    return box;
}

static void split_box(Summary *summary, Box *box)
{
    uint32_t middle = box->start;
    for (uint32_t place = box->start; place < box->end; place++) {
        if (point_at(summary, place)[box->widest] <= box->mean[box->widest]) {
            uint32_t point = summary->order[place];
            summary->order[place] = summary->order[middle];
            summary->order[middle++] = point;
        }
    }
    box->spread = 0;
    if (middle > box->start && middle < box->end) {
        summary->boxes[summary->count++] = measure_box(summary, middle, box->end);
        *box = measure_box(summary, box->start, middle);
    }
}

static void summarize(Summary *summary, uint32_t count, int most_boxes)
{
    for (uint32_t place = 0; place < count; place++)
        summary->order[place] = place + 1;
    if (count)
        summary->boxes[summary->count++] = measure_box(summary, 0, count);
    while (count && summary->count < most_boxes) {
        Box *widest = summary->boxes;
        for (Box *box = widest; box < summary->boxes + summary->count; box++)
            widest = box->spread > widest->spread ? box : widest;
        if (widest->spread <= 0)
            break;
        split_box(summary, widest);
    }
}

static float misfit(float distance2, float glaring)
{
    return distance2 * (1 + distance2 / glaring);
}

/* How far the mean moves from `a` towards `b` when they merge. */
static float pull(const Cluster *a, const Cluster *b)
{
    return a->pinned ? 0 : b->pinned ? 1 : b->weight / (a->weight + b->weight);
}

static float merge_cost(int channels, const Cluster *a, const Cluster *b, float glaring)
{
    if (a == b || b->gone || (a->pinned && b->pinned))
        return INFINITY;
    float distance2 = mdl_distance2(channels, a->mean, b->mean), share = pull(a, b);
    return a->weight * misfit(distance2 * share * share, glaring) +
           b->weight * misfit(distance2 * (1 - share) * (1 - share), glaring);
}

static void find_partner(int channels, Cluster *clusters, int count, Cluster *self, float glaring)
{
    self->cost = INFINITY;
    for (int other = 0; other < count && !self->gone; other++) {
        float cost = merge_cost(channels, self, &clusters[other], glaring);
        self->partner = cost < self->cost ? other : self->partner;
        self->cost = MIN(self->cost, cost);
    }
}

static void merge_clusters(int channels, Cluster *clusters, int count, MdlClustering clustering)
{
    for (int i = 0; i < count; i++)
        find_partner(channels, clusters, count, &clusters[i], clustering.glaring);
    for (int left = count; left > 1; left--) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = clusters[i].cost < clusters[best].cost ? i : best;
        if (left <= clustering.most && clusters[best].cost > clustering.ink_cost)
            break;
        int kept = MIN(best, clusters[best].partner), lost = MAX(best, clusters[best].partner);
        float share = pull(&clusters[kept], &clusters[lost]);
        for (int c = 0; c < channels; c++)
            clusters[kept].mean[c] += share * (clusters[lost].mean[c] - clusters[kept].mean[c]);
        clusters[kept].weight += clusters[lost].weight;
        clusters[lost].gone = TRUE;
        for (int i = 0; i < count; i++)
            if (i == kept || i == lost || clusters[i].partner == kept ||
                clusters[i].partner == lost)
                find_partner(channels, clusters, count, &clusters[i], clustering.glaring);
    }
}

static void center_inks(MdlPalette *palette, const Summary *summary)
{
    int channels = palette->channels;
    g_autofree float *sums = g_new0(float, (size_t)palette->count *(channels + 1));
    for (const Box *box = summary->boxes; box < summary->boxes + summary->count; box++) {
        float *sum = sums + (size_t)mdl_palette_nearest(palette, box->mean) * (channels + 1);
        sum[channels] += box->weight;
        for (int c = 0; c < channels; c++)
            sum[c] += box->weight * box->mean[c];
    }
    for (int ink = palette->pinned; ink < palette->count; ink++) {
        const float *sum = sums + (size_t)ink * (channels + 1);
        for (int c = 0; c < channels && sum[channels] > 0; c++)
            palette->colors[ink][c] = sum[c] / sum[channels];
    }
}

static void add_inks(MdlPalette *palette, const Summary *summary, MdlClustering clustering)
{
    int count = palette->pinned + summary->count;
    g_autofree Cluster *clusters = g_new0(Cluster, count);
    for (int i = 0; i < count; i++) {
        const Box *box = i < palette->pinned ? NULL : &summary->boxes[i - palette->pinned];
        memcpy(clusters[i].mean, box ? box->mean : palette->colors[i], sizeof clusters->mean);
        clusters[i].weight = box ? box->weight : 0;
        clusters[i].pinned = !box;
    }
    merge_clusters(palette->channels, clusters, count, clustering);
    palette->count = 0;
    for (int i = 0; i < count; i++)
        if (!clusters[i].gone)
            memcpy(palette->colors[palette->count++], clusters[i].mean, sizeof clusters->mean);
    for (int round = 0; round < LLOYD_ROUNDS; round++)
        center_inks(palette, summary);
}

/* The ink still in use whose loss adds the least misfit. `distances2` has a row per box. */
static int least_useful(const Summary *summary, const float *distances2, const int *in_use,
                        int count, float glaring)
{
    float losses[MDL_MAX_INKS] = {0};
    for (int box = 0; box < summary->count; box++, distances2 += MDL_MAX_INKS) {
        float first = INFINITY, second = INFINITY;
        int nearest = 0;
        for (int i = 0; i < count; i++) {
            float distance2 = distances2[in_use[i]];
            nearest = distance2 < first ? i : nearest;
            second = MIN(second, MAX(first, distance2));
            first = MIN(first, distance2);
        }
        losses[nearest] +=
            summary->boxes[box].weight * (misfit(second, glaring) - misfit(first, glaring));
    }
    int least = 0;
    for (int i = 1; i < count; i++)
        least = losses[i] <= losses[least] ? i : least;
    return least;
}

static void retire_inks(MdlPalette *palette, const Summary *summary, MdlClustering clustering)
{
    g_autofree float *distances2 = g_new(float, (size_t)summary->count *MDL_MAX_INKS);
    int in_use[MDL_MAX_INKS] = {0};
    for (int ink = 0; ink < palette->count; ink++) {
        in_use[ink] = ink;
        for (int box = 0; box < summary->count; box++)
            distances2[box * MDL_MAX_INKS + ink] =
                mdl_distance2(palette->channels, palette->colors[ink], summary->boxes[box].mean);
    }
    for (int count = palette->count; count > clustering.most; count--) {
        int least = least_useful(summary, distances2, in_use, count, clustering.glaring);
        mdl_palette_retire(palette, in_use[least]);
        memmove(in_use + least, in_use + least + 1, (count - 1 - least) * sizeof *in_use);
    }
}

gboolean mdl_palette_choose(MdlPalette *palette, const float *points, uint32_t count,
                            MdlClustering clustering, GError **error)
{
    if (clustering.most == palette->pinned)
        return TRUE;
    int most_boxes = LEAST_BOXES + BOXES_PER_INK * clustering.most;
    g_autofree Box *boxes = MDL_NEW(Box, most_boxes, error);
    g_autofree uint32_t *order = MDL_NEW(uint32_t, count, error);
    if (!order)
        return FALSE;
    Summary summary = {palette->channels, 0, boxes, points, order};
    summarize(&summary, count, most_boxes);
    if (clustering.most > palette->pinned)
        add_inks(palette, &summary, clustering);
    else
        retire_inks(palette, &summary, clustering);
    return TRUE;
}
