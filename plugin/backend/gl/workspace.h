/* A partition under construction on the card, and what its stages share. */
#pragma once

#include "backend/gl/card-field.h"
#include "backend/gl/program.h"
#include "layout.h"

/* Starts zeroed, and keeps its buffers from one picture to the next. The shaders describe them. */
typedef struct {
    MdlGpu *gpu;
    MdlCardField card; /* once the seeds are found, its two float buffers hold the edges */
    MdlGlBuffer labels, colors, forest, ledger, sums, choices, table;
    uint32_t counters[COUNTERS]; /* as last read; COUNTER_ROOTS is the highest label plus one */
} MdlWorkspace;

/* Uploads the field, and makes room for all that grows with its pixels alone. */
gboolean mdl_workspace_fill(MdlWorkspace *work, const MdlField *field, GError **error);

/* Deletes the buffers. */
void mdl_workspace_clear(MdlWorkspace *work);

/* Makes a shader that includes field.glsl current, with its buffers and the picture's size. */
gboolean mdl_workspace_use(MdlWorkspace *work, const MdlGlShaders *shaders, GError **error);

/* Runs one phase of the current shader. Its threads each sweep about `samples` samples. */
gboolean mdl_workspace_run(MdlWorkspace *work, int phase, size_t threads, int samples,
                           GError **error);

/* Waits for the card. */
gboolean mdl_workspace_read_counters(MdlWorkspace *work, GError **error);

/* The size of `count` records in `colors`. Those in `sums` are twice as large. */
static inline size_t mdl_workspace_color_bytes(const MdlWorkspace *work, size_t count)
{
    return count * (work->card.channels + 1) * sizeof(float);
}
