#include "gimp/palette.h"

#include "gimp/failure.h"
#include "inks/list.h"

#include <glib/gi18n.h>

gboolean mdl_palette_read(GimpPalette *palette, MdlParams *params, GError **error)
{
    int count = gimp_palette_get_color_count(palette);
    if (count < 1 || count > MDL_MAX_INKS) {
        g_autofree char *name = gimp_resource_get_name(GIMP_RESOURCE(palette));
        return mdl_refuse(error, _("The palette '%s' has %d colours, and needs from 1 to %d"), name,
                          count, MDL_MAX_INKS);
    }
    MdlInkList list = {0};
    GeglColor **colors = gimp_palette_get_colors(palette);
    for (; list.count < count && colors[list.count]; list.count++)
        gegl_color_get_pixel(colors[list.count], babl_format("R'G'B' u8"), list.rgb[list.count]);
    gimp_color_array_free(colors);
    g_autofree char *first = mdl_ink_list_format(&list), *typed = params->inks;
    params->inks = g_strjoin(" ", first, typed, NULL);
    return TRUE;
}

GimpPalette *mdl_palette_save(const char *name, const MdlFills *fills, GError **error)
{
    GimpPalette *palette = gimp_palette_new(name);
    gboolean saved = palette != NULL;
    GeglColor *color = gegl_color_new(NULL);
    for (uint32_t i = 0; saved && i < fills->count; i++) {
        int entry = 0;
        gegl_color_set_pixel(color, babl_format("R'G'B' u8"), fills->fills[i].rgb);
        saved = gimp_palette_add_entry(palette, fills->fills[i].name, color, &entry);
    }
    g_object_unref(color);
    if (saved)
        return palette;
    mdl_gimp_failed(error);
    if (palette)
        gimp_resource_delete(GIMP_RESOURCE(palette));
    return NULL;
}
