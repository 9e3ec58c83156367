#include "gimp/paths.h"

#include "outline/path-data.h"

#include <glib/gi18n.h>

/* One path of the closed loops of the fills from `first` up to `end`, unless it would be empty. */
static void stage_path(MdlStage *stage, const char *name, GeglRectangle area,
                       const MdlOutlines *outlines, const MdlFills *fills, uint32_t first,
                       uint32_t end, uint32_t dropped)
{
    g_autoptr(GString) data = g_string_new(NULL);
    MdlPathData state;
    MdlPen pen = mdl_path_data_pen(&state, data);
    for (uint32_t fill = first; fill < end; fill++)
        if (fill != dropped)
            mdl_outlines_draw_fill(outlines, &fills->fills[fill], &pen);
    if (data->len)
        mdl_stage_add_path(stage, name, area, data->str);
}

void mdl_paths_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                     const MdlOutlines *outlines, const MdlFills *fills, const MdlParams *params)
{
    uint32_t dropped = params->drop_background ? fills->background : MDL_NO_FILL;
    if (params->paths == MDL_PATHS_SINGLE) {
        g_autofree char *name = g_strdup_printf(_("%s outlines"), origin_name);
        stage_path(stage, name, area, outlines, fills, 0, fills->count, dropped);
        return;
    }
    for (uint32_t fill = 0; fill < fills->count; fill++)
        stage_path(stage, fills->fills[fill].name, area, outlines, fills, fill, fill + 1, dropped);
}
