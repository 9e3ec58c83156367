/* The exact Euclidean distance transform of a label map. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Distances stop growing here, so that their squares fit 32 bits. */
#define MDL_FARTHEST 65535

/* Per pixel, the squared distance to the nearest pixel of another label: 1 beside a boundary. If
 * `bounded`, the pixels beyond the map's edge count as such. Free the result with g_free. */
uint32_t *mdl_label_distances(const uint32_t *labels, int width, int height, gboolean bounded,
                              GError **error);
