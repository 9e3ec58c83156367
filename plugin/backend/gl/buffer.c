#include "backend/gl/buffer.h"

#include <string.h>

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

void mdl_gl_buffer_clear(MdlGlBuffer *buffer)
{
    glDeleteBuffers(1, &buffer->name);
    *buffer = (MdlGlBuffer){0};
}

size_t mdl_gl_storage_limit(void)
{
    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    /* The shaders index with ints. */
    return MIN(block_bytes, G_MAXINT);
}

gboolean mdl_gl_storage_reserve(MdlGpu *gpu, MdlGlBuffer *buffer, size_t bytes, GError **error)
{
    if (bytes > mdl_gl_storage_limit())
        return mdl_gl_fail(error, "allocating memory", "the picture is too large for it");
    return bytes <= buffer->capacity || mdl_gl_buffer_reserve(gpu, buffer, bytes, error);
}

void mdl_gl_storage_bind(GLuint binding, const MdlGlBuffer *buffer)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->name);
}

void mdl_gl_storage_zero(const MdlGlBuffer *buffer, size_t start, size_t bytes)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)start, (GLsizeiptr)bytes,
                         GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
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

static void copy_from_host(void *part, size_t offset, size_t bytes, const void *host)
{
    memcpy(part, (const char *)host + offset, bytes);
}

static void copy_to_host(void *part, size_t offset, size_t bytes, const void *host)
{
    memcpy(*(char *const *)host + offset, part, bytes);
}

gboolean mdl_gl_write(MdlGpu *gpu, const MdlGlBuffer *to, const void *from, size_t bytes,
                      GError **error)
{
    return mdl_gl_upload(gpu, &(MdlGlTransfer){to, 0, bytes, copy_from_host, from}, error);
}

gboolean mdl_gl_read(MdlGpu *gpu, const MdlGlBuffer *from, void *to, size_t bytes, GError **error)
{
    return mdl_gl_download(gpu, &(MdlGlTransfer){from, 0, bytes, copy_to_host, (void *)&to}, error);
}
