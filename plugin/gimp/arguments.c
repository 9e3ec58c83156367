#include "gimp/arguments.h"

#include "bridge/config.h"
#include "gimp/palette.h"
#include "gimp/shown.h"
#include "pipeline/files.h"

#include <glib/gi18n.h>

gboolean mdl_arguments_read_params(const MdlArguments *arguments, MdlParams *params, GError **error)
{
    g_autoptr(GimpPalette) palette = NULL;
    g_object_get(arguments->config, MDL_PALETTE_ARGUMENT, &palette, NULL);
    return mdl_params_from_config(arguments->config, params, error) &&
           (!palette || mdl_palette_read(palette, params, error)) && mdl_files_check(params, error);
}

static GBytes *read_detail(GimpDrawable *drawable, GeglRectangle area, GError **error)
{
    g_auto(MdlShown) shown = {0};
    g_autoptr(MdlMember) member = mdl_shown_open(drawable, &shown, error)
                                      ? mdl_shown_read(&shown, NULL, area, (MdlProgress){0}, error)
                                      : NULL;
    if (member)
        return mdl_member_detail(member, error);
    g_prefix_error(error, "%s", _("The detail map: "));
    return NULL;
}

gboolean mdl_arguments_read(MdlArguments *arguments, MdlSettings *settings, GError **error)
{
    if (!mdl_arguments_read_params(arguments, &settings->params, error))
        return FALSE;
    g_autoptr(GimpDrawable) map = NULL;
    g_object_get(arguments->config, MDL_DETAIL_ARGUMENT, &map, NULL);
    if (map != arguments->detailed) {
        mdl_arguments_clear(arguments);
        arguments->detail = map ? read_detail(map, arguments->area, error) : NULL;
        if (map && !arguments->detail)
            return FALSE;
        arguments->detailed = map;
    }
    g_clear_pointer(&settings->detail, g_bytes_unref);
    if (map)
        settings->detail = g_bytes_ref(arguments->detail);
    return TRUE;
}

void mdl_arguments_clear(MdlArguments *arguments)
{
    arguments->detailed = NULL;
    g_clear_pointer(&arguments->detail, g_bytes_unref);
}
