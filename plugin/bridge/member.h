/* A copy of one drawable's pixels. It holds no buffer, so any thread may read it. */
#pragma once

#include "bridge/encoding.h"
#include "bridge/strips.h"

typedef struct {
    char *name;
    GeglRectangle area; /* of its pictures, in the image */
    GeglRectangle held; /* the part of that which the drawable has */
    gboolean has_alpha; /* or a mask */
    MdlEncoding encoding;
    MdlPicture *picture;
    MdlPicture *alpha; /* the coverage in the picture's own type; NULL if it is all of `area` */
} MdlMember;

/* Reads `area` of `pixels`, with its alpha multiplied by each of the masks. */
MdlMember *mdl_member_read(MdlPlacedBuffer pixels, const MdlPlacedBuffer *masks, int mask_count,
                           GeglRectangle area, MdlProgress progress, GError **error);
void mdl_member_free(MdlMember *member);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlMember, mdl_member_free)

void mdl_member_read_alpha(const MdlMember *member, size_t first, size_t count, float *alpha);

/* Its brightness times its coverage, as MdlPicture.detail. */
GBytes *mdl_member_detail(const MdlMember *member, GError **error);
