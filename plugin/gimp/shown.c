#include "gimp/shown.h"

#include "gimp/failure.h"

#include <glib/gi18n.h>

static gboolean has_live_filters(GimpDrawable *drawable)
{
    g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(drawable);
    for (int i = 0; filters && filters[i]; i++)
        if (gimp_drawable_filter_get_visible(filters[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_in_image(GimpImage *image, GimpItem *layer)
{
    return GIMP_ITEM(gimp_image_get_layer_by_tattoo(image, gimp_item_get_tattoo(layer))) == layer;
}

/* The layer that stands in `copy` where `layer` stands in `image`. */
static GimpItem *find_twin(GimpImage *image, GimpItem *layer, GimpImage *copy)
{
    GimpItem *parent = gimp_item_get_parent(layer);
    g_autofree GimpItem **siblings = parent ? gimp_item_get_children(find_twin(image, parent, copy))
                                            : (GimpItem **)gimp_image_get_layers(copy);
    return siblings[gimp_image_get_item_position(image, layer)];
}

/* A drawable's buffer leaves out its live filters, so they are merged in a copy of the image. */
static gboolean apply_live_filters(GimpImage *image, MdlShown *shown, GError **error)
{
    if (!GIMP_IS_LAYER(shown->drawable))
        return mdl_refuse(error, _("Merge the channel's filters first"));
    shown->scratch = gimp_image_duplicate(image);
    gimp_image_undo_disable(shown->scratch);
    gimp_selection_none(shown->scratch);
    GimpItem *twin = find_twin(image, GIMP_ITEM(shown->drawable), shown->scratch);
    if (gimp_item_is_group(twin)) {
        shown->drawable = GIMP_DRAWABLE(gimp_group_layer_merge(GIMP_GROUP_LAYER(twin)));
    } else {
        gimp_item_set_lock_content(twin, FALSE);
        shown->drawable = GIMP_DRAWABLE(twin);
    }
    return (shown->drawable && gimp_drawable_merge_filters(shown->drawable)) ||
           mdl_refuse(error, _("The layer's filters could not be applied; merge them first"));
}

gboolean mdl_shown_open(GimpDrawable *drawable, MdlShown *shown, GError **error)
{
    *shown = (MdlShown){.drawable = drawable};
    GimpItem *item = GIMP_ITEM(drawable);
    GimpImage *image = gimp_item_get_image(item);
    if (GIMP_IS_LAYER(item) && gimp_layer_is_floating_sel(GIMP_LAYER(item)))
        return mdl_refuse(error, _("Anchor the floating selection, or make it a layer, first"));
    if (GIMP_IS_LAYER(item) && !is_in_image(image, item))
        return mdl_refuse(error, _("The layer has not been added to the image"));
    return !has_live_filters(drawable) || apply_live_filters(image, shown, error);
}

void mdl_shown_clear(MdlShown *shown)
{
    if (shown->scratch)
        gimp_image_delete(g_steal_pointer(&shown->scratch));
}

GeglRectangle mdl_drawable_bounds(GimpDrawable *drawable)
{
    GeglRectangle bounds = {.width = gimp_drawable_get_width(drawable),
                            .height = gimp_drawable_get_height(drawable)};
    gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
    return bounds;
}

MdlPlacedBuffer mdl_drawable_open(GimpDrawable *drawable)
{
    MdlPlacedBuffer placed = {.buffer = gimp_drawable_get_buffer(drawable)};
    gimp_drawable_get_offsets(drawable, &placed.x, &placed.y);
    return placed;
}

MdlMember *mdl_shown_read(const MdlShown *shown, GimpSelection *selection, GeglRectangle area,
                          MdlProgress progress, GError **error)
{
    MdlPlacedBuffer pixels = mdl_drawable_open(shown->drawable), masks[2] = {0};
    int mask_count = 0;
    if (selection)
        masks[mask_count++] = mdl_drawable_open(GIMP_DRAWABLE(selection));
    if (GIMP_IS_LAYER(shown->drawable)) {
        GimpLayer *layer = GIMP_LAYER(shown->drawable);
        GimpLayerMask *mask = gimp_layer_get_mask(layer);
        if (mask && gimp_layer_get_apply_mask(layer))
            masks[mask_count++] = mdl_drawable_open(GIMP_DRAWABLE(mask));
    }

    MdlMember *member = mdl_member_read(pixels, masks, mask_count, area, progress, error);
    g_object_unref(pixels.buffer);
    for (int i = 0; i < mask_count; i++)
        g_object_unref(masks[i].buffer);
    return member;
}
