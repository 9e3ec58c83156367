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
/* Compiling the shaders takes a core from the job for a while, which must be a small part of it. */
#define COMPILE_REPAID_CORE_SECONDS 4.0

#define TOLERATED_LOSS 0.05

enum { PROBE_SIDE = 1024, PROBE_PIXELS = PROBE_SIDE * PROBE_SIDE, PROBE_CHANNELS = 3 };
enum { PROBE_RUNS = 3 };
#define PROBE_LAMBDA 0.1f

/* Soft hills under grain, which give about as many seeds and regions as a photo. */
static void fill_probe(MdlField *field)
{
    for (int c = 0; c < PROBE_CHANNELS; c++) {
        uint16_t *plane = field->samples + c * field->pixels;
        for (int i = 0; i < PROBE_PIXELS; i++) {
            int x = i % PROBE_SIDE, y = i / PROBE_SIDE;
            uint32_t hash = (uint32_t)(i + c) * 0x9e3779b1u;
            int hills = abs((x + c * y / 2) % 256 - 128) + abs((y + x / 4) % 256 - 128);
            plane[i] = (uint16_t)(hills * 200 + (hash * hash >> 19));
        }
    }
    memset(field->weight, 0xff, field->pixels);
    memset(field->toll, 0xff, field->pixels);
}

static double time_probe(MdlBackend *gpu, const MdlField *field)
{
    g_auto(MdlRegions) regions = {0};
    gint64 start = g_get_monotonic_time();
    if (!mdl_schedule_run(field, PROBE_LAMBDA, MDL_QUALITY_BALANCED, gpu, &regions,
                          (MdlProgress){0}, NULL))
        return INFINITY;
    gint64 elapsed = g_get_monotonic_time() - start;
    return (double)MAX(elapsed, 1) / G_USEC_PER_SEC;
}

double mdl_payoff_measure_pace(MdlBackend *gpu)
{
    g_autoptr(MdlField) field = mdl_field_new(PROBE_SIDE, PROBE_SIDE, PROBE_CHANNELS, NULL);
    if (!field)
        return INFINITY;
    fill_probe(field);
    double least = time_probe(gpu, field);
    for (int run = 1; run < PROBE_RUNS && isfinite(least); run++)
        least = fmin(least, time_probe(gpu, field));
    return least / PROBE_PIXELS;
}

static double cpu_seconds(double workload, int cores)
{
    return workload * SOLVER_CORE_SECONDS / pow(cores, CORE_SCALING);
}

double mdl_payoff_saving(double workload, double left, int cores, double gpu_pace)
{
    /* A GPU's fixed costs may make a smaller job take as long as the probe did. */
    return cpu_seconds(workload * left, cores) - MAX(workload, PROBE_PIXELS) * gpu_pace;
}

static gboolean known_gpu_wins(double workload, int cores, double known_pace)
{
    return mdl_payoff_saving(workload, 1, cores, known_pace) > OPEN_SECONDS;
}

gboolean mdl_payoff_repays_opening(double workload, int cores, double known_pace)
{
    return known_gpu_wins(workload, cores, known_pace) ||
           cpu_seconds(workload, cores) > OPEN_SECONDS + COMPILE_REPAID_CORE_SECONDS / cores;
}

double mdl_payoff_patience(double workload, int cores, double known_pace)
{
    return known_gpu_wins(workload, cores, known_pace)
               ? 2 * OPEN_SECONDS
               : MIN(TOLERATED_LOSS * cpu_seconds(workload, cores), OPEN_SECONDS);
}
