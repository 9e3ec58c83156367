#pragma once

#include "base/partition.h"
#include "base/progress.h"

#include <libgimp/gimp.h>

/* A grey image of its own, whose stored integers are the labels: 16 bits, or 32 for more than
 * 65,535 regions. In `source` they would be at the mercy of its precision, mode and profile. */
GimpImage *mdl_label_map_new(GimpImage *source, const MdlPartition *partition, MdlProgress progress,
                             GError **error);
