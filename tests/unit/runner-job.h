/* One seeded job for the runner's tests: a square picture of `side` pixels, in Potts mode. */
#pragma once

#include "backend/runner.h"

MdlPartition *run_job(MdlRunner *runner, MdlBackendKind asked, int side, MdlProgress progress,
                      GError **error);

/* The job must succeed on the back end that was asked for. */
double job_energy(MdlRunner *runner, MdlBackendKind asked, int side);

/* Work credited to the CPU must also equal what the CPU makes when asked directly. */
void assert_job_runs_on(MdlRunner *runner, MdlBackendKind asked, int side, MdlBackendKind expected);

/* Leaves the process one core, and announces a job for which `auto` wants a GPU. */
MdlRunner *new_runner_expecting_huge_job(void);
