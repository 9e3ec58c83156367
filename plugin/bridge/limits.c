#include "bridge/limits.h"

gboolean mdl_limits_check(const MdlParams *params, const MdlFills *fills, GError **error)
{
    return (!params->save_palette || mdl_check_color_count(fills, "save-palette", error)) &&
           (!params->number_sheet || mdl_check_color_count(fills, "number-sheet", error)) &&
           (params->paths != MDL_PATHS_PER_INK || mdl_check_color_count(fills, "paths", error));
}
