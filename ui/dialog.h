#pragma once

#include "ui/worker.h"

#include <libgimp/gimp.h>

/* Reads the settings that the config stands for at this moment. */
typedef gboolean (*MdlSettingsFunc)(void *data, MdlSettings *settings, GError **error);

typedef struct {
    GimpProcedureConfig *config;
    GimpImage *image;
    const MdlSnapshot *source;
    MdlSettingsFunc read_settings;
    void *data;
} MdlSubject;

/* Lets the user edit the config, with `worker` computing the preview. Returns FALSE on Cancel. */
gboolean mdl_dialog_run(const MdlSubject *subject, MdlWorker *worker);
