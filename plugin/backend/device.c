#include "backend/device.h"

#include "backend/cpu.h"
#include "base/error.h"

const MdlDevice mdl_device_table[] = {
    {"mdl-gl.so", MDL_BACKEND_GLSL_COMPUTE, TRUE},
    {"mdl-gl.so", MDL_BACKEND_GLSL_FRAGMENT, TRUE},
    {"mdl-cuda.so", MDL_BACKEND_CUDA, FALSE},
    {"mdl-cuda.so", MDL_BACKEND_CUDA_SHARED, FALSE},
    {"mdl-cuda.so", MDL_BACKEND_CUDA_TEXTURE, FALSE},
    {0},
};

static MdlModuleOpenFunc *load_module(const char *name, GError **error)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = executable ? g_path_get_dirname(executable) : NULL;
    if (!folder) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE,
                            "the program cannot find its own folder");
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    /* Never closed: drivers and OpenMP leave threads behind. */
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    void *entry = NULL;
    if (!module || !g_module_symbol(module, "mdl_module_open", &entry))
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE, g_module_error());
    return (MdlModuleOpenFunc *)entry;
}

MdlBackend *mdl_backend_open(MdlBackendKind kind, MdlRenderers renderers, GError **error)
{
    if (kind == MDL_BACKEND_CPU)
        return mdl_cpu_open();
    const MdlDevice *device = mdl_device_table;
    while (device->module && device->kind != kind)
        device++;
    g_assert(device->module);
    MdlModuleOpenFunc *open = load_module(device->module, error);
    MdlBackend *backend = open ? open(kind, renderers, error) : NULL;
    if (!backend)
        g_prefix_error(error, "The %s back end is not available: ", mdl_backend_name(kind));
    return backend;
}

void mdl_backend_close(MdlBackend *backend)
{
    if (backend)
        backend->close(backend);
}
