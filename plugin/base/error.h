#pragma once

#include <glib.h>

#define MDL_ERROR (mdl_error_quark())

typedef enum {
    MDL_ERROR_ARGUMENT,    /* the caller's input is wrong or past a limit */
    MDL_ERROR_MEMORY,      /* the host is out of memory */
    MDL_ERROR_UNAVAILABLE, /* a back end does not exist on this machine */
    MDL_ERROR_DEVICE,      /* a back end failed at its work; the CPU can redo it */
    MDL_ERROR_CANCELLED,
} MdlError;

GQuark mdl_error_quark(void);
