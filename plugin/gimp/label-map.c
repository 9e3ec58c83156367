#include "gimp/label-map.h"

#include "gimp/failure.h"
#include "gimp/shown.h"

#include <glib/gi18n.h>

typedef struct {
    const uint32_t *labels;
    uint16_t *narrow;
} Labels;

static const void *wide_strip(MdlStrip strip, void *data)
{
    return ((const Labels *)data)->labels + strip.first;
}

static const void *narrow_strip(MdlStrip strip, void *data)
{
    const Labels *labels = data;
    for (size_t i = 0; i < strip.pixels; i++)
        labels->narrow[i] = (uint16_t)labels->labels[strip.first + i];
    return labels->narrow;
}

static gboolean add_labels(GimpImage *image, const MdlPartition *partition, gboolean wide,
                           MdlProgress progress, GError **error)
{
    GeglRectangle area = {0, 0, partition->width, partition->height};
    GimpLayer *layer = gimp_layer_new(image, _("Labels"), area.width, area.height, GIMP_GRAY_IMAGE,
                                      100, GIMP_LAYER_MODE_NORMAL);
    if (!layer || !gimp_image_insert_layer(image, layer, NULL, 0))
        return mdl_gimp_failed(error);
    g_autofree uint16_t *narrow = mdl_strip_alloc(area, 1, error);
    g_auto(MdlPlacedBuffer) to = mdl_drawable_open(GIMP_DRAWABLE(layer));
    return narrow && mdl_strips_write(to, area, gegl_buffer_get_format(to.buffer),
                                      wide ? wide_strip : narrow_strip,
                                      &(Labels){partition->labels, narrow}, progress, error);
}

GimpImage *mdl_label_map_new(GimpImage *source, const MdlPartition *partition, MdlProgress progress,
                             GError **error)
{
    gboolean wide = partition->count > UINT16_MAX;
    GimpImage *image = gimp_image_new_with_precision(partition->width, partition->height, GIMP_GRAY,
                                                     wide ? GIMP_PRECISION_U32_NON_LINEAR
                                                          : GIMP_PRECISION_U16_NON_LINEAR);
    if (!image) {
        mdl_gimp_failed(error);
        return NULL;
    }
    gimp_image_undo_disable(image);
    double x_dpi = 0, y_dpi = 0;
    gimp_image_get_resolution(source, &x_dpi, &y_dpi);
    gimp_image_set_resolution(image, x_dpi, y_dpi);
    if (!add_labels(image, partition, wide, progress, error)) {
        gimp_image_delete(image);
        return NULL;
    }
    gimp_image_undo_enable(image);
    return image;
}
