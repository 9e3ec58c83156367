/* A back end that times each step of another's solvers. */
#pragma once

#include "base/solver.h"

typedef enum {
    STAGE_UPLOAD,
    STAGE_SEED,
    STAGE_MERGE,
    STAGE_NUDGE,
    STAGE_CUT,
    STAGE_DOWNLOAD,
    STAGE_COUNT
} Stage;

extern const char *const stage_names[STAGE_COUNT];

typedef struct {
    double seconds[STAGE_COUNT];
    int calls[STAGE_COUNT];
} StageTimes;

typedef struct {
    MdlBackend backend;
    MdlBackend *inner;
    StageTimes times; /* grows with every step */
} TimedBackend;

/* Borrows `inner`, and needs no closing. */
TimedBackend timed_backend(MdlBackend *inner);
