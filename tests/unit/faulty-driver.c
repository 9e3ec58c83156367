#include "faulty-driver.h"

#include "backend/device.h"

#include <GL/glew.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

Faults faults;

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))
#define DRIVER(function) ((__typeof__(*(function)) *)NEXT(eglGetProcAddress)(#function))

static gboolean fails(const char *function)
{
    return g_strcmp0(function, faults.function) == 0 && ++faults.calls == faults.failing_call;
}

/* Like a real failure, this leaves the work undone and raises the context's error flag. */
static gboolean refuses(const char *function)
{
    if (!fails(function))
        return FALSE;
    glEnable(GL_NONE);
    return TRUE;
}

/* The module links to EGL and OpenGL 1.1 by name, and finds these definitions first. */

GLenum glGetError(void)
{
    GLenum code = NEXT(glGetError)();
    return code && faults.reported_error ? faults.reported_error : code;
}

const GLubyte *glGetString(GLenum name)
{
    return name == GL_RENDERER && faults.renderer ? (const GLubyte *)faults.renderer
                                                  : NEXT(glGetString)(name);
}

void glGetIntegerv(GLenum pname, GLint *params)
{
    NEXT(glGetIntegerv)(pname, params);
    if (pname == GL_MAX_TEXTURE_SIZE && faults.largest_side)
        *params = faults.largest_side;
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    if (!refuses(__func__))
        NEXT(glDrawArrays)(mode, first, count);
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels)
{
    if (!refuses(__func__))
        NEXT(glReadPixels)(x, y, width, height, format, type, pixels);
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    return !(ctx && fails(__func__)) && NEXT(eglMakeCurrent)(dpy, draw, read, ctx);
}

static const char *replacement_extensions(G_GNUC_UNUSED EGLDeviceEXT device,
                                          G_GNUC_UNUSED EGLint name)
{
    return faults.egl_extensions;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname)
{
    if (faults.egl_extensions && g_str_equal(procname, "eglQueryDeviceStringEXT"))
        return (__eglMustCastToProperFunctionPointerType)replacement_extensions;
    return NEXT(eglGetProcAddress)(procname);
}

/* The module reaches everything newer through GLEW's pointers. */

static void get_integer64(GLenum name, GLint64 *value)
{
    DRIVER(glGetInteger64v)(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE && faults.largest_side)
        *value = (GLint64)sizeof(float[3]) * faults.largest_side * faults.largest_side;
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                          const GLint *lengths)
{
    const GLchar *const nonsense[] = {"#version 330 core\nnot a shader"};
    gboolean broken = fails("glShaderSource");
    DRIVER(glShaderSource)(shader, broken ? 1 : count, broken ? nonsense : parts, lengths);
}

static void link_program(GLuint program)
{
    if (!fails("glLinkProgram"))
        DRIVER(glLinkProgram)(program);
}

static void buffer_data(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage)
{
    if (!refuses("glBufferData"))
        DRIVER(glBufferData)(target, bytes, data, usage);
}

static void *map_buffer(GLenum target, GLintptr start, GLsizeiptr bytes, GLbitfield access)
{
    return refuses("glMapBufferRange") ? NULL
                                       : DRIVER(glMapBufferRange)(target, start, bytes, access);
}

static GLboolean unmap_buffer(GLenum target)
{
    return DRIVER(glUnmapBuffer)(target) && !fails("glUnmapBuffer");
}

static void copy_buffer(GLenum from, GLenum to, GLintptr from_start, GLintptr to_start,
                        GLsizeiptr bytes)
{
    if (!refuses("glCopyBufferSubData"))
        DRIVER(glCopyBufferSubData)(from, to, from_start, to_start, bytes);
}

static void define_texture(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                           GLsizei depth, GLint border, GLenum format, GLenum type,
                           const void *pixels)
{
    PFNGLTEXIMAGE3DPROC define = DRIVER(glTexImage3D);
    if (!refuses("glTexImage3D"))
        define(target, level, storage, width, height, depth, border, format, type, pixels);
}

static void dispatch(GLuint x, GLuint y, GLuint z)
{
    if (!refuses("glDispatchCompute"))
        DRIVER(glDispatchCompute)(x, y, z);
}

static GLenum reset_status(void)
{
    return fails("glGetGraphicsResetStatusARB") ? GL_UNKNOWN_CONTEXT_RESET_ARB
                                                : DRIVER(glGetGraphicsResetStatusARB)();
}

void faulty_driver_install(void)
{
    /* The module fills GLEW's pointers when it first opens, and never again. */
    g_autoptr(GError) error = NULL;
    mdl_backend_close(mdl_backend_open(MDL_BACKEND_GLSL_FRAGMENT, MDL_ANY_RENDERER, &error));
    g_assert_no_error(error);
    glGetInteger64v = get_integer64;
    glShaderSource = shader_source;
    glLinkProgram = link_program;
    glBufferData = buffer_data;
    glMapBufferRange = map_buffer;
    glUnmapBuffer = unmap_buffer;
    glCopyBufferSubData = copy_buffer;
    glTexImage3D = define_texture;
    glDispatchCompute = dispatch;
    glGetGraphicsResetStatusARB = reset_status;
}
