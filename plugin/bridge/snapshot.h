/* The pixels to be partitioned: one drawable, or several as a stack of channels. Any thread may
 * read a snapshot. */
#pragma once

#include "backend/runner.h"
#include "bridge/member.h"
#include "bridge/settings.h"

typedef struct {
    GeglRectangle area; /* in the image */
    int count;
    MdlMember **members;
    MdlPicture *picture; /* all their channels; it has a pixel wherever any member has */
} MdlSnapshot;

/* Takes the members, which were read over one area, out of the array. */
MdlSnapshot *mdl_snapshot_new(GPtrArray *members, GError **error);
void mdl_snapshot_free(MdlSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSnapshot, mdl_snapshot_free)

/* Where a member's channels start among the picture's. */
int mdl_snapshot_first_channel(const MdlSnapshot *snapshot, int member);

/* "NAME" for a grey member, and "NAME red" and so on for the others. */
GStrv mdl_snapshot_channel_names(const MdlSnapshot *snapshot);

MdlPartition *mdl_snapshot_partition(const MdlSnapshot *snapshot, const MdlSettings *settings,
                                     MdlRunner *runner, MdlProgress progress, GError **error);
