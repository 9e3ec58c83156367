/* Puts a partition into the image. */
#pragma once

#include "bridge/snapshot.h"

#include <libgimp/gimp.h>

/* Adds the result above `drawable`, as one undo step, and returns it. */
GimpLayer *mdl_output_write(GimpDrawable *drawable, const MdlSnapshot *source,
                            const MdlPartition *partition, MdlProgress progress, GError **error);
