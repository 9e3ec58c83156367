#pragma once

#include "base/partition.h"

/* Fills the partition's blends from its smoothed outlines. */
gboolean mdl_antialias(const MdlPicture *picture, const MdlParams *params, MdlPartition *partition,
                       GError **error);
