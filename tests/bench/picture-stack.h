/* Several picture files as the channels of one picture. */
#pragma once

#include "base/picture.h"

typedef struct {
    MdlPicture *picture; /* its coverage is the least of the files' */
    int count, channels[MDL_MAX_CHANNELS];
} PictureStack;

/* Fills a zeroed stack from files of one size and depth. `others` ends with NULL; it and
 * `detail_path` may be NULL. */
gboolean picture_stack_read(PictureStack *stack, const char *first, char *const *others,
                            const char *detail_path, GError **error);

/* Writes the channels of `result` as a PNG per file: NAME.png, NAME-2.png and so on. */
gboolean picture_stack_write(const PictureStack *stack, const MdlPicture *result, const char *path,
                             GError **error);

static inline void picture_stack_clear(PictureStack *stack)
{
    g_clear_pointer(&stack->picture, mdl_picture_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureStack, picture_stack_clear)
