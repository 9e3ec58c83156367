/* The order in which a solver's steps run. */
#pragma once

#include "base/solver.h"

/* The back end's own solver, or the CPU's. */
MdlSolver *mdl_solver_new(MdlBackend *backend, const MdlField *field, GError **error);

/* Minimises the field's energy on `backend`. `lambda` is in the field's own units. */
gboolean mdl_schedule_run(const MdlField *field, float lambda, MdlQuality quality,
                          MdlBackend *backend, MdlRegions *regions, MdlProgress progress,
                          GError **error);

/* The time that `quality` takes, where balanced takes 1. */
double mdl_schedule_effort(MdlQuality quality);
