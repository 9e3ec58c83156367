/* All that the user chooses, as plain data that any thread may read. */
#pragma once

#include "base/params.h"

/* The arguments that are GIMP's objects, and so no rows of the parameter table. */
#define MDL_PALETTE_ARGUMENT "palette"
#define MDL_DETAIL_ARGUMENT "detail-map"

typedef struct {
    MdlParams params; /* its inks include the palette's */
    GBytes *detail;   /* NULL, or MdlPicture.detail */
} MdlSettings;

MdlSettings mdl_settings_copy(const MdlSettings *settings);
void mdl_settings_clear(MdlSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlSettings, mdl_settings_clear)
