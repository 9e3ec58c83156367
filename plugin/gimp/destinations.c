#include "gimp/destinations.h"

#include "gimp/failure.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* An errno value, or 0. */
static int obstacle_to_writing(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return EISDIR;
    if (g_access(path, W_OK) != 0 && errno != ENOENT)
        return errno;
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

static const char *path_in(const MdlParam *param, const MdlParams *params)
{
    return param->type == MDL_PARAM_FILE ? *(char **)mdl_param_member(param, params) : NULL;
}

gboolean mdl_destinations_check(const MdlParams *params, GError **error)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++) {
        const char *path = path_in(param, params);
        if (!path)
            continue;
        g_autofree char *name = g_filename_display_name(path);
        int obstacle = obstacle_to_writing(path);
        if (obstacle)
            return mdl_refuse(error, _("Cannot write '%s': %s"), name, g_strerror(obstacle));
        for (const MdlParam *earlier = mdl_param_table; earlier < param; earlier++)
            if (g_strcmp0(path_in(earlier, params), path) == 0)
                return mdl_refuse(error, _("'%s' and '%s' are the same file, '%s'"), earlier->name,
                                  param->name, name);
    }
    return TRUE;
}
