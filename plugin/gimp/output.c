#include "gimp/output.h"

#include "bridge/limits.h"
#include "gimp/color-layers.h"
#include "gimp/label-map.h"
#include "gimp/line-layers.h"
#include "gimp/palette.h"
#include "gimp/paths.h"
#include "inks/list.h"
#include "pipeline/files.h"

static gboolean stage_colors(MdlStage *stage, const MdlResult *result, MdlProgress progress,
                             MdlOutcome *outcome, GError **error)
{
    int count = result->source->count;
    outcome->layers = g_new0(GimpLayer *, count + 1);
    for (int m = 0; m < count; m++) {
        g_autoptr(MdlView) view =
            mdl_view_new(result->source, m, result->partition, result->params, error);
        if (view)
            outcome->layers[m] =
                mdl_color_layers_stage(stage, view, GIMP_ITEM(result->drawables[m]), result->params,
                                       mdl_progress_step(progress, m, count), error);
        if (!outcome->layers[m])
            return FALSE;
    }
    return TRUE;
}

static gboolean stage_sheet(MdlStage *stage, const MdlResult *result, const MdlOutlines *outlines,
                            const MdlFills *fills, MdlProgress progress, MdlOutcome *outcome,
                            GError **error)
{
    g_autoptr(MdlSheet) sheet =
        mdl_sheet_new(result->partition, outlines, fills, result->params->drop_background, error);
    if (sheet)
        outcome->sheet =
            mdl_sheet_layers_stage(stage, result->source->members[0]->name, result->source->area,
                                   outcome->outlines ? outcome->outlines : outcome->layers[0],
                                   outlines, fills, sheet, progress, error);
    return outcome->sheet != NULL;
}

static gboolean stage_lines(MdlStage *stage, const MdlResult *result, const MdlOutlines *outlines,
                            const MdlFills *fills, MdlProgress progress, MdlOutcome *outcome,
                            GError **error)
{
    const MdlParams *params = result->params;
    const char *name = result->source->members[0]->name;
    GeglRectangle area = result->source->area;
    if (params->paths)
        mdl_paths_stage(stage, name, area, outlines, fills, params);
    if (params->outline_layer) {
        outcome->outlines = mdl_outline_layer_stage(stage, name, area, outcome->layers[0], outlines,
                                                    mdl_progress_step(progress, 0, 2), error);
        if (!outcome->outlines)
            return FALSE;
    }
    return !params->number_sheet || stage_sheet(stage, result, outlines, fills,
                                                mdl_progress_step(progress, 1, 2), outcome, error);
}

static gboolean write_files(const MdlResult *result, const MdlOutlines *outlines, GError **error)
{
    g_auto(GStrv) channel_names = mdl_snapshot_channel_names(result->source);
    MdlDocument document = {.title = result->source->members[0]->name,
                            .channel_names = (const char *const *)channel_names};
    gimp_image_get_resolution(result->image, &document.x_dpi, &document.y_dpi);
    return mdl_files_write(result->source->picture, result->partition, outlines, result->params,
                           &document, error);
}

/* The steps that the user can see, with the likeliest to fail before the hardest to take back. */
static gboolean publish(MdlStage *stage, const MdlResult *result, const MdlOutlines *outlines,
                        const MdlFills *fills, MdlOutcome *outcome, GError **error)
{
    /* The progress bar takes the Cancel button with it. */
    gimp_progress_end();
    const char *name = result->params->save_palette;
    GimpResource *palette = name ? GIMP_RESOURCE(mdl_palette_save(name, fills, error)) : NULL;
    if (name && !palette)
        return FALSE;
    gboolean done = write_files(result, outlines, error) &&
                    mdl_stage_commit(stage, outcome->layers, &outcome->paths, error);
    if (palette && done)
        outcome->palette = gimp_resource_get_name(palette);
    else if (palette)
        gimp_resource_delete(palette);
    return done;
}

static char *list_inks(const MdlResult *result)
{
    const MdlPartition *partition = result->partition;
    MdlInkList list = {.count = partition->ink_count};
    for (int ink = 0; ink < list.count; ink++)
        mdl_color_to_srgb(result->source->picture, partition->inks + ink * partition->channels,
                          list.rgb[ink]);
    return mdl_ink_list_format(&list);
}

static gboolean needs_outlines(const MdlParams *params)
{
    return params->paths || params->outline_layer || params->number_sheet || params->svg_file ||
           params->sheet_file;
}

gboolean mdl_output_write(const MdlResult *result, MdlProgress progress, MdlOutcome *outcome,
                          GError **error)
{
    const MdlParams *params = result->params;
    const MdlPartition *partition = result->partition;
    *outcome = (MdlOutcome){.regions = (int)partition->count,
                            .backend = partition->backend,
                            .inks = list_inks(result),
                            .noise = partition->noise,
                            .bits = partition->bits};
    g_autoptr(MdlFills) fills = NULL;
    if (params->paths || params->number_sheet || params->save_palette) {
        fills = mdl_fills_new(result->source->picture, partition, error);
        if (!fills || !mdl_limits_check(params, fills, error))
            return FALSE;
    }
    g_autoptr(MdlOutlines) outlines = NULL;
    if (needs_outlines(params)) {
        outlines = mdl_outlines_new(result->source->picture, partition, params->tolerance,
                                    mdl_progress_part(progress, 0, 0.1), error);
        if (!outlines)
            return FALSE;
    }

    g_autoptr(MdlStage) stage = mdl_stage_new(result->image);
    if (!stage_colors(stage, result, mdl_progress_part(progress, 0.1, 0.7), outcome, error) ||
        !stage_lines(stage, result, outlines, fills, mdl_progress_part(progress, 0.7, 0.9), outcome,
                     error))
        return FALSE;
    if (params->label_map) {
        outcome->labels =
            mdl_label_map_new(result->image, partition, mdl_progress_part(progress, 0.9, 1), error);
        if (!outcome->labels)
            return FALSE;
    }
    if (publish(stage, result, outlines, fills, outcome, error))
        return TRUE;
    if (outcome->labels)
        gimp_image_delete(outcome->labels);
    return FALSE;
}
