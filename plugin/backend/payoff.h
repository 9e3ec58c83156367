/* Whether a GPU is worth using. Workloads are those of mdl_pipeline_workload. */
#pragma once

#include "base/backend.h"

/* What loading a driver, making a context and compiling shaders take; see docs/performance.md. */
#define MDL_GPU_OPEN_SECONDS 0.6

/* Times a small job, transfers included, and returns the seconds per unit of workload. This also
 * compiles the usual shaders. Returns INFINITY if the job fails. */
double mdl_payoff_measure_pace(MdlBackend *gpu);

/* The seconds that an open GPU of this pace saves. Zero or less means that the CPU wins. */
double mdl_payoff_saving(double workload, int cores, double gpu_pace);

/* The seconds that a job may wait for a GPU that could still turn out to be useless. */
double mdl_payoff_patience(double workload, int cores);
