/* Visits the few flagged pixels of a row without a branch per pixel: a vectorised loop writes a
 * byte of flags for each, and this skips eight bytes at a time. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Appends first + 8 * index + bit to `list` for every bit set, and returns how many.
 * Clears the eight bytes after the row. */
static inline int mdl_flags_list(uint8_t *flags, int length, unsigned first, uint16_t *list)
{
    int count = 0;
    memset(flags + length, 0, sizeof(uint64_t));
    for (int i = 0; i < length; i += 8) {
        uint64_t word;
        memcpy(&word, flags + i, sizeof word);
        for (word = GUINT64_FROM_LE(word); word; word &= word - 1)
            list[count++] = (uint16_t)(first + 8 * i + __builtin_ctzll(word));
    }
    return count;
}
