/* From the drawables that GIMP passes to the pixels that are to be partitioned. */
#pragma once

#include "bridge/snapshot.h"
#include "gimp/shown.h"

typedef struct {
    GimpImage *image;
    GimpDrawable **drawables;
    int count;
    MdlShown *shown;    /* for each of them */
    GeglRectangle area; /* around their selected parts, in the image */
    int channels;
} MdlInput;

/* Reads no pixels. Fails with MDL_ERROR_ARGUMENT for input that is unusable or too large. */
MdlInput *mdl_input_open(GimpImage *image, GimpDrawable **drawables, GError **error);
void mdl_input_free(MdlInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlInput, mdl_input_free)

MdlSnapshot *mdl_input_read(const MdlInput *input, MdlProgress progress, GError **error);
