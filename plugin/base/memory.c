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

void *mdl_alloc(size_t count, size_t size, GError **error)
{
    if (error && *error)
        return NULL;
    void *memory = g_try_malloc_n(MAX(count, 1), size);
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
