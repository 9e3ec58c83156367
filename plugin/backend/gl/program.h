/* Compiles the embedded shaders on first use, and runs compute shaders. */
#pragma once

#include "backend/gl/gpu.h"

/* The build turns shaders/NAME.KIND into `const char mdl_shader_NAME_KIND[]`. */
typedef struct {
    const char *name;
    const char *vertex, *fragment, *compute; /* the first two, or the last */
} MdlGlShaders;

/* Makes the program current, with CHANNELS defined. Returns its GL name, or 0 on failure. */
GLuint mdl_gl_program_use(MdlGpu *gpu, const MdlGlShaders *shaders, int channels, GError **error);

static inline size_t mdl_gl_groups(size_t items, size_t per_group)
{
    return (items + per_group - 1) / per_group;
}

/* Runs the current program, which includes dispatch.glsl, in calls short enough for a watchdog.
 * `group_samples` is the work of one group, in samples swept. Later commands see its writes. */
gboolean mdl_gl_dispatch(MdlGpu *gpu, size_t groups, size_t group_samples, GError **error);
