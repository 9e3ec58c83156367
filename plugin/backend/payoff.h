/* Whether a GPU is worth using. Workloads are those of mdl_pipeline_workload, and a pace is the
 * seconds that a GPU needs for one unit of them. */
#pragma once

#include "base/backend.h"

/* Times a small job, transfers included, which also compiles the usual shaders. Returns INFINITY
 * if the job fails. */
double mdl_payoff_measure_pace(MdlBackend *gpu);

/* The seconds that an open GPU saves, if the CPU has the share `left` of the job still to do and
 * the GPU would start afresh. Zero or less means that the CPU wins. */
double mdl_payoff_saving(double workload, double left, int cores, double gpu_pace);

/* Whether to open a GPU for this much work. `known_pace` is from an earlier process, whose shaders
 * the driver will have kept, or INFINITY. */
gboolean mdl_payoff_repays_opening(double workload, int cores, double known_pace);

/* The seconds that a job may wait for a GPU before it starts on the CPU. */
double mdl_payoff_patience(double workload, int cores, double known_pace);
