/* What the plug-in tells GIMP about itself. */
#pragma once

#include <libgimp/gimp.h>

#define MDL_PROCEDURE_NAME "plug-in-mdl-partition"

GimpProcedure *mdl_procedure_new(GimpPlugIn *plug_in, const char *name);
