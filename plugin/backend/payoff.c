#include "backend/payoff.h"

#include <math.h>
#include <string.h>

/* Seconds of one core per unit of workload, for the stages that a GPU takes over and for the whole
 * job. Both are from docs/performance.md, rounded down so that doubt favours the CPU. */
#define OFFLOADED_CORE_SECONDS 30e-9
#define JOB_CORE_SECONDS 150e-9

#define TOLERATED_LOSS 0.05

enum { PROBE_SIDE = 512, PROBE_PIXELS = PROBE_SIDE * PROBE_SIDE, PROBE_CHANNELS = 3 };
enum { PROBE_SWEEPS = 6, PROBE_RUNS = 3 };

double mdl_payoff_measure_pace(MdlBackend *gpu)
{
    g_autoptr(MdlField) field = mdl_field_new(PROBE_SIDE, PROBE_SIDE, PROBE_CHANNELS, NULL);
    g_autofree float *relaxed = g_try_new(float, (size_t)PROBE_PIXELS *PROBE_CHANNELS);
    if (!field || !relaxed)
        return INFINITY;
    memset(field->samples, 0x80, field->pixels * PROBE_CHANNELS * sizeof *field->samples);
    memset(field->weight, 0xff, field->pixels);
    memset(field->toll, 0xff, field->pixels);
    MdlSweep sweeps[PROBE_SWEEPS];
    for (int i = 0; i < PROBE_SWEEPS; i++)
        sweeps[i] = (MdlSweep){.sharpness = 1, .stiffness = 1};

    gint64 least = G_MAXINT64;
    for (int run = 0; run < PROBE_RUNS; run++) {
        gint64 start = g_get_monotonic_time();
        if (!gpu->relax(gpu, field, sweeps, PROBE_SWEEPS, relaxed, (MdlProgress){0}, NULL))
            return INFINITY;
        gint64 elapsed = g_get_monotonic_time() - start;
        least = MIN(least, elapsed);
    }
    return (double)least / G_USEC_PER_SEC / PROBE_PIXELS;
}

double mdl_payoff_saving(double workload, int cores, double gpu_pace)
{
    /* A GPU's fixed costs may make a smaller job take as long as the probe did. */
    return workload * OFFLOADED_CORE_SECONDS / cores - MAX(workload, PROBE_PIXELS) * gpu_pace;
}

double mdl_payoff_patience(double workload, int cores)
{
    return MIN(mdl_payoff_saving(workload, cores, 0),
               TOLERATED_LOSS * workload * JOB_CORE_SECONDS / cores);
}
