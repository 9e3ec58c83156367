/* The GLSL back ends: a relaxer, applied tile by tile, and for compute shaders a whole solver. */
#include "backend/gl/card-solver.h"
#include "backend/gl/relaxer.h"

typedef struct {
    MdlBackend backend;
    const MdlGlRelaxer *relaxer;
    MdlGpu gpu;
    MdlCardField card;
    MdlWorkspace idle_workspace;
} GlBackend;

static gboolean relax_tiles(GlBackend *self, const MdlField *field, MdlRelaxation job,
                            MdlProgress progress, GError **error)
{
    /* Each sweep carries the error from a window's cut edge one pixel further in. */
    MdlTiling tiling;
    if (!mdl_tiling_plan(&tiling, field->width, field->height, field->channels, job.count,
                         self->relaxer->limits(field->channels), error))
        return FALSE;
    self->card.lanes = field->channels == 1 ? 1 : self->relaxer->lanes;
    int count = (int)mdl_tiling_count(tiling);
    for (int i = 0; i < count; i++) {
        MdlTile tile = mdl_tiling_with_halo(tiling, i, job.count);
        MdlProgress share = mdl_progress_part(progress, (double)i / count, (i + 1.0) / count);
        if (!mdl_card_field_upload(&self->gpu, &self->card, field, tile.window, error) ||
            (job.start && !mdl_card_field_resume(&self->gpu, &self->card, field, tile.window,
                                                 job.start, error)) ||
            !self->relaxer->relax(&self->gpu, &self->card, job.sweeps, job.count, share, error) ||
            !mdl_card_field_download(&self->gpu, &self->card, field, tile, job.relaxed, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean relax(MdlBackend *backend, const MdlField *field, MdlRelaxation job,
                      MdlProgress progress, GError **error)
{
    GlBackend *self = (GlBackend *)backend;
    if (!mdl_gl_context_enter(self->gpu.context, error))
        return FALSE;
    gboolean done = relax_tiles(self, field, job, progress, error);
    mdl_gl_context_leave(self->gpu.context);
    return done;
}

static MdlSolver *new_solver(MdlBackend *backend, const MdlField *field, GError **error)
{
    GlBackend *self = (GlBackend *)backend;
    return mdl_card_solver_new(&self->gpu, &self->idle_workspace, field, error);
}

static void close_backend(MdlBackend *backend)
{
    GlBackend *self = (GlBackend *)backend;
    mdl_gl_context_free(self->gpu.context);
    g_hash_table_unref(self->gpu.programs);
    g_free(self);
}

MdlBackend *mdl_module_open(MdlBackendKind kind, MdlRenderers renderers, GError **error)
{
    const MdlGlRelaxer *relaxer =
        kind == MDL_BACKEND_GLSL_COMPUTE ? &mdl_gl_compute_relaxer : &mdl_gl_fragment_relaxer;
    MdlGlContext *context = mdl_gl_context_new(relaxer->version, renderers, error);
    if (!context)
        return NULL;
    GlBackend *self = g_new(GlBackend, 1);
    *self = (GlBackend){
        .backend = {.kind = kind, .relax = relax, .close = close_backend},
        .relaxer = relaxer,
        .gpu = {.context = context,
                .programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
    };
    if (kind == MDL_BACKEND_GLSL_COMPUTE)
        self->backend.new_solver = new_solver;
    return &self->backend;
}
