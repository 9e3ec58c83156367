#pragma once

#include "base/document.h"
#include "base/partition.h"
#include "outline/outlines.h"

/* Fails as mdl_files_write would for a path that cannot be written, but creates nothing. */
gboolean mdl_files_check(const MdlParams *params, GError **error);

/* Writes the files that the settings name. All are first written beside their places, so an
 * error leaves every old file as it was. `outlines` are the partition's, or NULL to trace them. */
gboolean mdl_files_write(const MdlPicture *picture, const MdlPartition *partition,
                         const MdlOutlines *outlines, const MdlParams *params,
                         const MdlDocument *document, GError **error);
