/* The sweeps as compute shaders, between two storage buffers. */
#include "backend/gl/program.h"
#include "backend/gl/relaxer.h"
#include "layout.h"

extern const char mdl_shader_sweep_comp[], mdl_shader_fused_sweeps_comp[];
static const MdlGlShaders single = {"sweep", .compute = mdl_shader_sweep_comp};
static const MdlGlShaders fused = {"fused sweeps", .compute = mdl_shader_fused_sweeps_comp};

static MdlTileLimits limits(int channels)
{
    return (MdlTileLimits){G_MAXINT, mdl_gl_storage_limit() / (channels * sizeof(float))};
}

/* A thin picture would leave most of each square idle. */
static gboolean fusing_pays(const MdlCardField *card)
{
    return card->channels <= FUSED_MAX_CHANNELS && MIN(card->width, card->height) >= FUSED_SIDE;
}

static gboolean dispatch_single(MdlGpu *gpu, const MdlCardField *card, GError **error)
{
    return mdl_gl_dispatch(gpu, mdl_gl_groups(card->pixels, GROUP_THREADS),
                           (size_t)GROUP_THREADS * card->channels, error);
}

static gboolean dispatch_fused(MdlGpu *gpu, const MdlCardField *card, int depth, GError **error)
{
    int core = FUSED_SIDE - 2 * depth;
    glUniform1i(UNIFORM_DEPTH, depth);
    return mdl_gl_dispatch(gpu,
                           mdl_gl_groups(card->width, core) * mdl_gl_groups(card->height, core),
                           (size_t)FUSED_SIDE * FUSED_SIDE * card->channels * depth, error);
}

static gboolean relax(MdlGpu *gpu, MdlCardField *card, const MdlSweep *sweeps, int count,
                      MdlProgress progress, GError **error)
{
    gboolean fuse = fusing_pays(card);
    size_t bytes = card->pixels * card->channels * sizeof(float);
    if (!mdl_gl_buffer_reserve(gpu, &card->relaxed, bytes, error) ||
        !mdl_gl_buffer_reserve(gpu, &card->spare, bytes, error) ||
        !mdl_gl_program_use(gpu, fuse ? &fused : &single, card->channels, error))
        return FALSE;
    glUniform2i(UNIFORM_SIZE, card->width, card->height);
    mdl_gl_storage_bind(BINDING_FIELD, &card->planes);

    for (int done = 0; done < count;) {
        int depth = fuse ? MIN(FUSED_MAX_DEPTH, count - done) : 1;
        MdlGlBuffer previous = card->relaxed;
        card->relaxed = card->spare;
        card->spare = previous;
        mdl_gl_storage_bind(BINDING_PREVIOUS, &card->spare);
        mdl_gl_storage_bind(BINDING_NEXT, &card->relaxed);
        glUniform1i(UNIFORM_FROM_DATA, done == 0 && !card->resumed);
        glUniform2fv(UNIFORM_SWEEPS, depth, (const GLfloat *)(sweeps + done));
        done += depth;
        if (!(fuse ? dispatch_fused(gpu, card, depth, error) : dispatch_single(gpu, card, error)) ||
            !mdl_progress_report(progress, (double)done / count, error))
            return FALSE;
    }
    return TRUE;
}

const MdlGlRelaxer mdl_gl_compute_relaxer = {{4, 3}, 1, limits, relax};
