/* The back ends that live in modules beside the executable. */
#pragma once

#include "backend/module.h"

typedef struct {
    const char *module;
    MdlBackendKind kind;
    gboolean automatic; /* whether `auto` may take it */
} MdlDevice;

/* The most promising first. Ends with a NULL module. */
extern const MdlDevice mdl_device_table[];

/* Opens any back end but `auto`. Fails with MDL_ERROR_UNAVAILABLE, naming the cause. */
MdlBackend *mdl_backend_open(MdlBackendKind kind, MdlRenderers renderers, GError **error);

void mdl_backend_close(MdlBackend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlBackend, mdl_backend_close)
