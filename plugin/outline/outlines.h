/* A partition's boundaries as lines and cubic curves. Each boundary exists once, so neighbours
 * fit exactly, and no curve crosses another. */
#pragma once

#include "base/partition.h"
#include "base/progress.h"
#include "outline/pen.h"

typedef struct MdlOutlines MdlOutlines;

/* `picture` is the partition's source, whose anti-aliasing places the edges. A `tolerance` of 0
 * follows the pixels' edges. The result refers to neither argument. */
MdlOutlines *mdl_outlines_new(const MdlPicture *picture, const MdlPartition *partition,
                              double tolerance, MdlProgress progress, GError **error);
void mdl_outlines_free(MdlOutlines *outlines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlOutlines, mdl_outlines_free)

/* Every boundary once, for stroking: open from junction to junction, or closed where it meets
 * none. `frame` adds those along the picture's border. */
void mdl_outlines_draw_boundaries(const MdlOutlines *outlines, gboolean frame, const MdlPen *pen);

/* A region's closed loops. Holes wind the other way, so either fill rule works. */
void mdl_outlines_draw_region(const MdlOutlines *outlines, uint32_t label, const MdlPen *pen);
