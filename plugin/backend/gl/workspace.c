#include "backend/gl/workspace.h"

gboolean mdl_workspace_fill(MdlWorkspace *work, const MdlField *field, GError **error)
{
    MdlGpu *gpu = work->gpu;
    /* Every pixel may be a region, and label 0 is one more. */
    size_t members = field->pixels + 1;
    size_t ledger_words = COUNTERS + mdl_gl_groups(members, RANK_SPAN) * RANK_WORDS;
    size_t field_bytes = field->pixels * (field->channels + 1) * sizeof(uint16_t);
    return mdl_gl_storage_reserve(gpu, &work->card.planes, field_bytes, error) &&
           mdl_gl_storage_reserve(gpu, &work->labels, field->pixels * sizeof(uint32_t), error) &&
           mdl_gl_storage_reserve(gpu, &work->forest, members * sizeof(uint32_t), error) &&
           mdl_gl_storage_reserve(gpu, &work->ledger, ledger_words * sizeof(uint32_t), error) &&
           mdl_card_field_upload(gpu, &work->card, field,
                                 (MdlRect){0, 0, field->width, field->height}, error);
}

void mdl_workspace_clear(MdlWorkspace *work)
{
    MdlGlBuffer *buffers[] = {
        &work->card.planes, &work->card.relaxed, &work->card.spare, &work->labels,  &work->colors,
        &work->forest,      &work->ledger,       &work->sums,       &work->choices, &work->table};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        mdl_gl_buffer_clear(buffers[i]);
}

gboolean mdl_workspace_use(MdlWorkspace *work, const MdlGlShaders *shaders, GError **error)
{
    if (!mdl_gl_program_use(work->gpu, shaders, work->card.channels, error))
        return FALSE;
    glUniform2i(UNIFORM_SIZE, work->card.width, work->card.height);
    const MdlGlBuffer *buffers[] = {
        [BINDING_FIELD] = &work->card.planes, [BINDING_PREVIOUS] = &work->card.relaxed,
        [BINDING_NEXT] = &work->card.spare,   [BINDING_LABELS] = &work->labels,
        [BINDING_FOREST] = &work->forest,     [BINDING_COLORS] = &work->colors,
        [BINDING_SUMS] = &work->sums,         [BINDING_LEDGER] = &work->ledger};
    for (GLuint binding = 0; binding < G_N_ELEMENTS(buffers); binding++)
        mdl_gl_storage_bind(binding, buffers[binding]);
    return TRUE;
}

gboolean mdl_workspace_run(MdlWorkspace *work, int phase, size_t threads, int samples,
                           GError **error)
{
    glUniform1i(UNIFORM_PHASE, phase);
    return mdl_gl_dispatch(work->gpu, mdl_gl_groups(threads, GROUP_THREADS),
                           (size_t)GROUP_THREADS * samples, error);
}

gboolean mdl_workspace_read_counters(MdlWorkspace *work, GError **error)
{
    work->gpu->queued_samples = 0;
    return mdl_gl_read(work->gpu, &work->ledger, work->counters, sizeof work->counters, error);
}
