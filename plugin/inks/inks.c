#include "inks/inks.h"

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_inks_check(const MdlPicture *picture, const MdlParams *params, GError **error)
{
    return TRUE;
}

gboolean mdl_artwork_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}

gboolean mdl_inks_assign(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}

gboolean mdl_inks_finish(MdlDraft *draft, const MdlParams *params, MdlPartition *partition,
                         GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}

gboolean mdl_regions_widen(MdlDraft *draft, int width, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
