/* A small copy of a job, whose result looks like the real one and comes at once. */
#pragma once

#include "bridge/snapshot.h"

/* How many times smaller the copy is along each side; 1 if the snapshot is small already. */
int mdl_reduced_factor(const MdlSnapshot *source);

MdlSnapshot *mdl_reduced_snapshot(const MdlSnapshot *source, GError **error);

/* Fast settings with all lengths and areas in the copy's pixels. */
MdlSettings mdl_reduced_settings(const MdlSnapshot *source, const MdlSettings *settings);
