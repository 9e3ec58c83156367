#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>
#include <sys/mman.h>

/* Faulting in a plane page by page costs more than most passes over it. */
static void ask_for_huge_pages(char *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    size_t lead = -(uintptr_t)memory % huge_page;
    if (bytes >= lead + huge_page)
        madvise(memory + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

/* GLib, GEGL and Cairo end the process when they get no memory, so the large blocks, which can
 * fail gracefully, must be the ones that do. This covers GEGL's tile cache and the small blocks. */
static gboolean leaves_a_reserve(size_t taken)
{
    const size_t large = (size_t)256 << 10, reserve = (size_t)128 << 20;
    if (taken < large)
        return TRUE;
    void *trial = mmap(NULL, reserve, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && munmap(trial, reserve) == 0;
}

void *mdl_alloc(size_t count, size_t size, GError **error)
{
    if (error && *error)
        return NULL;
    void *memory = g_try_malloc_n(MAX(count, 1), size);
    if (memory && !leaves_a_reserve(count * size))
        g_clear_pointer(&memory, g_free);
    if (memory)
        ask_for_huge_pages(memory, count * size);
    else
        mdl_out_of_memory(error);
    return memory;
}

gboolean mdl_out_of_memory(GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_MEMORY,
                        "There is not enough memory for a picture of this size");
    return FALSE;
}
