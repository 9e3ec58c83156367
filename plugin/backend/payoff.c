#include "backend/payoff.h"

#include "engine/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The figures are from docs/gpu.md, rounded so that doubt favours the CPU. */

/* What one core needs for a unit of workload, in the stages that a GPU takes over. */
#define SOLVER_CORE_SECONDS 180e-9
/* The CPU's speed grows with this power of its cores. */
#define CORE_SCALING 0.85
/* Loading the driver, making a context and timing the probe. */
#define OPEN_SECONDS 0.3
/* Compiling the shaders slows a job on the CPU for over a second. A GPU that is not yet known is
 * tried only if the fastest kind would save well more than that. */
#define FASTEST_PACE 7e-9
#define COMPILE_REPAID_SECONDS 2.2

#define TOLERATED_LOSS 0.05

enum { PROBE_SIDE = 1024, PROBE_PIXELS = PROBE_SIDE * PROBE_SIDE, PROBE_CHANNELS = 3 };
enum { SMALL_PROBE_SIDE = 128, PROBE_RUNS = 2 };
#define PROBE_LAMBDA 0.5f

/* Soft hills under grain, which give about as many regions and boundaries as a photo. */
static void fill_probe(MdlField *field)
{
    for (int c = 0; c < PROBE_CHANNELS; c++) {
        uint16_t *plane = field->samples + c * field->pixels;
        for (int i = 0; i < (int)field->pixels; i++) {
            int x = i % field->width, y = i / field->width;
            uint32_t hash = (uint32_t)(i + c) * 0x9e3779b1u;
            int hills = abs((x + c * y / 2) % 256 - 128) + abs((y + x / 4) % 256 - 128);
            plane[i] = (uint16_t)(hills * 200 + (hash * hash >> 19));
        }
    }
    memset(field->weight, 0xff, field->pixels);
    memset(field->toll, 0xff, field->pixels);
}

static double time_probe(MdlBackend *gpu, int side)
{
    g_autoptr(MdlField) field = mdl_field_new(side, side, PROBE_CHANNELS, NULL);
    if (!field)
        return INFINITY;
    fill_probe(field);
    gint64 least = G_MAXINT64;
    for (int run = 0; run < PROBE_RUNS; run++) {
        g_auto(MdlRegions) regions = {0};
        gint64 start = g_get_monotonic_time();
        if (!mdl_schedule_run(field, PROBE_LAMBDA, MDL_QUALITY_BALANCED, gpu, &regions,
                              (MdlProgress){0}, NULL))
            return INFINITY;
        gint64 elapsed = g_get_monotonic_time() - start;
        least = CLAMP(elapsed, 1, least);
    }
    return (double)least / G_USEC_PER_SEC;
}

double mdl_payoff_measure_pace(MdlBackend *gpu)
{
    /* A fast card spends up to half of the probe on delays that do not grow with the picture. */
    double fixed = time_probe(gpu, SMALL_PROBE_SIDE);
    double whole = isfinite(fixed) ? time_probe(gpu, PROBE_SIDE) : INFINITY;
    return fmax(whole - fixed, whole / 2) / PROBE_PIXELS;
}

static double cpu_seconds(double workload, int cores)
{
    return workload * SOLVER_CORE_SECONDS / pow(cores, CORE_SCALING);
}

double mdl_payoff_saving(double workload, double left, int cores, double gpu_pace)
{
    /* A GPU's fixed costs make a smaller job take about as long as the probe. */
    return cpu_seconds(workload * left, cores) - MAX(workload, PROBE_PIXELS) * gpu_pace;
}

static gboolean known_gpu_wins(double workload, int cores, double known_pace)
{
    return mdl_payoff_saving(workload, 1, cores, known_pace) > OPEN_SECONDS;
}

gboolean mdl_payoff_repays_opening(double workload, int cores, double known_pace)
{
    return known_gpu_wins(workload, cores, known_pace) ||
           mdl_payoff_saving(workload, 1, cores, FASTEST_PACE) > COMPILE_REPAID_SECONDS;
}

double mdl_payoff_patience(double workload, int cores, double known_pace)
{
    return known_gpu_wins(workload, cores, known_pace)
               ? 2 * OPEN_SECONDS
               : MIN(TOLERATED_LOSS * cpu_seconds(workload, cores), OPEN_SECONDS);
}
