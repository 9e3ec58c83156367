/* From the drawables that GIMP passes to the pixels that the user sees. */
#pragma once

#include "bridge/snapshot.h"

#include <libgimp/gimp.h>

typedef struct {
    GimpImage *image;
    GimpImage *scratch;     /* holds `drawable` where live filters had to be applied */
    GimpDrawable *drawable; /* the one to read */
    GeglRectangle area;     /* its selected part, in the image */
    int channels;
} MdlInput;

/* Reads no pixels. Fails with MDL_ERROR_ARGUMENT for input that is unusable or too large. */
MdlInput *mdl_input_open(GimpImage *image, GimpDrawable **drawables, GError **error);
void mdl_input_free(MdlInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlInput, mdl_input_free)

MdlSnapshot *mdl_input_read(const MdlInput *input, MdlProgress progress, GError **error);
