/* Moves boundaries on the card, as MdlSolver's `nudge` and `cut` do. */
#pragma once

#include "backend/gl/workspace.h"
#include "base/solver.h"

gboolean mdl_card_nudge(MdlWorkspace *work, MdlMove move, GError **error);
gboolean mdl_card_cut(MdlWorkspace *work, MdlMove move, GError **error);
