#include "bridge/config.h"

#include "base/error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static gboolean read_text(GObject *config, const MdlParam *param, MdlParams *params, GError **error)
{
    g_autofree char *text = NULL;
    g_object_get(config, param->name, &text, NULL);
    return mdl_param_parse(param, text ? text : "", params, error);
}

static gboolean read_file(GObject *config, const MdlParam *param, MdlParams *params, GError **error)
{
    g_autoptr(GFile) file = NULL;
    g_object_get(config, param->name, &file, NULL);
    /* Script-Fu turns "" into a file with no address. */
    g_autofree char *uri = file ? g_file_get_uri(file) : NULL;
    const char *path = uri && *uri ? g_file_peek_path(file) : "";
    if (path)
        return mdl_param_parse(param, path, params, error);
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT, _("'%s' must be a local file"), param->name);
    return FALSE;
}

static gboolean read_param(GObject *config, const MdlParam *param, MdlParams *params,
                           GError **error)
{
    switch (param->type) {
    case MDL_PARAM_CHOICE:
    case MDL_PARAM_TEXT:
        return read_text(config, param, params, error);
    case MDL_PARAM_FILE:
        return read_file(config, param, params, error);
    case MDL_PARAM_DOUBLE:
    case MDL_PARAM_INT:
    case MDL_PARAM_BOOLEAN:
        g_object_get(config, param->name, mdl_param_member(param, params), NULL);
        break;
    }
    return TRUE;
}

gboolean mdl_params_from_config(GObject *config, MdlParams *params, GError **error)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (!read_param(config, param, params, error))
            return FALSE;
    return mdl_params_check(params, error);
}
