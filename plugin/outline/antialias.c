#include "outline/antialias.h"

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_antialias(const MdlPicture *picture, const MdlParams *params, MdlPartition *partition,
                       GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
