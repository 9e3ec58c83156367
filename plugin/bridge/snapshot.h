/* A snapshot of the pixels to be partitioned. It holds no buffer, so any thread may read it. */
#pragma once

#include "base/partition.h"
#include "base/progress.h"
#include "bridge/encoding.h"

#include <gegl.h>

/* A buffer and the place of its corner in the image. */
typedef struct {
    GeglBuffer *buffer;
    int x, y;
} MdlPlacedBuffer;

typedef struct {
    GeglRectangle area; /* in the image */
    MdlEncoding encoding;
    MdlPicture *picture;
    MdlPicture *alpha; /* the coverage in the picture's own type; NULL without alpha and masks */
} MdlSnapshot;

/* Reads `area` of `pixels`, with its alpha multiplied by each of the masks. */
MdlSnapshot *mdl_snapshot_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                               GeglRectangle area, MdlProgress progress, GError **error);
void mdl_snapshot_free(MdlSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSnapshot, mdl_snapshot_free)

/* Fills a buffer of the area's size with the partition's colours and the snapshot's alpha. */
gboolean mdl_snapshot_write_result(const MdlSnapshot *snapshot, const MdlPartition *partition,
                                   GeglBuffer *buffer, MdlProgress progress, GError **error);
