#include "backend/gl/program.h"

#include "layout.h"

#include <string.h>

enum { LOG_BYTES = 1024, MAX_GROUPS = 65535 };

static gboolean attach_shader(GLuint program, GLenum stage, const char *source, int channels,
                              char log[LOG_BYTES])
{
    if (!source)
        return TRUE;
    /* Nothing may come before the #version line. */
    const char *body = strchr(source, '\n') + 1;
    g_autofree char *head =
        g_strdup_printf("%.*s#define CHANNELS %d\n", (int)(body - source), source, channels);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){head, body}, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LOG_BYTES, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static GLuint build_program(const MdlGlShaders *shaders, int channels, GError **error)
{
    char log[LOG_BYTES] = "";
    GLint linked = GL_FALSE;
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, shaders->vertex, channels, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, shaders->fragment, channels, log) &&
        attach_shader(program, GL_COMPUTE_SHADER, shaders->compute, channels, log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, LOG_BYTES, NULL, log);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    g_autofree char *activity = g_strdup_printf("compiling the %s shader", shaders->name);
    mdl_gl_fail(error, activity, g_strchomp(log));
    return 0;
}

GLuint mdl_gl_program_use(MdlGpu *gpu, const MdlGlShaders *shaders, int channels, GError **error)
{
    g_autofree char *key = g_strdup_printf("%s/%d", shaders->name, channels);
    GLuint program = GPOINTER_TO_UINT(g_hash_table_lookup(gpu->programs, key));
    if (!program) {
        program = build_program(shaders, channels, error);
        g_hash_table_insert(gpu->programs, g_steal_pointer(&key), GUINT_TO_POINTER(program));
    }
    glUseProgram(program);
    return program;
}

/* Short calls go to the card together, since each submission costs more than one of them. */
static gboolean pace_calls(MdlGpu *gpu, size_t samples, GError **error)
{
    gpu->queued_samples += samples;
    if (gpu->queued_samples < MDL_GL_CALL_SAMPLES / 2)
        return mdl_gl_context_check(gpu->context, "running a shader", error);
    gpu->queued_samples = 0;
    return mdl_gl_context_submit(gpu->context, error);
}

gboolean mdl_gl_dispatch(MdlGpu *gpu, size_t groups, size_t group_samples, GError **error)
{
    size_t batch = CLAMP(MDL_GL_CALL_SAMPLES / group_samples, 1, MAX_GROUPS);
    for (size_t first = 0; first < groups; first += batch) {
        size_t count = MIN(batch, groups - first);
        glUniform1i(UNIFORM_FIRST_GROUP, (GLint)first);
        glDispatchCompute(count, 1, 1);
        if (!pace_calls(gpu, count * group_samples, error))
            return FALSE;
    }
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return TRUE;
}
