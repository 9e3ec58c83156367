/* The text of the `inks` setting. */
#pragma once

#include "base/params.h"

#include <stdint.h>

typedef struct {
    int count;
    uint8_t rgb[MDL_MAX_INKS][3]; /* sRGB */
} MdlInkList;

/* Reads colours of three or six hexadecimal digits, with or without '#', between white space,
 * commas or semicolons. NULL and blank text give an empty list. Fails with MDL_ERROR_ARGUMENT,
 * quoting the bad word. */
gboolean mdl_ink_list_parse(const char *text, MdlInkList *list, GError **error);

/* As "#rrggbb #rrggbb". Free it with g_free. */
char *mdl_ink_list_format(const MdlInkList *list);
