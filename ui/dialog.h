#pragma once

#include "bridge/snapshot.h"

#include <libgimp/gimp.h>

/* Reads the settings that the config stands for at this moment. */
typedef gboolean (*MdlSettingsFunc)(void *data, MdlSettings *settings, GError **error);

typedef struct {
    GimpProcedureConfig *config;
    GimpImage *image;
    const MdlSnapshot *source;
    MdlRunner *runner;
    MdlSettingsFunc read_settings;
    void *data;
} MdlSubject;

/* Lets the user edit the config; returns FALSE on Cancel. If the preview has finished with the
 * final settings, the caller gets its partition in `partition`. The runner is idle again on return.
 */
gboolean mdl_dialog_run(const MdlSubject *subject, MdlPartition **partition);
