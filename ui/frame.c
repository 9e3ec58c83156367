#include "ui/frame.h"

#include "bridge/lettering.h"
#include "bridge/lines.h"
#include "bridge/thumbnail.h"

#include <gdk/gdk.h>
#include <math.h>

/* From this scale on, pixels are drawn as squares. */
#define BLOCKY_SCALE 2
/* How far a sheet's paper hides the colours, which help to judge it. */
#define PAPER_OPACITY 0.6
#define SMALLEST_LEGIBLE_FONT 4

gboolean mdl_viewport_equal(const MdlViewport *a, const MdlViewport *b)
{
    return a->width == b->width && a->height == b->height && a->x == b->x && a->y == b->y &&
           a->scale == b->scale && a->density == b->density && a->space == b->space;
}

cairo_rectangle_t mdl_viewport_place(const MdlViewport *viewport, const MdlSnapshot *source)
{
    return (cairo_rectangle_t){viewport->x, viewport->y,
                               MAX(round(source->area.width * viewport->scale), 1),
                               MAX(round(source->area.height * viewport->scale), 1)};
}

/* A cell per pixel of the screen or of the picture, whichever is larger, over all of the clip. */
static MdlGrid grid_in_clip(cairo_t *cairo, double scale)
{
    double left, top, right, bottom, step = MAX(1 / scale, 1);
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    const double hair = 1e-3;
    left = floor(left / step + hair);
    top = floor(top / step + hair);
    return (MdlGrid){left * step, top * step, step, (int)MAX(ceil(right / step - hair) - left, 1),
                     (int)MAX(ceil(bottom / step - hair) - top, 1)};
}

static gboolean draw_pixels(cairo_t *cairo, const MdlMember *member, const MdlView *view,
                            double scale, gboolean blocky, const Babl *space, GError **error)
{
    MdlGrid grid = grid_in_clip(cairo, scale);
    g_autofree uint8_t *pixels = mdl_thumbnail_new(member, view, grid, space, error);
    if (!pixels)
        return FALSE;
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data(
        pixels, GDK_COLORSPACE_RGB, TRUE, 8, grid.width, grid.height, grid.width * 4, NULL, NULL);
    cairo_save(cairo);
    cairo_translate(cairo, grid.left, grid.top);
    cairo_scale(cairo, grid.step, grid.step);
    gdk_cairo_set_source_pixbuf(cairo, pixbuf, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             blocky || scale <= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_paint(cairo);
    cairo_restore(cairo);
    return TRUE;
}

static void draw_numbers(cairo_t *cairo, const MdlSheet *sheet, double scale)
{
    g_autoptr(MdlLettering) lettering = mdl_lettering_new();
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    for (size_t i = 0; i < sheet->number_count; i++) {
        MdlPoint at = sheet->numbers[i].center;
        double size = sheet->numbers[i].size;
        if (size * scale < SMALLEST_LEGIBLE_FONT || at.x + size < left || at.x - size > right ||
            at.y + size < top || at.y - size > bottom)
            continue;
        g_autofree char *text = g_strdup_printf("%u", sheet->numbers[i].fill + 1);
        at.y += MDL_DIGIT_HEIGHT / 2 * size;
        mdl_lettering_show(lettering, cairo, text, at, size, 0.5);
    }
}

static void draw_lines(cairo_t *cairo, const MdlScene *scene, double scale, int density)
{
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    if (scene->sheet) {
        cairo_set_source_rgba(cairo, 1, 1, 1, PAPER_OPACITY);
        cairo_paint(cairo);
    }
    cairo_push_group_with_content(cairo, CAIRO_CONTENT_ALPHA);
    MdlLines lines = {scene->outlines, scene->sheet != NULL, density / scale};
    mdl_draw_lines(cairo, top, bottom, &lines);
    if (scene->sheet)
        draw_numbers(cairo, scene->sheet, scale);
    cairo_pattern_t *mask = cairo_pop_group(cairo);
    /* The overlay must show on dark and light alike, in a colour that pictures seldom have. */
    cairo_set_source_rgb(cairo, 0, scene->overlay ? 0.9 : 0, scene->overlay ? 1 : 0);
    cairo_mask(cairo, mask);
    cairo_pattern_destroy(mask);
}

cairo_surface_t *mdl_frame_draw(const MdlViewport *viewport, const MdlSnapshot *source,
                                const MdlScene *scene, GError **error)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, viewport->width, viewport->height);
    cairo_t *cairo = cairo_create(surface);
    cairo_rectangle_t place = mdl_viewport_place(viewport, source);
    double left = MAX(place.x, 0), top = MAX(place.y, 0);
    cairo_rectangle(cairo, left, top, MIN(place.x + place.width, viewport->width) - left,
                    MIN(place.y + place.height, viewport->height) - top);
    cairo_clip(cairo);

    int factor = scene ? scene->solution->factor : 1;
    double scale = viewport->scale * factor;
    cairo_translate(cairo, place.x, place.y);
    cairo_scale(cairo, scale, scale);
    gboolean drawn = draw_pixels(cairo, scene ? scene->view->member : source->members[0],
                                 scene ? scene->view : NULL, scale,
                                 factor == 1 && scale >= BLOCKY_SCALE, viewport->space, error);
    if (drawn && scene && scene->outlines)
        draw_lines(cairo, scene, scale, viewport->density);
    cairo_destroy(cairo);
    if (!drawn)
        g_clear_pointer(&surface, cairo_surface_destroy);
    return surface;
}
