#include "folder.h"

#include <glib/gstdio.h>

static void remove_tree(void *path)
{
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        remove_tree(g_build_filename(path, name, NULL));
    g_assert_cmpint(g_remove(path), ==, 0);
    g_free(path);
}

const char *folder_for_test(void)
{
    char *path = g_dir_make_tmp("mdl-test-XXXXXX", NULL);
    g_assert_nonnull(path);
    g_test_queue_destroy(remove_tree, path);
    return path;
}
