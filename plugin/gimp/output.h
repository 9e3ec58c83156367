/* Makes every output that the settings ask for. */
#pragma once

#include "bridge/snapshot.h"
#include "gimp/outcome.h"

typedef struct {
    GimpImage *image;
    GimpDrawable **drawables;
    const MdlSnapshot *source;
    const MdlPartition *partition;
    const MdlParams *params;
} MdlResult;

/* Changes the image in one undo step. On failure the image, the palettes and old files are as
 * they were. */
gboolean mdl_output_write(const MdlResult *result, MdlProgress progress, MdlOutcome *outcome,
                          GError **error);
