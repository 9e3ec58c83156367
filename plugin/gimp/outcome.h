/* What a call returns. */
#pragma once

#include "base/params.h"

#include <libgimp/gimp.h>

typedef struct {
    GimpLayer **layers; /* one layer or group per drawable, then NULL */
    int regions;
    MdlBackendKind backend;
    char *inks;
    double noise, bits;
    /* These are NULL unless they were asked for. */
    GimpLayer *outlines, *sheet;
    GimpImage *labels;
    GimpPath **paths;
    char *palette;
} MdlOutcome;

void mdl_outcome_declare(GimpProcedure *procedure);
GimpValueArray *mdl_outcome_values(const MdlOutcome *outcome, GimpProcedure *procedure);

void mdl_outcome_clear(MdlOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlOutcome, mdl_outcome_clear)
