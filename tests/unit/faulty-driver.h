/* Stands between the GL module and the real driver, and misbehaves on request. */
#pragma once

#include <glib.h>

/* A zeroed value is an honest driver. */
typedef struct {
    const char *function;       /* counts calls of this function... */
    int failing_call;           /* ...and fails this one, counting from 1 */
    int calls;                  /* the count so far */
    unsigned reported_error;    /* what the failure reports in place of GL_INVALID_ENUM */
    int largest_side;           /* shrinks textures, and storage blocks to such a square of RGB */
    const char *renderer;       /* replaces GL_RENDERER */
    const char *egl_extensions; /* replaces each EGL device's extensions */
} Faults;

extern Faults faults;

/* Call once, before a test sets any fault. */
void faulty_driver_install(void);
