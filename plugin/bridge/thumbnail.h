#pragma once

#include "bridge/sampler.h"

/* The grid's cells as interleaved 8-bit RGBA in `space`, where NULL is sRGB. They show `view`, or
 * if that is NULL the member itself. Free them with g_free. */
uint8_t *mdl_thumbnail_new(const MdlMember *member, const MdlView *view, MdlGrid grid,
                           const Babl *space, GError **error);
