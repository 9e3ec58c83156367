#include "ui/preview.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>
#include <math.h>

#define MINIMUM_WIDTH 600
#define MINIMUM_HEIGHT 420
#define SPACING 6
#define CHECK_SIZE 8

struct _MdlPreview {
    GtkBox parent;
    GtkWidget *canvas, *spinner, *status;
    cairo_surface_t *picture;
};

G_DEFINE_TYPE(MdlPreview, mdl_preview, GTK_TYPE_BOX)

static gboolean draw_picture(GtkWidget *canvas, cairo_t *cairo, MdlPreview *preview)
{
    if (!preview->picture)
        return FALSE;
    double room_x = gtk_widget_get_allocated_width(canvas);
    double room_y = gtk_widget_get_allocated_height(canvas);
    double width = cairo_image_surface_get_width(preview->picture);
    double height = cairo_image_surface_get_height(preview->picture);
    double scale = MIN(room_x / width, room_y / height);

    cairo_translate(cairo, floor((room_x - scale * width) / 2),
                    floor((room_y - scale * height) / 2));
    cairo_rectangle(cairo, 0, 0, ceil(scale * width), ceil(scale * height));
    cairo_clip(cairo);
    cairo_pattern_t *checks = gimp_cairo_checkerboard_create(
        cairo, CHECK_SIZE, gimp_check_custom_color1(), gimp_check_custom_color2());
    cairo_set_source(cairo, checks);
    cairo_paint(cairo);
    cairo_pattern_destroy(checks);

    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, preview->picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             scale >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(cairo);
    return TRUE;
}

static void finalize(GObject *object)
{
    cairo_surface_destroy(MDL_PREVIEW(object)->picture);
    G_OBJECT_CLASS(mdl_preview_parent_class)->finalize(object);
}

static void mdl_preview_class_init(MdlPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void mdl_preview_init(MdlPreview *preview)
{
    preview->canvas = gtk_drawing_area_new();
    gtk_widget_set_size_request(preview->canvas, MINIMUM_WIDTH, MINIMUM_HEIGHT);
    atk_object_set_name(gtk_widget_get_accessible(preview->canvas), _("Preview"));
    g_signal_connect(preview->canvas, "draw", G_CALLBACK(draw_picture), preview);
    gtk_box_pack_start(GTK_BOX(preview), preview->canvas, TRUE, TRUE, 0);

    preview->spinner = gtk_spinner_new();
    preview->status = gtk_label_new(NULL);
    gtk_label_set_xalign(GTK_LABEL(preview->status), 0);
    gtk_label_set_ellipsize(GTK_LABEL(preview->status), PANGO_ELLIPSIZE_END);
    atk_object_set_role(gtk_widget_get_accessible(preview->status), ATK_ROLE_STATUSBAR);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_pack_start(GTK_BOX(line), preview->status, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(line), preview->spinner, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(preview), line, FALSE, FALSE, 0);
}

GtkWidget *mdl_preview_new(void)
{
    return g_object_new(mdl_preview_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                        SPACING, NULL);
}

void mdl_preview_set_picture(MdlPreview *preview, const MdlThumbnail *thumbnail)
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(thumbnail->pixels, GDK_COLORSPACE_RGB, TRUE, 8, thumbnail->width,
                                 thumbnail->height, thumbnail->width * 4, NULL, NULL);
    cairo_surface_destroy(preview->picture);
    preview->picture = gdk_cairo_surface_create_from_pixbuf(pixbuf, 1, NULL);
    gtk_widget_queue_draw(preview->canvas);
}

void mdl_preview_set_status(MdlPreview *preview, const char *text, gboolean busy)
{
    gtk_label_set_text(GTK_LABEL(preview->status), text);
    gtk_widget_set_tooltip_text(preview->status, text);
    g_object_set(preview->spinner, "active", busy, NULL);
}
