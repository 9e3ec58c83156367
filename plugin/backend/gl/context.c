#include "backend/gl/context.h"

#include "base/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

struct MdlGlContext {
    EGLDisplay display; /* never terminated: every context on the device shares it */
    EGLContext handle;
    gboolean reports_resets;
    GLsync last_submitted;
};

static gboolean is_software_device(EGLDeviceEXT device)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query_string(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

/* Mesa also puts these behind real devices that it has no driver for. */
static gboolean is_software_renderer(const char *renderer)
{
    return g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader", renderer, G_REGEX_CASELESS,
                                0);
}

/* GLEW's pointers are global and serve every context, so they are loaded once, and all of them. */
static void *load_functions(G_GNUC_UNUSED void *unused)
{
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    /* GLEW looks for an X display only after it has loaded OpenGL itself. */
    return GINT_TO_POINTER(status == GLEW_OK || status == GLEW_ERROR_NO_GLX_DISPLAY);
}

static EGLContext create_handle(EGLDisplay display, MdlGlVersion version, gboolean report_resets)
{
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        version.major,
        EGL_CONTEXT_MINOR_VERSION,
        version.minor,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        report_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET,
        EGL_NONE,
    };
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static gboolean is_usable(MdlGlContext *context, MdlRenderers renderers)
{
    static GOnce functions = G_ONCE_INIT;
    if (!mdl_gl_context_enter(context, NULL))
        return FALSE;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    gboolean usable = renderer &&
                      (renderers == MDL_ANY_RENDERER || !is_software_renderer(renderer)) &&
                      g_once(&functions, load_functions, NULL);
    if (usable)
        g_info("OpenGL %s on %s", glGetString(GL_VERSION), renderer);
    mdl_gl_context_leave(context);
    return usable;
}

static MdlGlContext *open_device(EGLDeviceEXT device, MdlGlVersion version, MdlRenderers renderers)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return NULL;
    /* Drivers that cannot report resets refuse a context that asks for it. */
    EGLContext reporting = create_handle(display, version, TRUE);
    EGLContext handle = reporting ? reporting : create_handle(display, version, FALSE);
    if (!handle)
        return NULL;
    MdlGlContext *context = g_new(MdlGlContext, 1);
    *context = (MdlGlContext){display, handle, .reports_resets = handle == reporting};
    if (!is_usable(context, renderers))
        g_clear_pointer(&context, mdl_gl_context_free);
    return context;
}

MdlGlContext *mdl_gl_context_new(MdlGlVersion version, MdlRenderers renderers, GError **error)
{
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count) || count == 0) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE,
                            "no EGL driver offers a device");
        return NULL;
    }
    MdlGlContext *context = NULL;
    for (int i = 0; i < count && !context; i++)
        if (!is_software_device(devices[i]))
            context = open_device(devices[i], version, MDL_HARDWARE_ONLY);
    for (int i = 0; i < count && !context && renderers == MDL_ANY_RENDERER; i++)
        context = open_device(devices[i], version, MDL_ANY_RENDERER);
    if (!context)
        g_set_error(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE, "no %s offers OpenGL %d.%d",
                    renderers == MDL_HARDWARE_ONLY ? "real GPU" : "device", version.major,
                    version.minor);
    return context;
}

void mdl_gl_context_free(MdlGlContext *context)
{
    eglDestroyContext(context->display, context->handle);
    g_free(context);
}

gboolean mdl_gl_context_enter(MdlGlContext *context, GError **error)
{
    /* The choice of API belongs to the thread. */
    if (eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle))
        return TRUE;
    g_autofree char *reason = g_strdup_printf("EGL error 0x%04x", eglGetError());
    return mdl_gl_fail(error, "starting", reason);
}

void mdl_gl_context_leave(MdlGlContext *context)
{
    mdl_gl_await(&context->last_submitted);
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

gboolean mdl_gl_context_check(const MdlGlContext *context, const char *activity, GError **error)
{
    GLenum code = glGetError();
    if (code == GL_CONTEXT_LOST ||
        (context->reports_resets && glGetGraphicsResetStatusARB() != GL_NO_ERROR))
        return mdl_gl_fail(error, activity, "it was reset");
    if (code == GL_OUT_OF_MEMORY)
        return mdl_gl_fail(error, activity, "it is out of memory");
    if (code == GL_NO_ERROR)
        return TRUE;
    g_autofree char *reason = g_strdup_printf("OpenGL error 0x%04x", code);
    return mdl_gl_fail(error, activity, reason);
}

gboolean mdl_gl_context_submit(MdlGlContext *context, GError **error)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    mdl_gl_await(&context->last_submitted);
    context->last_submitted = fence;
    return mdl_gl_context_check(context, "running a shader", error);
}

void mdl_gl_await(GLsync *fence)
{
    const GLuint64 second = 1000000000;
    if (!*fence)
        return;
    while (glClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED)
        continue;
    glDeleteSync(g_steal_pointer(fence));
}

gboolean mdl_gl_fail(GError **error, const char *activity, const char *reason)
{
    g_set_error(error, MDL_ERROR, MDL_ERROR_DEVICE, "The GPU failed while %s: %s", activity,
                reason);
    return FALSE;
}
