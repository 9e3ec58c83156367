#include "shading/shading.h"

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_shading_refine(MdlDraft *draft, const MdlParams *params, MdlProgress progress,
                            GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}

gboolean mdl_shading_fit(const MdlDraft *draft, MdlPartition *partition, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
