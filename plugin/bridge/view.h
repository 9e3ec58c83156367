/* A partition as one member of the snapshot shows it. */
#pragma once

#include "bridge/snapshot.h"
#include "outline/fills.h"

/* The most regions that are counted in one anti-aliased pixel. */
#define MDL_MAX_SHARES 16

typedef struct {
    const MdlMember *member;
    MdlPartition partition; /* the member's channels alone */
    MdlFills *fills;        /* NULL unless the settings ask for ink layers or no background */
    uint32_t dropped;       /* the fill to leave out, or MDL_NO_FILL */
} MdlView;

/* For the outputs that make something of each colour. Fails with MDL_ERROR_ARGUMENT, naming the
 * argument, if the fills are more than MDL_MAX_INKS. */
gboolean mdl_check_color_count(const MdlFills *fills, const char *argument, GError **error);

/* The view refers to the snapshot and the partition. */
MdlView *mdl_view_new(const MdlSnapshot *snapshot, int member, const MdlPartition *partition,
                      const MdlParams *params, GError **error);
void mdl_view_free(MdlView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlView, mdl_view_free)

/* Lists the regions in the pixel of blend number `*next`, its own first, and returns how many.
 * Their shares sum to 1. Moves `*next` to the following pixel's blends. */
int mdl_view_read_shares(const MdlView *view, size_t *next, MdlBlend shares[MDL_MAX_SHARES]);

/* One row's interleaved colours and its alpha, without the dropped fill. */
void mdl_view_paint_row(const MdlView *view, int y, float *colors, float *alpha);

gboolean mdl_view_has_alpha(const MdlView *view);

/* Fills a new layer's buffer. */
gboolean mdl_view_write(const MdlView *view, MdlPlacedBuffer to, MdlProgress progress,
                        GError **error);
