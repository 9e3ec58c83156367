/* From a call's arguments to settings. */
#pragma once

#include "bridge/settings.h"

#include <libgimp/gimp.h>

typedef struct {
    GObject *config;
    GeglRectangle area;     /* what is partitioned; set it before reading settings */
    GimpDrawable *detailed; /* the detail map that was last read */
    GBytes *detail;
} MdlArguments;

/* All but the detail map, checked. It reads no pixels. */
gboolean mdl_arguments_read_params(const MdlArguments *arguments, MdlParams *params,
                                   GError **error);

/* Reads the detail map only when another has been chosen. */
gboolean mdl_arguments_read(MdlArguments *arguments, MdlSettings *settings, GError **error);

void mdl_arguments_clear(MdlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlArguments, mdl_arguments_clear)
