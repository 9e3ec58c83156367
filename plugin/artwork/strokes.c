#include "artwork/strokes.h"

#include "base/memory.h"
#include "inks/palette.h"

#include <math.h>
#include <string.h>

enum { MOST_CASES = 512, PROPOSALS = 32, MOST_NEW_INKS = 12, REFINEMENTS = 3 };
enum { SMALL_AREA = 256, LEAST_INSIDE = 25 };

/* In ink costs: what a window must leave unexplained to count, and what a new ink must save in
 * all. */
#define DOUBT 4.0f
#define PROOF 20.0f

typedef struct {
    MdlWindow window;
    MdlFit fit;
    size_t block;
} Case;

typedef struct {
    MdlArt *art;
    const MdlField *field;
    Case *cases;
    int count;
} Job;

static gboolean load_case(void *data, size_t index, G_GNUC_UNUSED MdlRect unit, void *scratch)
{
    const Job *job = data;
    Case *self = &job->cases[index];
    mdl_relief_load(scratch, job->art, job->field,
                    mdl_tiling_tile(mdl_block_tiling(job->art, job->field), self->block));
    mdl_window_load(&self->window, job->art, scratch, mdl_swatch_cell(0, 0));
    return TRUE;
}

/* What `color` saves in one case beyond doubt, in ink costs. It must explain most of the misfit:
 * a colour that only happens to lie the way that the damage does leaves much of it. */
static float saving(const Job *job, const Case *self, const float *color, float *misfits)
{
    const MdlFit *fit = &self->fit;
    if (fit->misfit < DOUBT * self->window.ink_cost)
        return 0;
    float left = mdl_window_try(&self->window, job->art, fit, color, misfits);
    return MAX((fit->misfit - 2 * left) / self->window.ink_cost - DOUBT, 0);
}

/* Sharpened chroma overshoots beside a strong edge, so a little of it proves no new ink. */
static gboolean is_known(const MdlArt *art, const float *color)
{
    float share = art->damage.chroma_blur ? 0.12f : 0;
    for (int ink = 0; ink < art->count; ink++) {
        const float *known = art->colors[ink];
        float contrast2 = 0;
        for (int other = 0; other < art->count; other++)
            contrast2 = MAX(contrast2, mdl_distance2(2, known + 1, art->colors[other] + 1));
        float overshoot = share * sqrtf(contrast2);
        float chroma = MAX(sqrtf(mdl_distance2(2, color + 1, known + 1)) - overshoot, 0);
        if (hypotf(color[0] - known[0], chroma) < art->spreads[ink] + 2 * MAX(art->damage.noise, 1))
            return TRUE;
    }
    return FALSE;
}

static float total_saving(const Job *job, const float *color)
{
    float sum = 0, misfits[MDL_WINDOW_AREA];
    if (is_known(job->art, color))
        return 0;
    for (int i = 0; i < job->count; i++)
        sum += saving(job, &job->cases[i], color, misfits);
    return sum;
}

static void worst_color(const Case *self, float *color)
{
    int worst = 0;
    for (int i = 1; i < MDL_WINDOW_AREA; i++)
        if (self->fit.misfits[i] * self->window.weight[i] >
            self->fit.misfits[worst] * self->window.weight[worst])
            worst = i;
    for (int c = 0; c < 3; c++)
        color[c] = self->window.color[c][worst];
}

/* Moves `color` to the mean of the pixels that it helps and that are nearly pure. */
static void refine(const Job *job, float *color)
{
    float sums[3] = {0}, total = 0, misfits[MDL_WINDOW_AREA];
    for (const Case *self = job->cases; self < job->cases + job->count; self++) {
        if (saving(job, self, color, misfits) <= 0)
            continue;
        const MdlWindow *window = &self->window;
        float span2 = INFINITY;
        for (int k = 0; k < self->fit.count; k++)
            span2 = MIN(span2, mdl_distance2(3, color, job->art->colors[self->fit.inks[k]]));
        for (int i = 0; i < MDL_WINDOW_AREA; i++) {
            const float own[] = {window->color[0][i], window->color[1][i], window->color[2][i]};
            float nearness = 1 - mdl_distance2(3, own, color) / (0.06f * span2 + 1);
            float weight = nearness > 0 ? window->weight[i] / (1 + window->slack[i] / 8) : 0;
            total += weight;
            for (int c = 0; c < 3; c++)
                sums[c] += weight * own[c];
        }
    }
    for (int c = 0; c < 3 && total > 0; c++)
        color[c] = sums[c] / total;
}

/* The cases in doubt take turns to propose their worst pixel. */
static gboolean add_best_proposal(const Job *job)
{
    MdlArt *art = job->art;
    int doubtful[MOST_CASES], count = 0;
#pragma omp parallel for
    for (int i = 0; i < job->count; i++)
        mdl_window_fit(&job->cases[i].window, art, &job->cases[i].fit);
    for (int i = 0; i < job->count; i++)
        if (job->cases[i].fit.misfit >= DOUBT * job->cases[i].window.ink_cost)
            doubtful[count++] = i;
    int proposals = MIN(count, PROPOSALS), best = 0;
    float colors[PROPOSALS][3], savings[PROPOSALS] = {0};
#pragma omp parallel for
    for (int i = 0; i < proposals; i++) {
        worst_color(&job->cases[doubtful[i * count / proposals]], colors[i]);
        savings[i] = total_saving(job, colors[i]);
    }
    for (int i = 1; i < proposals; i++)
        best = savings[i] > savings[best] ? i : best;
    if (savings[best] < PROOF)
        return FALSE;
    /* The best proposal is an extreme, noise included. */
    for (int i = 0; i <= REFINEMENTS && total_saving(job, colors[best]) > 0.6f * savings[best];
         i++) {
        memcpy(art->colors[art->count], colors[best], sizeof *colors);
        refine(job, colors[best]);
    }
    art->count++;
    return TRUE;
}

gboolean mdl_artwork_find_strokes(MdlArt *art, const MdlField *field, const float *unexplained,
                                  GError **error)
{
    size_t blocks = mdl_tiling_count(mdl_block_tiling(art, field)), doubtful = 0;
    for (size_t block = 0; block < blocks; block++)
        doubtful += unexplained[block] >= DOUBT;
    g_autofree Case *cases = MDL_NEW(Case, MIN(doubtful, MOST_CASES), error);
    if (!cases)
        return FALSE;
    Job job = {art, field, cases, 0};
    for (size_t block = 0, seen = 0; block < blocks; block++)
        if (unexplained[block] >= DOUBT && seen++ * MOST_CASES >= job.count * doubtful)
            cases[job.count++].block = block;
    if (!mdl_tiles_run((MdlTiling){job.count, 1, 1, 1, 0, 0}, load_case, &job, sizeof(MdlRelief),
                       error))
        return FALSE;
    int most = MIN(art->count + MOST_NEW_INKS, MDL_MAX_INKS);
    while (art->count < most && add_best_proposal(&job))
        continue;
    return TRUE;
}

void mdl_artwork_average_small_inks(MdlArt *art, const MdlField *field, const uint32_t *labels)
{
    if (field->channels == 1)
        return;
    uint64_t sums[MDL_MAX_INKS][3] = {{0}}; /* the weight, then chroma */
    ptrdiff_t across = art->damage.edge_radius, down = across * field->width;
#pragma omp parallel for reduction(+ : sums)
    for (ptrdiff_t y = across; y < field->height - across; y++) {
        for (ptrdiff_t i = y * field->width + across; i < (y + 1) * field->width - across; i++) {
            uint32_t label = labels[i];
            if (!label || art->areas[label - 1] >= SMALL_AREA || labels[i - across] != label ||
                labels[i + across] != label || labels[i - down] != label ||
                labels[i + down] != label)
                continue;
            sums[label - 1][0] += field->weight[i];
            for (int c = 1; c < 3; c++)
                sums[label - 1][c] +=
                    (uint64_t)field->weight[i] * field->samples[c * field->pixels + i];
        }
    }
    for (int ink = 0; ink < art->count; ink++)
        for (int c = 1;
             c < 3 && art->areas[ink] > 0 && sums[ink][0] >= UINT64_C(255) * LEAST_INSIDE; c++)
            art->colors[ink][c] = (float)sums[ink][c] / (float)sums[ink][0] * (MDL_LEVELS / 65535);
}
