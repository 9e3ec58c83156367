/* A GPU being opened on a thread of its own, which can take longer than a whole job on the CPU. */
#pragma once

#include "base/backend.h"

typedef struct MdlOpening MdlOpening;

typedef struct {
    MdlBackend *backend; /* NULL if there is none */
    GError *error;       /* why a named back end is missing */
    double pace;         /* for `auto`: what mdl_payoff_measure_pace found */
} MdlOpened;

/* MDL_BACKEND_AUTO takes the first real GPU in mdl_device_table that does its work. */
MdlOpening *mdl_opening_start(MdlBackendKind kind);

/* NULL if it is still under way after `seconds`. The result belongs to the opening. */
MdlOpened *mdl_opening_wait(MdlOpening *opening, double seconds);

/* Closes the back end. Never waits for one that is still opening, now or at exit. */
void mdl_opening_free(MdlOpening *opening);
