#pragma once

#include "base/solver.h"

/* Relaxes on `backend` and does the rest on the CPU. Both arguments must outlive the solver. */
MdlSolver *mdl_cpu_solver_new(MdlBackend *backend, const MdlField *field);
