#include "gimp/failure.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <libgimp/gimp.h>

gboolean mdl_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MDL_ERROR, MDL_ERROR_ARGUMENT, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean mdl_gimp_failed(GError **error)
{
    g_set_error(error, GIMP_PLUG_IN_ERROR, 0, _("GIMP could not add the result: %s"),
                gimp_pdb_get_last_error(gimp_get_pdb()));
    return FALSE;
}
