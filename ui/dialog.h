#pragma once

#include "backend/runner.h"
#include "bridge/snapshot.h"

#include <libgimp/gimp.h>

/* Lets the user edit `config`; returns FALSE on Cancel. If the preview has finished with the final
 * settings, the caller gets its partition in `partition`. `runner` is idle again on return. */
gboolean mdl_dialog_run(GimpProcedureConfig *config, const MdlSnapshot *source, MdlRunner *runner,
                        MdlPartition **partition);
