/* The published scheme by itself: graduated non-convexity, each stage run until it stands still. */
#pragma once

#include "base/solver.h"

/* The regions are the connected areas that the last stage leaves flat, with their means. */
gboolean mdl_relaxation_run(const MdlField *field, float lambda, const MdlParams *params,
                            MdlBackend *backend, MdlRegions *regions, MdlProgress progress,
                            GError **error);

/* As mdl_schedule_effort. */
double mdl_relaxation_effort(const MdlParams *params);
