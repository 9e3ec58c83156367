#include "bridge/lettering.h"

#include <pango/pangocairo.h>

/* Large enough for hinting and Cairo's fixed point not to matter. */
#define LAYOUT_SIZE 512.0

struct MdlLettering {
    cairo_t *scratch;
    PangoLayout *layout;
    GHashTable *shapes; /* from text to Shape */
};

typedef struct {
    cairo_path_t *path;
    int width;
} Shape;

static void shape_free(void *shape)
{
    cairo_path_destroy(((Shape *)shape)->path);
    g_free(shape);
}

MdlLettering *mdl_lettering_new(void)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    MdlLettering *lettering = g_new(MdlLettering, 1);
    lettering->scratch = cairo_create(surface);
    cairo_surface_destroy(surface);
    lettering->layout = pango_cairo_create_layout(lettering->scratch);
    lettering->shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shape_free);

    PangoFontDescription *font = pango_font_description_from_string("sans-serif");
    pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(lettering->layout, font);
    pango_font_description_free(font);
    return lettering;
}

void mdl_lettering_free(MdlLettering *lettering)
{
    g_hash_table_unref(lettering->shapes);
    g_object_unref(lettering->layout);
    cairo_destroy(lettering->scratch);
    g_free(lettering);
}

static const Shape *shape_of(MdlLettering *lettering, const char *text)
{
    Shape *shape = g_hash_table_lookup(lettering->shapes, text);
    if (shape)
        return shape;
    shape = g_new(Shape, 1);
    pango_layout_set_text(lettering->layout, text, -1);
    pango_layout_get_pixel_size(lettering->layout, &shape->width, NULL);
    cairo_new_path(lettering->scratch);
    pango_cairo_layout_line_path(lettering->scratch,
                                 pango_layout_get_line_readonly(lettering->layout, 0));
    shape->path = cairo_copy_path(lettering->scratch);
    g_hash_table_insert(lettering->shapes, g_strdup(text), shape);
    return shape;
}

void mdl_lettering_show(MdlLettering *lettering, cairo_t *cairo, const char *text, MdlPoint anchor,
                        double size, double alignment)
{
    const Shape *shape = shape_of(lettering, text);
    cairo_save(cairo);
    cairo_translate(cairo, anchor.x, anchor.y);
    cairo_scale(cairo, size / LAYOUT_SIZE, size / LAYOUT_SIZE);
    cairo_translate(cairo, -alignment * shape->width, 0);
    cairo_append_path(cairo, shape->path);
    cairo_fill(cairo);
    cairo_restore(cairo);
}
