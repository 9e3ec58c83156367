#include "picture-stack.h"

#include "base/error.h"
#include "base/memory.h"
#include "picture-file.h"

#include <string.h>

static size_t pixels_of(const MdlPicture *picture)
{
    return (size_t)picture->width * picture->height;
}

static void copy_channels(const MdlPicture *from, int from_channel, MdlPicture *to, int to_channel,
                          int count)
{
    size_t size = mdl_sample_size(from->type);
    for (size_t i = 0; i < pixels_of(from); i++)
        memcpy((char *)to->samples + (i * to->channels + to_channel) * size,
               (const char *)from->samples + (i * from->channels + from_channel) * size,
               count * size);
}

static MdlPicture *read_same_size(const char *path, const MdlPicture *model, GError **error)
{
    g_autoptr(MdlPicture) picture = picture_file_read(path, error);
    if (!picture || (picture->width == model->width && picture->height == model->height))
        return g_steal_pointer(&picture);
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                "%s has %d x %d pixels, and the input %d x %d", path, picture->width,
                picture->height, model->width, model->height);
    return NULL;
}

static gboolean add_file(PictureStack *stack, const char *path, GError **error)
{
    g_autoptr(MdlPicture) old = g_steal_pointer(&stack->picture);
    g_autoptr(MdlPicture) added = read_same_size(path, old, error);
    if (!added)
        return FALSE;
    if (added->type != old->type) {
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "%s differs from the input in bit depth",
                    path);
        return FALSE;
    }
    MdlPicture *both = stack->picture =
        mdl_picture_new(old->width, old->height, old->channels + added->channels, old->type, error);
    if (!both)
        return FALSE;
    copy_channels(old, 0, both, 0, old->channels);
    copy_channels(added, 0, both, old->channels, added->channels);
    both->coverage =
        old->coverage ? g_steal_pointer(&old->coverage) : g_steal_pointer(&added->coverage);
    for (size_t i = 0; both->coverage && added->coverage && i < pixels_of(both); i++)
        both->coverage[i] = MIN(both->coverage[i], added->coverage[i]);
    stack->channels[stack->count++] = added->channels;
    return TRUE;
}

static gboolean add_detail(MdlPicture *picture, const char *path, GError **error)
{
    g_autoptr(MdlPicture) map = read_same_size(path, picture, error);
    picture->detail = map ? MDL_NEW(uint8_t, pixels_of(map), error) : NULL;
    if (!picture->detail)
        return FALSE;
    for (size_t i = 0; i < pixels_of(map); i++) {
        float pixel[3], grey = 0;
        mdl_picture_read(map, i, 1, pixel);
        for (int c = 0; c < map->channels; c++)
            grey += pixel[c] / (float)map->channels;
        mdl_samples_from_floats(&grey, 1, MDL_SAMPLE_U8, picture->detail + i);
    }
    return TRUE;
}

gboolean picture_stack_read(PictureStack *stack, const char *first, char *const *others,
                            const char *detail_path, GError **error)
{
    stack->picture = picture_file_read(first, error);
    if (!stack->picture)
        return FALSE;
    stack->channels[stack->count++] = stack->picture->channels;
    for (; others && *others; others++)
        if (!add_file(stack, *others, error))
            return FALSE;
    return !detail_path || add_detail(stack->picture, detail_path, error);
}

gboolean picture_stack_write(const PictureStack *stack, const MdlPicture *result, const char *path,
                             GError **error)
{
    int stem = (int)(strlen(path) - (g_str_has_suffix(path, ".png") ? strlen(".png") : 0));
    for (int i = 0, channel = 0; i < stack->count; channel += stack->channels[i++]) {
        g_autoptr(MdlPicture) part =
            mdl_picture_new(result->width, result->height, stack->channels[i], result->type, error);
        if (!part)
            return FALSE;
        copy_channels(result, channel, part, 0, part->channels);
        part->coverage = g_memdup2(stack->picture->coverage, pixels_of(part));
        g_autofree char *numbered = g_strdup_printf("%.*s-%d.png", stem, path, i + 1);
        if (!picture_file_write(i ? numbered : path, part, error))
            return FALSE;
    }
    return TRUE;
}
