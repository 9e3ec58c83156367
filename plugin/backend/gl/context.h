/* An OpenGL context with no window or display. */
#pragma once

#include "backend/module.h"

#include <GL/glew.h>

/* No draw or dispatch sweeps more samples than this: a tenth of a second on a slow integrated
 * GPU, where desktop watchdogs allow two. */
#define MDL_GL_CALL_SAMPLES ((size_t)1 << 26)

typedef struct MdlGlContext MdlGlContext;

typedef struct {
    int major, minor;
} MdlGlVersion;

/* Takes the first device that offers `version`, trying real GPUs first. Fails with
 * MDL_ERROR_UNAVAILABLE. */
MdlGlContext *mdl_gl_context_new(MdlGlVersion version, MdlRenderers renderers, GError **error);

/* Deletes every GL object made in the context too. */
void mdl_gl_context_free(MdlGlContext *context);

/* All GL calls go between these two, on one thread. */
gboolean mdl_gl_context_enter(MdlGlContext *context, GError **error);
void mdl_gl_context_leave(MdlGlContext *context);

/* Turns any GL error since the last check, or a lost context, into MDL_ERROR_DEVICE. `activity`
 * completes "The GPU failed while ...". */
gboolean mdl_gl_context_check(const MdlGlContext *context, const char *activity, GError **error);

/* Follows each draw or dispatch. Submits it and waits for the one before, so that the GPU stays
 * busy while progress and Cancel stay in step with it. Then checks as above. */
gboolean mdl_gl_context_submit(MdlGlContext *context, GError **error);

/* Waits for a fence, if there is one, and clears it. Failures show in the next check. */
void mdl_gl_await(GLsync *fence);

/* Sets MDL_ERROR_DEVICE and returns FALSE. */
gboolean mdl_gl_fail(GError **error, const char *activity, const char *reason);
