/* The solver whose every step runs in compute shaders. */
#pragma once

#include "backend/gl/workspace.h"
#include "base/solver.h"

/* Borrows the buffers in `idle`, which starts zeroed, and returns them when it is freed. */
MdlSolver *mdl_card_solver_new(MdlGpu *gpu, MdlWorkspace *idle, const MdlField *field,
                               GError **error);
