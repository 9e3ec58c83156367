#include "gimp/procedure.h"

#include "gimp/job.h"

#include "base/error.h"
#include "bridge/settings.h"
#include "ui/presets.h"

#include <glib/gi18n.h>

/* For what is meant for one picture. Left in the last-used settings, a file name would have the
 * next picture overwrite that file. */
#define ONE_CALL_ONLY (G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE)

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
        gimp_procedure_add_string_argument(
            procedure, name, label, help, "",
            param->offset == offsetof(MdlParams, save_palette) ? ONE_CALL_ONLY : G_PARAM_READWRITE);
        break;
    case MDL_PARAM_FILE:
        gimp_procedure_add_file_argument(procedure, name, label, help,
                                         GIMP_FILE_CHOOSER_ACTION_SAVE, TRUE, NULL, ONE_CALL_ONLY);
        break;
    }
}

static void add_object_arguments(GimpProcedure *procedure)
{
    gimp_procedure_add_palette_argument(
        procedure, MDL_PALETTE_ARGUMENT, _("Pal_ette"),
        _("A palette whose colours are the first inks, in its order"), TRUE, NULL, FALSE,
        G_PARAM_READWRITE);
    gimp_procedure_add_drawable_argument(procedure, MDL_DETAIL_ARGUMENT, _("De_tail map"),
                                         _("A channel or layer whose white areas keep more detail"),
                                         TRUE, ONE_CALL_ONLY);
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
    g_auto(MdlOutcome) outcome = {0};
    if (!mdl_job_run(run_mode, image, drawables, config, &outcome, &error))
        return gimp_procedure_new_return_values(procedure, status_of(error), error);
    return mdl_outcome_values(&outcome, procedure);
}

GimpProcedure *mdl_procedure_new(GimpPlugIn *plug_in, const char *name)
{
    GimpProcedure *procedure =
        gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    gimp_procedure_set_image_types(procedure, "*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLES);
    gimp_procedure_set_menu_label(procedure, _("M_DL Partition..."));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Artistic");
    gimp_procedure_set_documentation(
        procedure, _("Divide the layer into regions of flat colour"),
        _("Finds the regions that describe the drawable most briefly, weighing the length of "
          "their boundaries against the colour error inside them, and paints them on a new layer "
          "above it. Only pixels that are selected and visible count. The drawable is unchanged. "
          "Several drawables are partitioned as one stack, and each gets its layer."),
        NULL);
    gimp_procedure_set_attribution(procedure, "The MDL Partition authors", "GPL-3.0-or-later",
                                   "2027");

    for (const MdlParam *param = mdl_param_table; param->name; param++)
        add_argument(procedure, param);
    add_object_arguments(procedure);
    gimp_procedure_add_string_aux_argument(procedure, MDL_JOB_ARGUMENT, _("Job"),
                                           _("The job that was last chosen in the dialog"),
                                           mdl_presets[0].name, G_PARAM_READWRITE);
    mdl_outcome_declare(procedure);
    return procedure;
}
