/* What a processor must offer to run the pipeline. The schedule stays in the engine. */
#pragma once

#include "base/field.h"
#include "base/params.h"
#include "base/progress.h"

/* One GNC sweep, in the terms of shaders/rule.h. */
typedef struct {
    float sharpness; /* 1 / s^2 */
    float stiffness; /* lambda / s^2 */
} MdlSweep;

/* The values u are planes laid out like the field's samples, with 1 for 65535. */
typedef struct {
    const MdlSweep *sweeps;
    int count;          /* at least 1 */
    const float *start; /* NULL for u = z */
    float *relaxed;     /* the result; not the same memory as `start` */
} MdlRelaxation;

typedef struct MdlBackend MdlBackend;
typedef struct MdlSolver MdlSolver;

/* A back end serves one call at a time, from any thread. A GPU's failures are MDL_ERROR_DEVICE. */
struct MdlBackend {
    MdlBackendKind kind;

    gboolean (*relax)(MdlBackend *backend, const MdlField *field, MdlRelaxation job,
                      MdlProgress progress, GError **error);

    /* Keeps the later stages on the device too. NULL where they run on the CPU. */
    MdlSolver *(*new_solver)(MdlBackend *backend, const MdlField *field, GError **error);

    void (*close)(MdlBackend *backend);
};
