#include "base/error.h"
#include "base/params.h"
#include "base/picture.h"

#include <math.h>
#include <string.h>

static void test_defaults_are_valid(void)
{
    g_auto(MdlParams) params = mdl_params_default();
    g_assert_true(mdl_params_check(&params, NULL));
    params.lambda = NAN;
    g_assert_false(mdl_params_check(&params, NULL));
}

static void test_errors_name_the_cause(void)
{
    static const char *const bad[][2] = {{"mode", "postr"},   {"simplify", "101"}, {"lambda", "-1"},
                                         {"lambda", "0,5"},   {"lambda", "nan"},   {"lambda", "1x"},
                                         {"quality", "good"}, {"simplify", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_auto(MdlParams) params = mdl_params_default();
        g_autoptr(GError) error = NULL;
        g_assert_false(mdl_param_parse(mdl_param_find(bad[i][0]), bad[i][1], &params, &error));
        g_assert_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT);
        g_assert_nonnull(strstr(error->message, bad[i][0]));
        g_assert_nonnull(strstr(error->message, bad[i][1]));
    }
}

static void test_size_limit(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_true(mdl_picture_check_size(20000, 10000, 3, NULL));
    g_assert_null(mdl_picture_new(500000, 500000, 3, MDL_SAMPLE_U8, &error));
    g_assert_nonnull(strstr(error->message, "megapixels"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/params/defaults-are-valid", test_defaults_are_valid);
    g_test_add_func("/params/errors-name-the-cause", test_errors_name_the_cause);
    g_test_add_func("/params/size-limit", test_size_limit);
    return g_test_run();
}
