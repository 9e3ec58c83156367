#include "bridge/settings.h"

MdlSettings mdl_settings_copy(const MdlSettings *settings)
{
    return (MdlSettings){mdl_params_copy(&settings->params),
                         settings->detail ? g_bytes_ref(settings->detail) : NULL};
}

void mdl_settings_clear(MdlSettings *settings)
{
    mdl_params_clear(&settings->params);
    g_clear_pointer(&settings->detail, g_bytes_unref);
}
