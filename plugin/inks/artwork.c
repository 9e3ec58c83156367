#include "base/error.h"
#include "inks/inks.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_artwork_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
