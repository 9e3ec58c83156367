/* A partition under construction, on whichever processor holds it. Each step lowers the energy
 * in field.h; the engine decides their order. */
#pragma once

#include "base/backend.h"

/* Seeds never cross this grid; without it they would leak along gradients. */
#define MDL_SEED_TILE 8

typedef struct {
    const MdlSweep *sweeps;
    int sweep_count;
    float tolerance; /* neighbours whose relaxed values lie closer than this share a seed */
    float lambda;    /* the seeds are then merged at this boundary cost */
} MdlSeeding;

typedef struct {
    float lambda;
    float region_cost; /* charged once per region */
} MdlMerging;

/* A reach that offers every label to every pixel. For few labels, such as inks. */
#define MDL_REACH_ALL 0

typedef struct {
    float lambda;
    int reach; /* how far a region may grow, in pixels along either axis */
    int pass;  /* varies the tile grid and breaks ties; count it up */
} MdlMove;

/* A label per pixel, 0 where the field has no weight, and a colour per label. */
typedef struct {
    uint32_t *labels;
    uint32_t count; /* the highest label */
    float *colors;  /* channels + 1 floats per label: the colour in field units, then the weight */
    float *ramps;   /* NULL, or how the colours vary (see ramp.h); only CPU cuts heed them */
} MdlRegions;

struct MdlSolver {
    /* Relaxes by GNC, joins like neighbours into seeds, and merges those. */
    gboolean (*seed)(MdlSolver *solver, const MdlSeeding *seeding, MdlProgress progress,
                     GError **error);

    /* Starts from `regions` instead, and empties them. */
    gboolean (*load)(MdlSolver *solver, MdlRegions *regions, GError **error);

    /* Splits regions into connected pieces, gives each its mean, and merges cheapest first. */
    gboolean (*merge)(MdlSolver *solver, MdlMerging merging, GError **error);

    /* With the colours fixed, these move boundaries: pixel by pixel, and by letting each region
     * in turn expand by a minimum cut (Boykov, Veksler and Zabih 2001). */
    gboolean (*nudge)(MdlSolver *solver, MdlMove move, GError **error);
    gboolean (*cut)(MdlSolver *solver, MdlMove move, GError **error);

    /* Hands over the regions. Straight after a merge they are connected, and numbered in raster
     * order of first pixel. */
    gboolean (*take)(MdlSolver *solver, MdlRegions *regions, GError **error);

    void (*free)(MdlSolver *solver);

    /* About the length of boundary per pixel after the last merge, which is what a cut's time goes
     * by. A solver that leaves it 0 is never asked for extra cuts. */
    float boundary_density;
};

static inline void mdl_solver_free(MdlSolver *solver)
{
    solver->free(solver);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSolver, mdl_solver_free)

static inline void mdl_regions_clear(MdlRegions *regions)
{
    g_clear_pointer(&regions->labels, g_free);
    g_clear_pointer(&regions->colors, g_free);
    g_clear_pointer(&regions->ramps, g_free);
    regions->count = 0;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlRegions, mdl_regions_clear)
