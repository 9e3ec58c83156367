#include "gimp/procedure.h"

G_DECLARE_FINAL_TYPE(MdlPlugIn, mdl_plug_in, MDL, PLUG_IN, GimpPlugIn)

struct _MdlPlugIn {
    GimpPlugIn parent;
};

G_DEFINE_TYPE(MdlPlugIn, mdl_plug_in, GIMP_TYPE_PLUG_IN)

static GList *query_procedures(G_GNUC_UNUSED GimpPlugIn *plug_in)
{
    return g_list_append(NULL, g_strdup(MDL_PROCEDURE_NAME));
}

static void mdl_plug_in_class_init(MdlPlugInClass *class)
{
    GIMP_PLUG_IN_CLASS(class)->query_procedures = query_procedures;
    GIMP_PLUG_IN_CLASS(class)->create_procedure = mdl_procedure_new;
}

static void mdl_plug_in_init(G_GNUC_UNUSED MdlPlugIn *plug_in)
{
}

GIMP_MAIN(mdl_plug_in_get_type())
