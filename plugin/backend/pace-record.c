#include "backend/pace-record.h"

#include <glib/gstdio.h>
#include <math.h>

static char *record_path(void)
{
    return g_build_filename(g_get_user_cache_dir(), "mdl-partition", "gpu-pace", NULL);
}

double mdl_pace_record_read(void)
{
    g_autofree char *path = record_path(), *text = NULL;
    double pace = g_file_get_contents(path, &text, NULL, NULL) ? g_ascii_strtod(text, NULL) : 0;
    return pace > 0 ? pace : INFINITY;
}

void mdl_pace_record_write(double pace)
{
    g_autofree char *path = record_path(), *folder = g_path_get_dirname(path);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isfinite(pace))
        g_remove(path);
    else if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(path, g_ascii_dtostr(text, sizeof text, pace), -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
