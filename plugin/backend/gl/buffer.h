/* Memory on the card, and transfers to and from it. */
#pragma once

#include "backend/gl/gpu.h"

/* Makes room for `bytes`. The contents are lost if the buffer has to grow. */
gboolean mdl_gl_buffer_reserve(MdlGpu *gpu, MdlGlBuffer *buffer, size_t bytes, GError **error);

/* Deletes the buffer, and leaves it zeroed. */
void mdl_gl_buffer_clear(MdlGlBuffer *buffer);

/* The most bytes of one buffer that a compute shader can reach. */
size_t mdl_gl_storage_limit(void);

/* Like mdl_gl_buffer_reserve, but fails past that limit too. */
gboolean mdl_gl_storage_reserve(MdlGpu *gpu, MdlGlBuffer *buffer, size_t bytes, GError **error);

void mdl_gl_storage_bind(GLuint binding, const MdlGlBuffer *buffer);
void mdl_gl_storage_zero(const MdlGlBuffer *buffer, size_t start, size_t bytes);

/* Produces or consumes the part of a transfer that starts `offset` bytes into it. Runs on several
 * threads at once. Parts start at multiples of 16 bytes. */
typedef void (*MdlGlCopyFunc)(void *part, size_t offset, size_t bytes, const void *data);

typedef struct {
    const MdlGlBuffer *buffer;
    size_t start, bytes; /* the range of the buffer */
    MdlGlCopyFunc copy;
    const void *data;
} MdlGlTransfer;

/* Both overlap the host's copying with the bus's. */
gboolean mdl_gl_upload(MdlGpu *gpu, const MdlGlTransfer *transfer, GError **error);
gboolean mdl_gl_download(MdlGpu *gpu, const MdlGlTransfer *transfer, GError **error);

/* The same, between plain memory and the start of a buffer. */
gboolean mdl_gl_write(MdlGpu *gpu, const MdlGlBuffer *to, const void *from, size_t bytes,
                      GError **error);
gboolean mdl_gl_read(MdlGpu *gpu, const MdlGlBuffer *from, void *to, size_t bytes, GError **error);
