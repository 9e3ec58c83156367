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
} MdlSource;

/* Reads `area` of `pixels`, with its alpha multiplied by each of the masks. */
MdlSource *mdl_source_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                           GeglRectangle area, MdlProgress progress, GError **error);
void mdl_source_free(MdlSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSource, mdl_source_free)

/* Fills a buffer of the area's size with the partition's colours and the source's alpha. */
gboolean mdl_source_write_result(const MdlSource *source, const MdlPartition *partition,
                                 GeglBuffer *buffer, MdlProgress progress, GError **error);
