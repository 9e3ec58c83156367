/* What a loadable back end exports. GPU code lives in modules so that the plug-in still loads
 * where their libraries are missing. */
#pragma once

#include "base/backend.h"

#include <gmodule.h>

typedef enum { MDL_ANY_RENDERER, MDL_HARDWARE_ONLY } MdlRenderers;

/* Fails with MDL_ERROR_UNAVAILABLE, naming the cause. */
typedef MdlBackend *MdlModuleOpenFunc(MdlBackendKind kind, MdlRenderers renderers, GError **error);

G_MODULE_EXPORT MdlModuleOpenFunc mdl_module_open;
