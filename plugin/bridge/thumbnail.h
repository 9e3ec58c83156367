#pragma once

#include "bridge/snapshot.h"

/* Interleaved 8-bit sRGB with alpha. */
typedef struct {
    int width, height;
    uint8_t pixels[];
} MdlThumbnail;

/* The whole of `partition`, or of the source if that is NULL, at most `longest_side` pixels across.
 * Of a stack it shows the first member. Free it with g_free. */
MdlThumbnail *mdl_thumbnail_new(const MdlSnapshot *source, const MdlPartition *partition,
                                const MdlParams *params, int longest_side, GError **error);
