#pragma once

#include "outline/geometry.h"

#include <stdint.h>

#define MDL_NO_JOINT UINT32_MAX

/* Part of a piece. Two arcs may touch at ends that have the same joint. */
typedef struct {
    MdlCubic cubic;
    uint32_t joints[2];
} MdlArc;

/* FALSE only if the arcs are proven to keep a small distance, or at a joint a small angle. */
gboolean mdl_arcs_collide(const MdlArc *a, const MdlArc *b);
