#include "science/denoise.h"

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_denoise_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}

gboolean mdl_denoise_report(const MdlDraft *draft, MdlPartition *partition, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
