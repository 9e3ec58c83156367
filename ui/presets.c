#include "ui/presets.h"

#include "bridge/settings.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define SVG_ARGUMENT "svg-file"
#define SUGGESTION_KEY "mdl-suggested-file"

const MdlPreset mdl_presets[] = {
    {"poster", N_("Poster"), N_("Turns a photo into flat shapes, like cut paper."), "", 0, {NULL}},
    {"logo",
     N_("Logo clean-up"),
     N_("Restores flat art after JPEG, scanning or resizing, and finds its inks."),
     "mode=artwork antialias=true",
     0,
     {"drop-background", NULL}},
    {"svg",
     N_("Logo to SVG"),
     N_("Restores flat art, and writes it as curves to an SVG file."),
     "mode=artwork antialias=true",
     0,
     {SVG_ARGUMENT, "drop-background", NULL}},
    {"stencil",
     N_("Stencil"),
     N_("Makes a layer and a path for each of a few inks, wide enough to cut."),
     "colors=4 simplify=55 ink-layers=true paths=per-ink svg-style=abutting",
     0.008,
     {"min-width", "drop-background", NULL}},
    {"numbers",
     N_("Paint by number"),
     N_("Makes a numbered sheet with a legend, and regions wide enough to paint."),
     "colors=16 number-sheet=true",
     0.012,
     {"min-width", NULL}},
    {"denoise",
     N_("Denoise"),
     N_("Measures the noise, and removes it from pictures of even or gently shaded areas."),
     "mode=denoise shading=smooth",
     0,
     {"noise", "shading", NULL}},
    {0},
};

const MdlPreset *mdl_preset_current(GObject *config)
{
    g_autofree char *name = NULL;
    g_object_get(config, MDL_JOB_ARGUMENT, &name, NULL);
    for (const MdlPreset *preset = mdl_presets; preset->name; preset++)
        if (g_strcmp0(preset->name, name) == 0)
            return preset;
    return mdl_presets;
}

static MdlParams params_of(const MdlPreset *preset, GeglRectangle area)
{
    MdlParams params = mdl_params_default();
    g_auto(GStrv) words = g_strsplit_set(preset->settings, " =", 0);
    for (char **word = words; *word; word += 2)
        if (!mdl_param_parse(mdl_param_find(word[0]), word[1], &params, NULL))
            g_assert_not_reached();
    params.min_width = (int)lround(preset->width_share * sqrt((double)area.width * area.height));
    return params;
}

static void write_param(GObject *config, const MdlParam *param, const MdlParams *params)
{
    const void *member = mdl_param_member(param, params);
    if (param->type == MDL_PARAM_CHOICE)
        g_object_set(config, param->name, param->choices[*(const int *)member].name, NULL);
    else if (param->type == MDL_PARAM_DOUBLE)
        g_object_set(config, param->name, *(const double *)member, NULL);
    else if (param->type == MDL_PARAM_INT || param->type == MDL_PARAM_BOOLEAN)
        g_object_set(config, param->name, *(const int *)member, NULL);
}

void mdl_preset_apply(const MdlPreset *preset, GObject *config, GeglRectangle area)
{
    g_auto(MdlParams) params = params_of(preset, area);
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        if (param->offset != offsetof(MdlParams, backend))
            write_param(config, param, &params);
    g_object_set(config, "inks", "", MDL_PALETTE_ARGUMENT, NULL, MDL_JOB_ARGUMENT, preset->name,
                 NULL);
}

/* The image's own path without its ending, or one in the user's home. */
static char *file_stem(GimpImage *image)
{
    g_autoptr(GFile) file = gimp_image_get_file(image);
    if (!file || !g_file_peek_path(file))
        return g_build_filename(g_get_home_dir(), _("Untitled"), NULL);
    char *stem = g_file_get_path(file), *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, G_DIR_SEPARATOR))
        *dot = '\0';
    return stem;
}

static GFile *unused_svg_file(GimpImage *image)
{
    g_autofree char *stem = file_stem(image);
    for (int number = 1;; number++) {
        g_autofree char *path = number == 1 ? g_strdup_printf("%s.svg", stem)
                                            : g_strdup_printf("%s-%d.svg", stem, number);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_file_new_for_path(path);
    }
}

void mdl_preset_suggest_file(GObject *config, GimpImage *image)
{
    g_autoptr(GFile) file = NULL;
    g_object_get(config, SVG_ARGUMENT, &file, NULL);
    GFile *suggested = g_object_get_data(config, SUGGESTION_KEY);
    gboolean wanted = g_strv_contains(mdl_preset_current(config)->featured, SVG_ARGUMENT);
    if (wanted && !file) {
        suggested = unused_svg_file(image);
        g_object_set_data_full(config, SUGGESTION_KEY, suggested, g_object_unref);
        g_object_set(config, SVG_ARGUMENT, suggested, NULL);
    } else if (!wanted && file && suggested && g_file_equal(file, suggested)) {
        g_object_set(config, SVG_ARGUMENT, NULL, NULL);
    }
}
