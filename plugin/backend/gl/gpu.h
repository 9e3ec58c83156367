/* A context, with what is worth keeping between jobs. */
#pragma once

#include "backend/gl/context.h"

enum { MDL_GL_STAGING_SLOTS = 2 };

/* Starts zeroed. */
typedef struct {
    GLuint name;
    size_t capacity;
} MdlGlBuffer;

typedef struct {
    MdlGlContext *context;
    GHashTable *programs;  /* GL names by shader and channel count */
    size_t queued_samples; /* the work dispatched since the last submission */
    int cut_doublings; /* how often this card has earned twice the steps in a call of cut.comp */
    MdlGlBuffer outbound[MDL_GL_STAGING_SLOTS], inbound[MDL_GL_STAGING_SLOTS];
} MdlGpu;
