#pragma once

#include "outline/network.h"

/* Finds the nodes, boundaries and loops of a label map, with every vertex at home. */
gboolean mdl_trace(MdlOutlines *outlines, const uint32_t *labels, GError **error);

static inline uint32_t mdl_label_at(const MdlOutlines *outlines, const uint32_t *labels, int x,
                                    int y)
{
    return x < 0 || y < 0 || x >= outlines->width || y >= outlines->height
               ? MDL_BEYOND
               : labels[(size_t)y * outlines->width + x];
}
