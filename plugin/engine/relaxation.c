#include "engine/relaxation.h"

#include "base/memory.h"
#include "solver/graph.h"
#include "solver/regions.h"

#include <math.h>

/* Between two tests of convergence, each of which brings the values back from the device. */
enum { SWEEPS_PER_TEST = 48 };

/* A stage has converged when a sweep moves the values by under this share of s, root mean square.
 */
#define STANDSTILL 2e-4

typedef struct {
    const MdlField *field;
    MdlBackend *backend;
    float *values, *previous;
    gboolean started;
} State;

static void state_clear(State *state)
{
    g_free(state->values);
    g_free(state->previous);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(State, state_clear)

double mdl_relaxation_effort(const MdlParams *params)
{
    const double sweep_effort = 0.02, usual_sweeps = 300;
    return params->stages * MIN(params->sweeps, usual_sweeps) * sweep_effort;
}

/* Summed in a fixed number of parts, so that the thread count does not matter. */
static double mean_change2(const State *state)
{
    enum { PARTS = 64 };
    size_t length = state->field->pixels * state->field->channels;
    double sums[PARTS], total = 0;
#pragma omp parallel for
    for (size_t part = 0; part < PARTS; part++) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = length * part / PARTS; i < length * (part + 1) / PARTS; i++) {
            float change = state->values[i] - state->previous[i];
            sum += change * change;
        }
        sums[part] = sum;
    }
    for (int part = 0; part < PARTS; part++)
        total += sums[part];
    return total / (double)state->field->pixels;
}

static gboolean run_stage(State *state, float lambda, float scale2, int most_sweeps,
                          MdlProgress progress, GError **error)
{
    MdlSweep sweeps[SWEEPS_PER_TEST];
    for (int i = 0; i < SWEEPS_PER_TEST; i++)
        sweeps[i] = (MdlSweep){1 / scale2, lambda / scale2};
    for (int done = 0; done < most_sweeps; done += SWEEPS_PER_TEST) {
        int count = MIN(SWEEPS_PER_TEST, most_sweeps - done);
        gboolean resuming = state->started;
        MdlRelaxation job = {sweeps, count, resuming ? state->values : NULL, state->previous};
        *state = (State){state->field, state->backend, job.relaxed, state->values, TRUE};
        MdlProgress part = mdl_progress_part(progress, (double)done / most_sweeps,
                                             (double)(done + count) / most_sweeps);
        if (!state->backend->relax(state->backend, state->field, job, part, error))
            return FALSE;
        if (resuming && mean_change2(state) < pow(STANDSTILL * count, 2) * scale2)
            break;
    }
    return TRUE;
}

static gboolean alike(const State *state, size_t a, size_t b, float tolerance2)
{
    const MdlField *field = state->field;
    float distance2 = 0;
    for (size_t plane = 0; plane < field->channels * field->pixels; plane += field->pixels) {
        float difference = state->values[plane + a] - state->values[plane + b];
        distance2 += difference * difference;
    }
    return field->weight[a] && field->weight[b] && distance2 <= tolerance2;
}

/* Labels the areas that are joined by steps within the tolerance. */
static void label_flat_areas(const State *state, float tolerance2, uint32_t *labels)
{
    const MdlField *field = state->field;
    for (uint32_t pixel = 0; pixel < field->pixels; pixel++) {
        labels[pixel] = pixel;
        uint32_t earlier[] = {pixel % field->width ? pixel - 1 : pixel,
                              pixel >= (uint32_t)field->width ? pixel - field->width : pixel};
        for (int i = 0; i < 2; i++) {
            if (alike(state, pixel, earlier[i], tolerance2)) {
                uint32_t a = mdl_forest_root(labels, pixel),
                         b = mdl_forest_root(labels, earlier[i]);
                labels[MAX(a, b)] = MIN(a, b);
            }
        }
    }
    for (uint32_t pixel = 0; pixel < field->pixels; pixel++)
        labels[pixel] = labels[pixel] < pixel  ? labels[labels[pixel]]
                        : field->weight[pixel] ? pixel + 1
                                               : 0;
}

gboolean mdl_relaxation_run(const MdlField *field, float lambda, const MdlParams *params,
                            MdlBackend *backend, MdlRegions *regions, MdlProgress progress,
                            GError **error)
{
    g_auto(State) state = {.field = field, .backend = backend};
    regions->labels = MDL_NEW(uint32_t, field->pixels, error);
    state.values = MDL_NEW(float, field->pixels * field->channels, error);
    state.previous = MDL_NEW(float, field->pixels * field->channels, error);
    if (!state.previous)
        return FALSE;
    float scale2 = 0;
    for (int stage = 0; stage < params->stages; stage++) {
        double left = (params->stages - 1.0 - stage) / MAX(params->stages - 1, 1);
        double scale = params->last_scale * pow(params->first_scale / params->last_scale, left);
        scale2 = (float)(lambda * scale * scale);
        MdlProgress part = mdl_progress_part(progress, (double)stage / params->stages,
                                             (stage + 1.0) / params->stages);
        if (!run_stage(&state, lambda, scale2, params->sweeps, part, error))
            return FALSE;
    }
    /* Neighbours further apart than s have all but stopped pulling on each other. */
    label_flat_areas(&state, scale2, regions->labels);
    return mdl_regions_split(field, regions, error);
}
