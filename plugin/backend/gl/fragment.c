/* The sweeps as vertex and fragment shaders, ping-ponging between two framebuffers. */
#include "backend/gl/program.h"
#include "backend/gl/relaxer.h"
#include "layout.h"

extern const char mdl_shader_fullscreen_vert[], mdl_shader_sweep_frag[];
static const MdlGlShaders shaders = {"fragment sweep", .vertex = mdl_shader_fullscreen_vert,
                                     .fragment = mdl_shader_sweep_frag};

/* Array textures, each on the texture unit of its own number. */
enum { SAMPLES, WEIGHT_AND_TOLL, PING, PONG, TEXTURES };

typedef struct {
    MdlGpu *gpu;
    MdlCardField *card;
    GLuint program, vertex_array;
    GLuint textures[TEXTURES];
    GLuint framebuffers[2]; /* onto PING and PONG */
    int layers;             /* of PING and PONG, with up to four channels in each */
    GLenum format;
} Stage;

static MdlTileLimits limits(G_GNUC_UNUSED int channels)
{
    GLint texture_side = 0, viewport[2] = {0};
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture_side);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    return (MdlTileLimits){MIN(texture_side, MIN(viewport[0], viewport[1])), G_MAXSIZE};
}

/* GL takes offsets into a bound buffer as pointers. */
static void *buffer_offset(size_t bytes)
{
    return GSIZE_TO_POINTER(bytes); // NOLINT(performance-no-int-to-ptr)
}

static void define_texture(const Stage *stage, int unit, GLint storage, int layers, GLenum type,
                           size_t offset)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, stage->textures[unit]);
    /* The default filter wants mipmaps, without which every fetch gives black. */
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, storage, stage->card->width, stage->card->height, layers,
                 0, storage == GL_RGBA32F ? GL_RGBA : GL_RED, type, buffer_offset(offset));
}

static gboolean define_textures(const Stage *stage, GError **error)
{
    const MdlCardField *card = stage->card;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, card->planes.name);
    define_texture(stage, SAMPLES, GL_R16, card->channels, GL_UNSIGNED_SHORT, 0);
    define_texture(stage, WEIGHT_AND_TOLL, GL_R8, 2, GL_UNSIGNED_BYTE,
                   mdl_card_field_sample_bytes(card));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    GLint storage = card->lanes == 1 ? GL_R32F : GL_RGBA32F;
    define_texture(stage, PING, storage, stage->layers, GL_FLOAT, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, card->resumed ? card->relaxed.name : 0);
    define_texture(stage, PONG, storage, stage->layers, GL_FLOAT, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return mdl_gl_context_check(stage->gpu->context, "making textures", error);
}

/* Binds a side's framebuffer, with as many layers from `first_layer` on as one draw can write. */
static void attach_layers(const Stage *stage, int side, int first_layer)
{
    GLenum outputs[FRAGMENT_MAX_OUTPUTS];
    int count = MIN(stage->layers, FRAGMENT_MAX_OUTPUTS);
    glBindFramebuffer(GL_FRAMEBUFFER, stage->framebuffers[side]);
    for (int i = 0; i < count; i++) {
        gboolean used = first_layer + i < stage->layers;
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i,
                                  used ? stage->textures[PING + side] : 0, 0, first_layer + i);
        outputs[i] = used ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    glDrawBuffers(count, outputs);
}

static GLint uniform(const Stage *stage, const char *name)
{
    return glGetUniformLocation(stage->program, name);
}

static gboolean draw_in_bands(const Stage *stage, GError **error)
{
    const MdlCardField *card = stage->card;
    int band = (int)MAX(MDL_GL_CALL_SAMPLES / card->channels / card->width, 1);
    for (int top = 0; top < card->height; top += band) {
        glViewport(0, top, card->width, MIN(band, card->height - top));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        if (!mdl_gl_context_submit(stage->gpu->context, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_sweeps(const Stage *stage, const MdlSweep *sweeps, int count,
                           MdlProgress progress, GError **error)
{
    glBindVertexArray(stage->vertex_array);
    glUniform1i(uniform(stage, "samples"), SAMPLES);
    glUniform1i(uniform(stage, "weight_and_toll"), WEIGHT_AND_TOLL);
    glUniform2i(uniform(stage, "size"), stage->card->width, stage->card->height);
    for (int i = 0; i < count; i++) {
        int side = i % 2;
        glUniform1i(uniform(stage, "previous"), PONG - side);
        glUniform1i(uniform(stage, "from_data"), i == 0 && !stage->card->resumed);
        glUniform2f(uniform(stage, "strength"), sweeps[i].sharpness, sweeps[i].stiffness);
        for (int layer = 0; layer < stage->layers; layer += FRAGMENT_MAX_OUTPUTS) {
            attach_layers(stage, side, layer);
            glUniform1i(uniform(stage, "first_layer"), layer);
            if (!draw_in_bands(stage, error))
                return FALSE;
        }
        if (!mdl_progress_report(progress, (i + 1.0) / count, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_layers(const Stage *stage, int side, GError **error)
{
    MdlCardField *card = stage->card;
    size_t layer_bytes = card->pixels * card->lanes * sizeof(float);
    if (!mdl_gl_buffer_reserve(stage->gpu, &card->relaxed, stage->layers * layer_bytes, error))
        return FALSE;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, card->relaxed.name);
    for (int layer = 0; layer < stage->layers; layer++) {
        attach_layers(stage, side, layer);
        glReadPixels(0, 0, card->width, card->height, stage->format, GL_FLOAT,
                     buffer_offset(layer * layer_bytes));
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return mdl_gl_context_check(stage->gpu->context, "reading a framebuffer", error);
}

static gboolean relax(MdlGpu *gpu, MdlCardField *card, const MdlSweep *sweeps, int count,
                      MdlProgress progress, GError **error)
{
    Stage stage = {.gpu = gpu,
                   .card = card,
                   .program = mdl_gl_program_use(gpu, &shaders, card->channels, error),
                   .layers = FRAGMENT_LAYERS(card->channels),
                   .format = card->lanes == 1 ? GL_RED : GL_RGBA};
    if (!stage.program)
        return FALSE;
    glGenVertexArrays(1, &stage.vertex_array);
    glGenTextures(TEXTURES, stage.textures);
    glGenFramebuffers(2, stage.framebuffers);
    gboolean done = define_textures(&stage, error) &&
                    run_sweeps(&stage, sweeps, count, progress, error) &&
                    read_layers(&stage, (count - 1) % 2, error);
    glDeleteFramebuffers(2, stage.framebuffers);
    glDeleteTextures(TEXTURES, stage.textures);
    glDeleteVertexArrays(1, &stage.vertex_array);
    return done;
}

const MdlGlRelaxer mdl_gl_fragment_relaxer = {{3, 3}, 4, limits, relax};
