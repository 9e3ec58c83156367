#include "gimp/procedure.h"

#include "gimp/job.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* A string, because Script-Fu and Python replace a misspelt GimpChoice with its default before the
 * plug-in can object. */
static void add_choice(GimpProcedure *procedure, const MdlParam *param)
{
    g_autoptr(GString) help = g_string_new(_(param->help));
    for (const MdlChoice *choice = param->choices; choice->name; choice++)
        g_string_append_printf(help, "\n\"%s\": %s", choice->name, _(choice->help));
    gimp_procedure_add_string_argument(procedure, param->name, _(param->label), help->str,
                                       param->choices[(int)param->initial].name, G_PARAM_READWRITE);
}

static void add_argument(GimpProcedure *procedure, const MdlParam *param)
{
    const char *name = param->name, *label = _(param->label), *help = _(param->help);
    switch (param->type) {
    case MDL_PARAM_CHOICE:
        add_choice(procedure, param);
        break;
    case MDL_PARAM_DOUBLE:
        gimp_procedure_add_double_argument(procedure, name, label, help, param->minimum,
                                           param->maximum, param->initial, G_PARAM_READWRITE);
        break;
    case MDL_PARAM_INT:
        gimp_procedure_add_int_argument(procedure, name, label, help, (int)param->minimum,
                                        (int)param->maximum, (int)param->initial,
                                        G_PARAM_READWRITE);
        break;
    case MDL_PARAM_BOOLEAN:
        gimp_procedure_add_boolean_argument(procedure, name, label, help, param->initial != 0,
                                            G_PARAM_READWRITE);
        break;
    case MDL_PARAM_TEXT:
        gimp_procedure_add_string_argument(procedure, name, label, help, "", G_PARAM_READWRITE);
        break;
    case MDL_PARAM_FILE:
        gimp_procedure_add_file_argument(procedure, name, label, help,
                                         GIMP_FILE_CHOOSER_ACTION_SAVE, TRUE, NULL,
                                         G_PARAM_READWRITE);
        break;
    }
}

static GimpPDBStatusType status_of(const GError *error)
{
    if (g_error_matches(error, MDL_ERROR, MDL_ERROR_CANCELLED))
        return GIMP_PDB_CANCEL;
    return g_error_matches(error, MDL_ERROR, MDL_ERROR_ARGUMENT) ? GIMP_PDB_CALLING_ERROR
                                                                 : GIMP_PDB_EXECUTION_ERROR;
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config,
                           G_GNUC_UNUSED gpointer data)
{
    GError *error = NULL;
    MdlOutcome outcome;
    if (!mdl_job_run(run_mode, image, drawables, config, &outcome, &error))
        return gimp_procedure_new_return_values(procedure, status_of(error), error);

    GimpValueArray *values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
    g_value_set_object(gimp_value_array_index(values, 1), outcome.layer);
    g_value_set_int(gimp_value_array_index(values, 2), outcome.regions);
    g_value_set_string(gimp_value_array_index(values, 3), mdl_backend_name(outcome.backend));
    return values;
}

GimpProcedure *mdl_procedure_new(GimpPlugIn *plug_in, const char *name)
{
    GimpProcedure *procedure =
        gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    gimp_procedure_set_image_types(procedure, "*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
    gimp_procedure_set_menu_label(procedure, _("M_DL Partition..."));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Artistic");
    gimp_procedure_set_documentation(
        procedure, _("Divide the layer into regions of flat colour"),
        _("Finds the regions that describe the drawable most briefly, weighing the length of "
          "their boundaries against the colour error inside them, and paints them on a new layer "
          "above it. Only pixels that are selected and visible count. The drawable is unchanged."),
        NULL);
    gimp_procedure_set_attribution(procedure, "The MDL Partition authors", "GPL-3.0-or-later",
                                   "2027");

    for (const MdlParam *param = mdl_param_table; param->name; param++)
        add_argument(procedure, param);

    gimp_procedure_add_layer_return_value(procedure, "layer", _("Layer"), _("The new layer"), FALSE,
                                          G_PARAM_READWRITE);
    gimp_procedure_add_int_return_value(procedure, "regions", _("Regions"),
                                        _("The number of regions"), 0, G_MAXINT, 0,
                                        G_PARAM_READWRITE);
    gimp_procedure_add_string_return_value(procedure, "backend-used", _("Back end"),
                                           _("The back end that did the work"), NULL,
                                           G_PARAM_READWRITE);
    return procedure;
}
