#include "gimp/color-layers.h"

#include "bridge/separation.h"
#include "gimp/shown.h"

#include <glib/gi18n.h>

static GimpLayer *stage_plain_layer(MdlStage *stage, const MdlView *view, const char *name,
                                    GimpItem *origin, MdlProgress progress, GError **error)
{
    GimpLayer *layer = mdl_stage_add_layer(
        stage, name, view->member->held, mdl_view_has_alpha(view), MDL_PLACE_ABOVE, origin, error);
    if (!layer)
        return NULL;
    g_auto(MdlPlacedBuffer) buffer = mdl_drawable_open(GIMP_DRAWABLE(layer));
    return mdl_view_write(view, buffer, progress, error) ? layer : NULL;
}

static GimpLayer *stage_ink_layers(MdlStage *stage, const MdlView *view, const char *name,
                                   GimpItem *origin, int trap, MdlProgress progress, GError **error)
{
    g_autoptr(MdlSeparation) separation = mdl_separation_new(view, trap, error);
    GimpLayer *group = separation ? mdl_stage_add_group(stage, name, origin, error) : NULL;
    int count = group ? mdl_separation_levels(separation) : 0;
    for (int level = 0; level < count; level++) {
        GimpLayer *layer = mdl_stage_add_layer(stage, mdl_separation_fill(separation, level)->name,
                                               view->member->held, TRUE, MDL_PLACE_INSIDE,
                                               GIMP_ITEM(group), error);
        if (!layer)
            return NULL;
        /* Anti-aliased edges then mix as they do in the plain layer and the preview. */
        if (view->partition.blend_count)
            gimp_layer_set_composite_space(layer, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
        g_auto(MdlPlacedBuffer) buffer = mdl_drawable_open(GIMP_DRAWABLE(layer));
        if (!mdl_separation_write(separation, level, buffer,
                                  mdl_progress_step(progress, level, count), error))
            return NULL;
    }
    return group;
}

GimpLayer *mdl_color_layers_stage(MdlStage *stage, const MdlView *view, GimpItem *origin,
                                  const MdlParams *params, MdlProgress progress, GError **error)
{
    g_autofree char *name = g_strdup_printf(_("%s partition"), view->member->name);
    return params->ink_layers
               ? stage_ink_layers(stage, view, name, origin, params->trap, progress, error)
               : stage_plain_layer(stage, view, name, origin, progress, error);
}
