#include "backend/gl/buffer.h"

/* A chunk crosses the bus at once; a part is one thread's share of it. */
#define CHUNK_BYTES ((size_t)8 << 20)
#define PART_BYTES ((size_t)128 << 10)

static void bind_with_room(GLenum target, MdlGlBuffer *buffer, size_t bytes, GLenum usage)
{
    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    glBindBuffer(target, buffer->name);
    if (bytes > buffer->capacity) {
        /* Shaders read whole words. */
        buffer->capacity = (bytes + 3) / 4 * 4;
        glBufferData(target, (GLsizeiptr)buffer->capacity, NULL, usage);
    }
}

gboolean mdl_gl_buffer_reserve(MdlGpu *gpu, MdlGlBuffer *buffer, size_t bytes, GError **error)
{
    bind_with_room(GL_COPY_WRITE_BUFFER, buffer, bytes, GL_STATIC_COPY);
    if (mdl_gl_context_check(gpu->context, "allocating memory", error))
        return TRUE;
    buffer->capacity = 0;
    return FALSE;
}

static size_t chunk_bytes(const MdlGlTransfer *transfer, size_t offset)
{
    return MIN(CHUNK_BYTES, transfer->bytes - offset);
}

static MdlGlBuffer *slot_for(MdlGlBuffer slots[MDL_GL_STAGING_SLOTS], size_t offset)
{
    return &slots[offset / CHUNK_BYTES % MDL_GL_STAGING_SLOTS];
}

/* Maps the staging buffer bound for reading, which waits for the bus to finish with it. */
static gboolean copy_chunk(MdlGpu *gpu, const MdlGlTransfer *transfer, size_t offset,
                           GLbitfield access, GError **error)
{
    const char *activity = access & GL_MAP_READ_BIT ? "sending results" : "receiving data";
    size_t bytes = chunk_bytes(transfer, offset);
    char *chunk = glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, access);
    gboolean intact = FALSE;
    if (chunk) {
#pragma omp parallel for if (bytes > PART_BYTES)
        for (size_t at = 0; at < bytes; at += PART_BYTES)
            transfer->copy(chunk + at, offset + at, MIN(PART_BYTES, bytes - at), transfer->data);
        intact = glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    return mdl_gl_context_check(gpu->context, activity, error) &&
           (intact || mdl_gl_fail(error, activity, "it lost a buffer"));
}

gboolean mdl_gl_upload(MdlGpu *gpu, const MdlGlTransfer *transfer, GError **error)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, transfer->buffer->name);
    for (size_t offset = 0; offset < transfer->bytes; offset += CHUNK_BYTES) {
        size_t bytes = chunk_bytes(transfer, offset);
        bind_with_room(GL_COPY_READ_BUFFER, slot_for(gpu->outbound, offset), bytes, GL_STREAM_DRAW);
        if (!copy_chunk(gpu, transfer, offset, GL_MAP_WRITE_BIT, error))
            return FALSE;
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0,
                            (GLintptr)(transfer->start + offset), (GLsizeiptr)bytes);
        glFlush();
    }
    return mdl_gl_context_check(gpu->context, "receiving data", error);
}

static void request_chunk(MdlGpu *gpu, const MdlGlTransfer *transfer, size_t offset)
{
    if (offset >= transfer->bytes)
        return;
    size_t bytes = chunk_bytes(transfer, offset);
    glBindBuffer(GL_COPY_READ_BUFFER, transfer->buffer->name);
    bind_with_room(GL_COPY_WRITE_BUFFER, slot_for(gpu->inbound, offset), bytes, GL_STREAM_READ);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                        (GLintptr)(transfer->start + offset), 0, (GLsizeiptr)bytes);
    glFlush();
}

gboolean mdl_gl_download(MdlGpu *gpu, const MdlGlTransfer *transfer, GError **error)
{
    request_chunk(gpu, transfer, 0);
    for (size_t offset = 0; offset < transfer->bytes; offset += CHUNK_BYTES) {
        request_chunk(gpu, transfer, offset + CHUNK_BYTES);
        glBindBuffer(GL_COPY_READ_BUFFER, slot_for(gpu->inbound, offset)->name);
        if (!copy_chunk(gpu, transfer, offset, GL_MAP_READ_BIT, error))
            return FALSE;
    }
    return TRUE;
}
