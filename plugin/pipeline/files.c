#include "pipeline/files.h"

#include "base/error.h"
#include "outline/svg.h"
#include "science/table.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SVG, SHEET, CSV, KINDS };

typedef struct {
    const char *path; /* as the user gave it, or NULL */
    char *place;      /* with links followed */
    char *text;
    char *draft; /* the temporary file, while there is one */
} Output;

typedef struct {
    Output outputs[KINDS];
} Outputs;

static void outputs_clear(Outputs *all)
{
    for (Output *output = all->outputs; output < all->outputs + KINDS; output++) {
        if (output->draft)
            g_unlink(output->draft);
        g_free(output->draft);
        g_free(output->place);
        g_free(output->text);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, outputs_clear)

static gboolean refuse(const Output *output, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(output->path);
    g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "Cannot write '%s': %s", name, reason);
    return FALSE;
}

/* Renaming would replace a link, a device or a read-only file without a word. */
static gboolean locate(Output *output, GError **error)
{
    output->place = realpath(output->path, NULL);
    if (output->place && !g_file_test(output->place, G_FILE_TEST_IS_REGULAR))
        return refuse(output, "It is not a regular file", error);
    if (output->place)
        return g_access(output->place, W_OK) == 0 || refuse(output, g_strerror(errno), error);
    if (errno != ENOENT)
        return refuse(output, g_strerror(errno), error);
    g_autofree char *parent = g_path_get_dirname(output->path);
    g_autofree char *name = g_path_get_basename(output->path);
    g_autofree char *folder = realpath(parent, NULL);
    if (!folder)
        return refuse(output, g_strerror(errno), error);
    output->place = g_build_filename(folder, name, NULL);
    return TRUE;
}

static gboolean locate_all(const MdlParams *params, Output *outputs, GError **error)
{
    outputs[SVG].path = params->svg_file;
    outputs[SHEET].path = params->sheet_file;
    outputs[CSV].path = params->csv_file;
    for (int i = 0; i < KINDS; i++) {
        if (!outputs[i].path)
            continue;
        if (!locate(&outputs[i], error))
            return FALSE;
        g_autofree char *folder = g_path_get_dirname(outputs[i].place);
        if (g_access(folder, W_OK | X_OK) != 0)
            return refuse(&outputs[i], g_strerror(errno), error);
        for (int earlier = 0; earlier < i; earlier++)
            if (g_strcmp0(outputs[earlier].place, outputs[i].place) == 0)
                return refuse(&outputs[i], "Two settings name this file", error);
    }
    return TRUE;
}

gboolean mdl_files_check(const MdlParams *params, GError **error)
{
    g_auto(Outputs) all = {0};
    return locate_all(params, all.outputs, error);
}

static gboolean write_all(int file, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(file, text, left);
        if (written < 0 && errno != EINTR)
            return FALSE;
        text += MAX(written, 0);
        left -= MAX(written, 0);
    }
    return TRUE;
}

static gboolean write_draft(Output *output, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output->place);
    g_autofree char *draft = g_build_filename(folder, ".mdl-partition-XXXXXX", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return refuse(output, g_strerror(errno), error);
    output->draft = g_steal_pointer(&draft);
    GStatBuf old;
    gboolean replaces = g_stat(output->place, &old) == 0;
    if (replaces)
        fchmod(file, old.st_mode & 0777); /* some file systems have no modes */
    /* The new text must be on the disk before the old is given up. */
    int failure = write_all(file, output->text) && (!replaces || fsync(file) == 0) ? 0 : errno;
    if (close(file) != 0 && !failure)
        failure = errno;
    return !failure || refuse(output, g_strerror(failure), error);
}

static gboolean draw(const MdlPicture *picture, const MdlPartition *partition,
                     const MdlOutlines *outlines, const MdlParams *params,
                     const MdlDocument *document, Output *outputs, GError **error)
{
    g_autoptr(MdlOutlines) traced =
        outlines ? NULL
                 : mdl_outlines_new(picture, partition, params->tolerance, (MdlProgress){0}, error);
    outlines = outlines ? outlines : traced;
    g_autoptr(MdlFills) fills = outlines ? mdl_fills_new(picture, partition, error) : NULL;
    if (!fills)
        return FALSE;
    MdlDrawing drawing = {picture, partition, outlines, fills, document, params->drop_background};
    if (outputs[SVG].path) {
        outputs[SVG].text = mdl_svg_regions(&drawing, params->svg_style, error);
        if (!outputs[SVG].text)
            return FALSE;
    }
    if (outputs[SHEET].path)
        outputs[SHEET].text = mdl_svg_sheet(&drawing, error);
    return !outputs[SHEET].path || outputs[SHEET].text;
}

gboolean mdl_files_write(const MdlPicture *picture, const MdlPartition *partition,
                         const MdlOutlines *outlines, const MdlParams *params,
                         const MdlDocument *document, GError **error)
{
    g_auto(Outputs) all = {0};
    Output *outputs = all.outputs;
    if (!locate_all(params, outputs, error))
        return FALSE;
    if ((outputs[SVG].path || outputs[SHEET].path) &&
        !draw(picture, partition, outlines, params, document, outputs, error))
        return FALSE;
    if (outputs[CSV].path) {
        outputs[CSV].text = mdl_table_csv(picture, partition, document, error);
        if (!outputs[CSV].text)
            return FALSE;
    }
    for (int i = 0; i < KINDS; i++)
        if (outputs[i].path && !write_draft(&outputs[i], error))
            return FALSE;
    for (int i = 0; i < KINDS; i++) {
        if (outputs[i].path && g_rename(outputs[i].draft, outputs[i].place) != 0)
            return refuse(&outputs[i], g_strerror(errno), error);
        g_clear_pointer(&outputs[i].draft, g_free);
    }
    return TRUE;
}
