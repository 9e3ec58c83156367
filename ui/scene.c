#include "ui/scene.h"

#include "bridge/limits.h"
#include "bridge/separation.h"

#include <glib/gi18n.h>
#include <string.h>

MdlSolution *mdl_solution_new(const MdlSnapshot *source, int factor, const MdlSettings *settings,
                              MdlRunner *runner, MdlProgress progress, GError **error)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(MdlSolution) solution = g_atomic_rc_box_new0(MdlSolution);
    solution->source = source;
    solution->factor = factor;
    solution->partition = mdl_snapshot_partition(source, settings, runner, progress, error);
    solution->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (solution->partition)
        solution->fills = mdl_fills_new(source->picture, solution->partition, error);
    return solution->fills ? g_steal_pointer(&solution) : NULL;
}

static void clear_solution(void *data)
{
    MdlSolution *solution = data;
    g_clear_pointer(&solution->fills, mdl_fills_free);
    mdl_partition_free(solution->partition);
}

void mdl_solution_unref(MdlSolution *solution)
{
    g_atomic_rc_box_release_full(solution, clear_solution);
}

static void list_found_inks(MdlScene *scene, const MdlParams *params)
{
    MdlInkList given = {0};
    mdl_ink_list_parse(params->inks, &given, NULL);
    for (int ink = given.count; ink < scene->solution->partition->ink_count; ink++)
        memcpy(scene->found.rgb[scene->found.count++], scene->solution->fills->fills[ink].rgb, 3);
}

static void find_objection(MdlScene *scene, const MdlParams *params)
{
    if (mdl_limits_check(params, scene->solution->fills, &scene->objection) && params->ink_layers) {
        G_GNUC_UNUSED g_autoptr(MdlSeparation) trial =
            mdl_separation_new(scene->view, 0, &scene->objection);
    }
}

static gboolean add_lines(MdlScene *scene, const MdlParams *params, gboolean overlay,
                          MdlProgress progress, GError **error)
{
    const MdlSolution *solution = scene->solution;
    gboolean sheet =
        (params->number_sheet || params->sheet_file) && solution->fills->count <= MDL_MAX_INKS;
    scene->overlay = overlay && !sheet;
    if (!overlay && !sheet && !params->outline_layer)
        return TRUE;
    scene->outlines = mdl_outlines_new(solution->source->picture, solution->partition,
                                       params->tolerance, progress, error);
    if (!scene->outlines || !sheet)
        return scene->outlines != NULL;
    scene->sheet = mdl_sheet_new(solution->partition, scene->outlines, solution->fills,
                                 params->drop_background, error);
    return scene->sheet != NULL;
}

MdlScene *mdl_scene_new(MdlSolution *solution, const MdlParams *params, gboolean overlay,
                        MdlProgress progress, GError **error)
{
    g_autoptr(MdlScene) scene = g_atomic_rc_box_new0(MdlScene);
    scene->solution = g_atomic_rc_box_acquire(solution);
    scene->view = mdl_view_new(solution->source, 0, solution->partition, params, error);
    if (!scene->view || !add_lines(scene, params, overlay, progress, error))
        return NULL;
    list_found_inks(scene, params);
    if (solution->factor == 1)
        find_objection(scene, params);
    return g_steal_pointer(&scene);
}

static void clear_scene(void *data)
{
    MdlScene *scene = data;
    g_clear_error(&scene->objection);
    g_clear_pointer(&scene->sheet, mdl_sheet_free);
    g_clear_pointer(&scene->outlines, mdl_outlines_free);
    mdl_view_free(scene->view);
    mdl_solution_unref(scene->solution);
}

void mdl_scene_unref(MdlScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

static unsigned count_colors(const MdlFills *fills)
{
    unsigned count = 0;
    for (uint32_t fill = 0; fill < fills->count; fill++)
        count += fills->fills[fill].label_count > 0;
    return count;
}

char *mdl_scene_describe(const MdlScene *scene)
{
    const MdlSolution *solution = scene->solution;
    if (solution->factor > 1)
        return g_strdup(_("Rough preview; working…"));
    const MdlPartition *partition = solution->partition;
    unsigned regions = partition->count, colors = count_colors(solution->fills);
    GString *line = g_string_new(NULL);
    g_string_append_printf(line, ngettext("%u region, ", "%u regions, ", regions), regions);
    g_string_append_printf(line, ngettext("%u colour, ", "%u colours, ", colors), colors);
    if (partition->bits != 0)
        g_string_append_printf(line, _("noise %.3g, %.0f bits, "), partition->noise,
                               partition->bits);
    g_string_append_printf(line, _("%.2f s on %s"), solution->seconds,
                           mdl_backend_name(partition->backend));
    return g_string_free(line, FALSE);
}
