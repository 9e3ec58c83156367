#include "gimp/input.h"

#include "base/error.h"

#include <glib/gi18n.h>

static gboolean refuse(const char *reason, GError **error)
{
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, reason);
    return FALSE;
}

static gboolean is_in_image(GimpImage *image, GimpItem *layer)
{
    return GIMP_ITEM(gimp_image_get_layer_by_tattoo(image, gimp_item_get_tattoo(layer))) == layer;
}

static gboolean check_drawables(GimpImage *image, GimpDrawable **drawables, GError **error)
{
    if (!drawables || !drawables[0] || drawables[1])
        return refuse(_("Select exactly one layer or channel"), error);
    GimpItem *item = GIMP_ITEM(drawables[0]);
    if (gimp_item_get_image(item) != image)
        return refuse(_("The drawable belongs to another image"), error);
    if (GIMP_IS_LAYER(item) && gimp_layer_is_floating_sel(GIMP_LAYER(item)))
        return refuse(_("Anchor the floating selection, or make it a layer, first"), error);
    if (GIMP_IS_LAYER(item) && !is_in_image(image, item))
        return refuse(_("The layer has not been added to the image"), error);
    return TRUE;
}

static gboolean find_area(MdlInput *input, GError **error)
{
    GeglRectangle *area = &input->area;
    gimp_drawable_get_offsets(input->drawable, &area->x, &area->y);
    area->width = gimp_drawable_get_width(input->drawable);
    area->height = gimp_drawable_get_height(input->drawable);

    gboolean has_selection = FALSE;
    int left = 0, top = 0, right = 0, bottom = 0;
    gimp_selection_bounds(input->image, &has_selection, &left, &top, &right, &bottom);
    if (has_selection && !gegl_rectangle_intersect(
                             area, area, GEGL_RECTANGLE(left, top, right - left, bottom - top)))
        return refuse(_("The selection does not touch the layer"), error);
    return mdl_picture_check_size(area->width, area->height, input->channels, error);
}

static gboolean has_live_filters(GimpDrawable *drawable)
{
    g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(drawable);
    for (int i = 0; filters && filters[i]; i++)
        if (gimp_drawable_filter_get_visible(filters[i]))
            return TRUE;
    return FALSE;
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
static gboolean apply_live_filters(MdlInput *input, GError **error)
{
    if (!GIMP_IS_LAYER(input->drawable))
        return refuse(_("Merge the channel's filters first"), error);
    input->scratch = gimp_image_duplicate(input->image);
    gimp_image_undo_disable(input->scratch);
    gimp_selection_none(input->scratch);
    GimpItem *twin = find_twin(input->image, GIMP_ITEM(input->drawable), input->scratch);
    if (gimp_item_is_group(twin)) {
        input->drawable = GIMP_DRAWABLE(gimp_group_layer_merge(GIMP_GROUP_LAYER(twin)));
    } else {
        gimp_item_set_lock_content(twin, FALSE);
        input->drawable = GIMP_DRAWABLE(twin);
    }
    if (!input->drawable || !gimp_drawable_merge_filters(input->drawable))
        return refuse(_("The layer's filters could not be applied; merge them first"), error);
    /* A filter such as a drop shadow makes the layer larger. */
    return find_area(input, error);
}

MdlInput *mdl_input_open(GimpImage *image, GimpDrawable **drawables, GError **error)
{
    if (!check_drawables(image, drawables, error))
        return NULL;
    g_autoptr(MdlInput) input = g_new(MdlInput, 1);
    *input = (MdlInput){.image = image,
                        .drawable = drawables[0],
                        .channels = gimp_drawable_is_gray(drawables[0]) ? 1 : 3};
    if (!find_area(input, error) ||
        (has_live_filters(input->drawable) && !apply_live_filters(input, error)))
        return NULL;
    return g_steal_pointer(&input);
}

void mdl_input_free(MdlInput *input)
{
    if (input && input->scratch)
        gimp_image_delete(input->scratch);
    g_free(input);
}

static MdlPlacedBuffer open_buffer(GimpDrawable *drawable)
{
    MdlPlacedBuffer placed = {.buffer = gimp_drawable_get_buffer(drawable)};
    gimp_drawable_get_offsets(drawable, &placed.x, &placed.y);
    return placed;
}

MdlSnapshot *mdl_input_read(const MdlInput *input, MdlProgress progress, GError **error)
{
    MdlPlacedBuffer pixels = open_buffer(input->drawable), masks[2] = {0};
    int mask_count = 0;
    if (!gimp_selection_is_empty(input->image))
        masks[mask_count++] = open_buffer(GIMP_DRAWABLE(gimp_image_get_selection(input->image)));
    if (GIMP_IS_LAYER(input->drawable)) {
        GimpLayer *layer = GIMP_LAYER(input->drawable);
        GimpLayerMask *mask = gimp_layer_get_mask(layer);
        if (mask && gimp_layer_get_apply_mask(layer))
            masks[mask_count++] = open_buffer(GIMP_DRAWABLE(mask));
    }

    MdlSnapshot *source =
        mdl_snapshot_read(pixels, masks, mask_count, input->area, progress, error);
    g_object_unref(pixels.buffer);
    for (int i = 0; i < mask_count; i++)
        g_object_unref(masks[i].buffer);
    return source;
}
