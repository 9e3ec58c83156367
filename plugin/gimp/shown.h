/* A drawable as the user sees it: with its live filters and its layer mask. */
#pragma once

#include "bridge/member.h"

#include <libgimp/gimp.h>

typedef struct {
    GimpImage *scratch;     /* holds `drawable` where live filters had to be applied */
    GimpDrawable *drawable; /* the one to read */
} MdlShown;

/* Reads no pixels. */
gboolean mdl_shown_open(GimpDrawable *drawable, MdlShown *shown, GError **error);
void mdl_shown_clear(MdlShown *shown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlShown, mdl_shown_clear)

/* `selection` may be NULL. */
MdlMember *mdl_shown_read(const MdlShown *shown, GimpSelection *selection, GeglRectangle area,
                          MdlProgress progress, GError **error);

/* Clear the result when done. */
MdlPlacedBuffer mdl_drawable_open(GimpDrawable *drawable);

/* In the image. */
GeglRectangle mdl_drawable_bounds(GimpDrawable *drawable);
