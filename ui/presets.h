/* The jobs that the dialog offers, each a set of settings. */
#pragma once

#include <libgimp/gimp.h>

/* An auxiliary argument, which GIMP saves with the settings but scripts do not see. */
#define MDL_JOB_ARGUMENT "job"

typedef struct {
    const char *name, *label, *help;
    const char *settings;    /* as "NAME=VALUE NAME=VALUE"; the others take their defaults */
    double width_share;      /* min-width, over the side of a square of the picture's area */
    const char *featured[3]; /* settings that come out of their folds; ends with NULL */
} MdlPreset;

/* Ends with a NULL name. The first is the defaults. */
extern const MdlPreset mdl_presets[];

/* The one that the config names, or the first. */
const MdlPreset *mdl_preset_current(GObject *config);

/* Keeps the back end, the detail map and the names that the user has typed. */
void mdl_preset_apply(const MdlPreset *preset, GObject *config, GeglRectangle area);

/* Names an SVG file that does not exist yet, if the current job features one and it has none. Takes
 * such a name back if the job does not. */
void mdl_preset_suggest_file(GObject *config, GimpImage *image);
