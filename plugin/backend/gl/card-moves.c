#include "backend/gl/card-moves.h"

#include <math.h>

enum { PATCH_PITCH = PATCH_SIDE + 1 };

/* Patches are a quarter of the CPU's. To do at least as well on every picture, a cut covers it with
 * several grids and reaches further; see docs/gpu.md. */
enum { GRIDS_PER_PASS = 3, MAX_EXTRA_REACH = 4 };

/* The steps of a cut cannot be known beforehand, so a call has a budget of them. It starts at what
 * the slowest cards do in a tenth of a second, and follows the time that calls take. */
enum { LEAST_STEPS = 1 << 17, MAX_DOUBLINGS = 7, CALL_MICROSECONDS = 100000 };

extern const char mdl_shader_nudge_comp[], mdl_shader_cut_comp[];
static const MdlGlShaders nudge_shader = {"nudge", .compute = mdl_shader_nudge_comp};
static const MdlGlShaders cut_shader = {"cut", .compute = mdl_shader_cut_comp};

static gboolean use_shader(MdlWorkspace *work, const MdlGlShaders *shaders, MdlMove move,
                           GError **error)
{
    if (!mdl_workspace_use(work, shaders, error))
        return FALSE;
    glUniform1f(UNIFORM_LAMBDA, MAX(move.lambda, 1e-30f));
    return TRUE;
}

/* Steps of irrational size keep each grid's rims away from those of recent grids. */
static int grid_shift(int grid, double step)
{
    return (int)(fmod(grid * step, 1) * PATCH_PITCH);
}

static gboolean run_on_patches(MdlWorkspace *work, int grid, int samples_per_pixel, GError **error)
{
    const MdlCardField *card = &work->card;
    int shift_x = grid_shift(grid, 0.618034), shift_y = grid_shift(grid, 0.414214);
    glUniform2i(UNIFORM_SHIFT, shift_x, shift_y);
    return mdl_gl_dispatch(work->gpu,
                           mdl_gl_groups(card->width + shift_x, PATCH_PITCH) *
                               mdl_gl_groups(card->height + shift_y, PATCH_PITCH),
                           (size_t)PATCH_SIDE * PATCH_SIDE * samples_per_pixel, error);
}

static void adapt_budget(MdlGpu *gpu, uint32_t steps, gint64 microseconds)
{
    if (steps < LEAST_STEPS)
        return;
    double affordable = (double)steps * CALL_MICROSECONDS / (double)MAX(microseconds, 1);
    gpu->cut_doublings = CLAMP(ilogb(affordable / LEAST_STEPS), 0, MAX_DOUBLINGS);
}

static gboolean cut_grid(MdlWorkspace *work, MdlMove move, int grid, GError **error)
{
    if (!use_shader(work, &cut_shader, move, error))
        return FALSE;
    glUniform1i(UNIFORM_REACH, MIN(move.reach, PATCH_PITCH));
    /* The order alternates, so that no label always has the last word. */
    glUniform1i(UNIFORM_DESCENDING, grid % 2);
    int call = 0;
    do {
        gint64 start = g_get_monotonic_time();
        mdl_gl_storage_zero(&work->ledger, COUNTER_PENDING * sizeof(uint32_t),
                            (COUNTERS - COUNTER_PENDING) * sizeof(uint32_t));
        glUniform1i(UNIFORM_ROUND, call++);
        glUniform1i(UNIFORM_BUDGET, LEAST_STEPS << work->gpu->cut_doublings);
        if (!run_on_patches(work, grid, 1, error) || !mdl_workspace_read_counters(work, error))
            return FALSE;
        adapt_budget(work->gpu, work->counters[COUNTER_STEPS], g_get_monotonic_time() - start);
    } while (work->counters[COUNTER_PENDING]);
    return TRUE;
}

gboolean mdl_card_nudge(MdlWorkspace *work, MdlMove move, GError **error)
{
    int grid = move.pass * GRIDS_PER_PASS;
    /* The second grid frees the first one's rims. On a card it may as well be a thin cut. */
    move.reach = 2;
    return use_shader(work, &nudge_shader, move, error) &&
           run_on_patches(work, grid, 4 * (work->card.channels + 1), error) &&
           cut_grid(work, move, grid + 1, error);
}

gboolean mdl_card_cut(MdlWorkspace *work, MdlMove move, GError **error)
{
    move.reach += MIN(move.reach, MAX_EXTRA_REACH);
    for (int i = 0; i < GRIDS_PER_PASS; i++)
        if (!cut_grid(work, move, move.pass * GRIDS_PER_PASS + i, error))
            return FALSE;
    return TRUE;
}
