#pragma once

#include "base/solver.h"

/* Relaxes on `backend` and does the rest on the CPU. Both arguments must outlive the solver. */
MdlSolver *mdl_cpu_solver_new(MdlBackend *backend, const MdlField *field);

/* MdlSolver.merge, for regions that are already in host memory. It needs no colours. */
gboolean mdl_regions_merge(const MdlField *field, MdlRegions *regions, MdlMerging merging,
                           GError **error);
