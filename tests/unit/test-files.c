#include "base/error.h"
#include "pipeline/files.h"
#include "support/folder.h"
#include "support/scenes.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each test runs in a folder of its own, which holds one old file. */
static void enter_folder(void)
{
    g_assert_cmpint(g_chdir(folder_for_test()), ==, 0);
    g_assert_true(g_file_set_contents("old.svg", "old", -1, NULL));
}

static gboolean write_files(const char *settings, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(MdlPicture) picture = scene_cells(random, 60, 40, 3, 12, 0);
    g_autoptr(MdlPartition) partition = scene_partition(picture, "mode=potts");
    g_auto(MdlParams) params = scene_params(settings);
    return mdl_files_write(picture, partition, NULL, &params, &(MdlDocument){0}, error);
}

static void assert_holds(const char *path, const char *part)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_nonnull(strstr(text, part));
}

static int count_files(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void assert_refused(const char *settings, const char *name)
{
    int before = count_files();
    g_autoptr(GError) error = NULL;
    g_assert_false(write_files(settings, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT);
    g_assert_nonnull(strstr(error->message, name));
    g_assert_cmpint(count_files(), ==, before);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("old.svg", &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "old");
}

static void test_writes_all(void)
{
    enter_folder();
    g_assert_true(write_files("svg-file=é&.svg sheet-file=old.svg csv-file=table.csv", NULL));
    assert_holds("é&.svg", "viewBox=\"0 0 60 40\"");
    assert_holds("old.svg", "id=\"legend\"");
    assert_holds("table.csv", "\n1,");
    g_assert_cmpint(count_files(), ==, 3);
}

static void test_keeps_links_and_modes(void)
{
    enter_folder();
    g_assert_cmpint(symlink("old.svg", "link.svg"), ==, 0);
    g_assert_cmpint(g_chmod("old.svg", 0640), ==, 0);
    g_assert_true(write_files("svg-file=link.svg", NULL));
    assert_holds("old.svg", "</svg>");
    GStatBuf status;
    g_assert_cmpint(g_stat("old.svg", &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
}

static void test_bad_paths(void)
{
    enter_folder();
    g_assert_cmpint(g_mkdir("folder", 0700), ==, 0);
    assert_refused("svg-file=old.svg csv-file=missing/table.csv", "missing/table.csv");
    assert_refused("svg-file=old.svg sheet-file=folder", "folder");
    assert_refused("svg-file=old.svg/inside.svg", "inside.svg");
    g_assert_false(mdl_files_check(&(MdlParams){.csv_file = "missing/table.csv"}, NULL));
    g_assert_true(mdl_files_check(&(MdlParams){.csv_file = "table.csv"}, NULL));
    g_assert_cmpint(count_files(), ==, 2);
    assert_refused("svg-file=old.svg sheet-file=folder/../old.svg", "Two settings");
}

/* A limit on the size of files stands in for a full disk. */
static void test_failed_write(void)
{
    enter_folder();
    struct rlimit usual;
    g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
    signal(SIGXFSZ, SIG_IGN);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){300, usual.rlim_max}), ==, 0);
    assert_refused("svg-file=old.svg", "old.svg");
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &usual), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/writes-all", test_writes_all);
    g_test_add_func("/files/keeps-links-and-modes", test_keeps_links_and_modes);
    g_test_add_func("/files/bad-paths", test_bad_paths);
    g_test_add_func("/files/failed-write", test_failed_write);
    return g_test_run();
}
