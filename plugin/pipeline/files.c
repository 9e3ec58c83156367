#include "pipeline/files.h"

#include "base/error.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

gboolean mdl_files_write(const MdlPicture *picture, const MdlPartition *partition,
                         const MdlParams *params, const MdlDocument *document, GError **error)
{
    if (!params->svg_file && !params->sheet_file && !params->csv_file)
        return TRUE;
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "This feature is not built yet");
    return FALSE;
}
