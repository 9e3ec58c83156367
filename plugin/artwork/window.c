#include "artwork/window.h"

#include "inks/palette.h"

#include <math.h>
#include <string.h>

enum { AREA = MDL_WINDOW_AREA, SIDE = MDL_WINDOW_SIDE };

/* A stroke thinner than a pixel never shows its ink pure. Of two inks that could have drawn it the
 * nearer wins, but its pallor is no reason for a further ink. */
#define STROKE_FLATNESS 0.03f
/* Damage grows with contrast, so this share of a window's own variance is part of an ink's cost. */
#define CONTRAST_SHARE 0.014f

MdlSegment mdl_segment(const float *from, const float *to)
{
    MdlSegment segment = {.length = sqrtf(mdl_distance2(3, from, to))};
    float scale = 1 / MAX(segment.length, 1e-6f);
    for (int c = 0; c < 3; c++) {
        segment.from[c] = from[c];
        segment.along[c] = (to[c] - from[c]) * scale;
    }
    return segment;
}

/* Raises `slack` to the squared distance from the nearer of two opposite neighbours that a pixel
 * lies between, and `flatness` to that from any neighbour. */
MDL_INLINE void probe_line(MdlRelief *relief, int step, int beyond)
{
    const MdlSwatch *swatch = &relief->swatch;
    MDL_FOR_CELLS (cell, swatch, beyond) {
        float a = mdl_swatch_distance2(swatch->color, cell, cell - step);
        float b = mdl_swatch_distance2(swatch->color, cell, cell + step);
        float across = mdl_swatch_distance2(swatch->color, cell - step, cell + step);
        float ramp = across > a + b ? MIN(a, b) : 0, range = MAX(a, b);
        relief->slack[cell] = MAX(relief->slack[cell], ramp);
        relief->flatness[cell] = MAX(relief->flatness[cell], range);
    }
}

MDL_VECTORIZED
void mdl_relief_load(MdlRelief *relief, const MdlArt *art, const MdlField *field, MdlRect rect)
{
    int side = mdl_block_side(art), radius = art->damage.edge_radius;
    rect.width = (rect.width + side - 1) / side * side;
    rect.height = (rect.height + side - 1) / side * side;
    mdl_swatch_load(&relief->swatch, field, rect);
    MDL_FOR_CELLS (cell, &relief->swatch, side / 2)
        relief->slack[cell] = relief->flatness[cell] = 0;
    for (int line = 0; line < 4; line++) {
        probe_line(relief, mdl_swatch_lines[line], side / 2);
        if (radius > 1)
            probe_line(relief, mdl_swatch_lines[line] * radius, side / 2);
    }
    float knee = 6 + 2 * art->damage.noise;
    MDL_FOR_CELLS (cell, &relief->swatch, side / 2) {
        relief->slack[cell] = 1.3f * sqrtf(relief->slack[cell]);
        relief->flatness[cell] =
            MAX(knee * knee / (knee * knee + relief->flatness[cell]), STROKE_FLATNESS);
    }
}

MDL_INLINE void gather(const float *plane, int stride, float *restrict values)
{
    for (ptrdiff_t y = 0; y < SIDE; y++)
        for (ptrdiff_t x = 0; x < SIDE; x++)
            values[y * SIDE + x] = plane[(y * MDL_SWATCH_PITCH + x) * stride];
}

MDL_INLINE void gather_window(int stride, MdlWindow *window, const MdlRelief *relief, int cell)
{
    int first = cell - 2 * stride * (MDL_SWATCH_PITCH + 1);
    for (int c = 0; c < 3; c++)
        gather(relief->swatch.color[c] + first, stride, window->color[c]);
    gather(relief->swatch.weight + first, stride, window->weight);
    gather(relief->slack + first, stride, window->slack);
    gather(relief->flatness + first, stride, window->flatness);
}

MDL_VECTORIZED
void mdl_window_load(MdlWindow *window, const MdlArt *art, const MdlRelief *relief, int cell)
{
    if (mdl_block_side(art) == 4)
        gather_window(1, window, relief, cell);
    else
        gather_window(2, window, relief, cell);
    float weight = 1e-6f, y = 0, u = 0, v = 0, squares = 0;
#pragma omp simd reduction(+ : weight, y, u, v, squares)
    for (int i = 0; i < AREA; i++) {
        float w = window->weight[i], dy = window->color[0][i] - relief->swatch.color[0][cell];
        float du = window->color[1][i] - relief->swatch.color[1][cell];
        float dv = window->color[2][i] - relief->swatch.color[2][cell];
        weight += w, y += w * dy, u += w * du, v += w * dv;
        squares += w * (dy * dy + du * du + dv * dv);
    }
    float contrast = MAX(squares - (y * y + u * u + v * v) / weight, 0);
    float noise = art->damage.noise + 2;
    window->ink_cost = art->strength * (10 * noise * noise * weight / AREA + 1e-3f) +
                       sqrtf(art->strength) * CONTRAST_SHARE * contrast;
}

MDL_INLINE float try_color(const MdlWindow *window, const MdlArt *art, const MdlFit *fit,
                           const float *color, float *restrict misfits)
{
    memcpy(misfits, fit->misfits, sizeof fit->misfits);
    for (int k = 0; k < MAX(fit->count, 1); k++) {
        MdlSegment segment = mdl_segment(color, fit->count ? art->colors[fit->inks[k]] : color);
        for (int i = 0; i < AREA; i++) {
            float misfit =
                mdl_segment_misfit(&segment, window->color[0][i], window->color[1][i],
                                   window->color[2][i], window->slack[i], window->flatness[i]);
            misfits[i] = MIN(misfits[i], misfit);
        }
    }
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < AREA; i++)
        sum += window->weight[i] * misfits[i];
    return sum;
}

MDL_VECTORIZED
float mdl_window_try(const MdlWindow *window, const MdlArt *art, const MdlFit *fit,
                     const float *color, float *misfits)
{
    return try_color(window, art, fit, color, misfits);
}

MDL_INLINE void clear_fit(MdlFit *fit)
{
    fit->count = 0;
    for (int i = 0; i < AREA; i++)
        fit->misfits[i] = G_MAXFLOAT;
}

static void add_ink(const MdlWindow *window, const MdlArt *art, MdlFit *fit, int ink)
{
    float misfits[AREA];
    fit->misfit = mdl_window_try(window, art, fit, art->colors[ink], misfits);
    fit->inks[fit->count++] = ink;
    memcpy(fit->misfits, misfits, sizeof misfits);
}

/* Adds the ink that saves the most, if any is worth its cost. */
static gboolean add_best_ink(const MdlWindow *window, const MdlArt *art, MdlFit *fit)
{
    float least = fit->misfit - window->ink_cost, misfits[AREA];
    int best = -1;
    for (int ink = 0; ink < art->count && least > 0; ink++) {
        float misfit = mdl_window_try(window, art, fit, art->colors[ink], misfits);
        best = misfit < least ? ink : best;
        least = MIN(least, misfit);
    }
    if (best >= 0)
        add_ink(window, art, fit, best);
    return best >= 0;
}

/* Drops the oldest ink, and takes the best one in its place if one is needed. */
static void review_first_ink(const MdlWindow *window, const MdlArt *art, MdlFit *fit)
{
    int count = fit->count;
    clear_fit(fit);
    for (int k = 1; k < count; k++)
        add_ink(window, art, fit, fit->inks[k]);
    add_best_ink(window, art, fit);
}

/* The ink nearest to the mean, or with `plateau` to the colour of the flattest pixel. */
MDL_INLINE int first_ink(const MdlWindow *window, const MdlArt *art, gboolean plateau)
{
    float color[3], weight = 1e-9f, y = 0, u = 0, v = 0, least = INFINITY;
    int flattest = 0, nearest = 0;
    for (int i = 1; plateau && i < AREA; i++)
        if (window->weight[i] * window->flatness[i] >
            window->weight[flattest] * window->flatness[flattest])
            flattest = i;
#pragma omp simd reduction(+ : weight, y, u, v)
    for (int i = 0; i < AREA; i++) {
        float w = window->weight[i];
        weight += w, y += w * window->color[0][i];
        u += w * window->color[1][i], v += w * window->color[2][i];
    }
    color[0] = y / weight, color[1] = u / weight, color[2] = v / weight;
    for (int c = 0; c < 3 && plateau; c++)
        color[c] = window->color[c][flattest];
    for (int ink = 0; ink < art->count; ink++) {
        float distance2 = mdl_distance2(3, color, art->colors[ink]);
        nearest = distance2 < least ? ink : nearest;
        least = MIN(least, distance2);
    }
    return nearest;
}

MDL_VECTORIZED
void mdl_window_fit(const MdlWindow *window, const MdlArt *art, MdlFit *fit)
{
    clear_fit(fit);
    add_ink(window, art, fit, first_ink(window, art, FALSE));
    if (fit->misfit <= window->ink_cost)
        return;
    MdlFit single = *fit;
    clear_fit(fit);
    add_ink(window, art, fit, first_ink(window, art, TRUE));
    while (fit->count < MDL_WINDOW_INKS && add_best_ink(window, art, fit))
        continue;
    for (int left = fit->count; left > 0 && fit->count > 1; left--)
        review_first_ink(window, art, fit);
    if (single.misfit <= fit->misfit + (float)(fit->count - 1) * window->ink_cost)
        *fit = single;
}
