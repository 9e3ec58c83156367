#include "gimp/outcome.h"

#include <glib/gi18n.h>

void mdl_outcome_declare(GimpProcedure *procedure)
{
    const GParamFlags flags = G_PARAM_READWRITE;
    gimp_procedure_add_layer_return_value(procedure, "layer", _("Layer"),
                                          _("The new layer, or the group of inks"), FALSE, flags);
    gimp_procedure_add_int_return_value(procedure, "regions", _("Regions"),
                                        _("The number of regions"), 0, G_MAXINT, 0, flags);
    gimp_procedure_add_string_return_value(procedure, "backend-used", _("Back end"),
                                           _("The back end that did the work"), NULL, flags);
    gimp_procedure_add_string_return_value(
        procedure, "inks-used", _("Inks"),
        _("The inks as \"#rrggbb #rrggbb\"; empty if the colours are not limited"), NULL, flags);
    gimp_procedure_add_double_return_value(
        procedure, "noise-found", _("Noise"),
        _("In denoise mode, the noise's standard deviation on channels from 0 to 1"), 0,
        G_MAXDOUBLE, 0, flags);
    gimp_procedure_add_double_return_value(procedure, "bits", _("Bits"),
                                           _("In denoise mode, the length of the description"),
                                           -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
    gimp_procedure_add_core_object_array_return_value(procedure, "layers", _("Layers"),
                                                      _("The new layer or group of each drawable"),
                                                      GIMP_TYPE_LAYER, flags);
    gimp_procedure_add_core_object_array_return_value(
        procedure, "line-layers", _("Line layers"),
        _("The outline layer and the paint-by-number group, as far as they were asked for"),
        GIMP_TYPE_LAYER, flags);
    /* A number, because Script-Fu warns of each object that is missing. */
    gimp_procedure_add_int_return_value(procedure, "label-image", _("Label image"),
                                        _("The ID of the label map, which is a new image, or -1"),
                                        -1, G_MAXINT, -1, flags);
    gimp_procedure_add_core_object_array_return_value(procedure, "new-paths", _("Paths"),
                                                      _("The new paths"), GIMP_TYPE_PATH, flags);
    gimp_procedure_add_string_return_value(procedure, "new-palette", _("Palette"),
                                           _("The name of the saved palette, or empty"), NULL,
                                           flags);
}

GimpValueArray *mdl_outcome_values(const MdlOutcome *outcome, GimpProcedure *procedure)
{
    static GimpPath *const no_paths[] = {NULL};
    GimpValueArray *values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
    int at = 1;
    g_value_set_object(gimp_value_array_index(values, at++), outcome->layers[0]);
    g_value_set_int(gimp_value_array_index(values, at++), outcome->regions);
    g_value_set_string(gimp_value_array_index(values, at++), mdl_backend_name(outcome->backend));
    g_value_set_string(gimp_value_array_index(values, at++), outcome->inks ? outcome->inks : "");
    g_value_set_double(gimp_value_array_index(values, at++), outcome->noise);
    g_value_set_double(gimp_value_array_index(values, at++), outcome->bits);
    g_value_set_boxed(gimp_value_array_index(values, at++), outcome->layers);
    GimpLayer *lines[] = {outcome->outlines, outcome->sheet, NULL};
    g_value_set_boxed(gimp_value_array_index(values, at++), lines[0] ? lines : lines + 1);
    g_value_set_int(gimp_value_array_index(values, at++), gimp_image_get_id(outcome->labels));
    g_value_set_boxed(gimp_value_array_index(values, at++),
                      outcome->paths ? outcome->paths : no_paths);
    g_value_set_string(gimp_value_array_index(values, at),
                       outcome->palette ? outcome->palette : "");
    return values;
}

void mdl_outcome_clear(MdlOutcome *outcome)
{
    g_free(outcome->layers);
    g_free(outcome->inks);
    g_free(outcome->paths);
    g_free(outcome->palette);
}
