/* Cancel ends the process with no clean-up. So every output is first built apart from the image,
 * and all are inserted together at the end. */
#include "gimp/output.h"

#include <glib/gi18n.h>

static GimpImageType layer_type(GimpImage *image, gboolean alpha)
{
    static const GimpImageType types[][2] = {
        [GIMP_RGB] = {GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE},
        [GIMP_GRAY] = {GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE},
        [GIMP_INDEXED] = {GIMP_INDEXED_IMAGE, GIMP_INDEXEDA_IMAGE},
    };
    return types[gimp_image_get_base_type(image)][alpha ? 1 : 0];
}

static void set_gimp_error(GError **error)
{
    g_set_error(error, GIMP_PLUG_IN_ERROR, 0, _("GIMP could not add the new layer: %s"),
                gimp_pdb_get_last_error(gimp_get_pdb()));
}

static GimpLayer *build_layer(GimpItem *origin, const MdlSnapshot *source,
                              const MdlPartition *partition, MdlProgress progress, GError **error)
{
    GimpImage *image = gimp_item_get_image(origin);
    g_autofree char *origin_name = gimp_item_get_name(origin);
    g_autofree char *name = g_strdup_printf(_("%s partition"), origin_name);
    GimpLayer *layer = gimp_layer_new(image, name, partition->width, partition->height,
                                      layer_type(image, source->alpha != NULL), 100,
                                      gimp_image_get_default_new_layer_mode(image));
    if (!layer) {
        set_gimp_error(error);
        return NULL;
    }
    gimp_layer_set_offsets(layer, source->area.x, source->area.y);

    GeglBuffer *buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
    gboolean filled = mdl_snapshot_write_result(source, partition, buffer, progress, error);
    g_object_unref(buffer);
    if (filled)
        return layer;
    gimp_item_delete(GIMP_ITEM(layer));
    return NULL;
}

/* A mask's result goes above the mask's layer, and a channel's on top. */
static gboolean insert_above(GimpItem *origin, GimpLayer *layer)
{
    GimpImage *image = gimp_item_get_image(origin);
    if (GIMP_IS_LAYER_MASK(origin))
        origin = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(origin)));
    if (!GIMP_IS_LAYER(origin))
        return gimp_image_insert_layer(image, layer, NULL, 0);
    return gimp_image_insert_layer(image, layer, GIMP_LAYER(gimp_item_get_parent(origin)),
                                   gimp_image_get_item_position(image, origin));
}

GimpLayer *mdl_output_write(GimpDrawable *drawable, const MdlSnapshot *source,
                            const MdlPartition *partition, MdlProgress progress, GError **error)
{
    GimpItem *origin = GIMP_ITEM(drawable);
    GimpLayer *layer = build_layer(origin, source, partition, progress, error);
    if (!layer)
        return NULL;

    GimpImage *image = gimp_item_get_image(origin);
    gimp_image_undo_group_start(image);
    gboolean inserted = insert_above(origin, layer);
    if (!inserted)
        set_gimp_error(error);
    gimp_image_undo_group_end(image);
    return inserted ? layer : NULL;
}
