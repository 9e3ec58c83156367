#include "ui/preview.h"

#include "ui/help.h"

#include <glib/gi18n.h>

enum { SPACING = 6, ZOOM_CHARACTERS = 6 };

static GtkWidget *new_zoom_buttons(MdlCanvas *canvas)
{
    static const struct {
        const char *icon, *name, *tip;
        void (*zoom)(MdlCanvas *);
    } buttons[] = {
        {"zoom-out", N_("Zoom out"), N_("Zoom out (−, or the wheel)"), mdl_canvas_zoom_out},
        {"zoom-in", N_("Zoom in"), N_("Zoom in (+, or the wheel)"), mdl_canvas_zoom_in},
        {"zoom-fit-best", N_("Fit"), N_("Show the whole picture (0)"), mdl_canvas_zoom_to_fit},
        {"zoom-original", N_("Actual size"), N_("Show pixel for pixel (1)"),
         mdl_canvas_zoom_to_pixels},
    };
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_style_context_add_class(gtk_widget_get_style_context(box), GTK_STYLE_CLASS_LINKED);
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *button = gtk_button_new_from_icon_name(buttons[i].icon, GTK_ICON_SIZE_BUTTON);
        atk_object_set_name(gtk_widget_get_accessible(button), _(buttons[i].name));
        gtk_widget_set_tooltip_text(button, _(buttons[i].tip));
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(buttons[i].zoom), canvas);
        gtk_container_add(GTK_CONTAINER(box), button);
    }
    return box;
}

static void show_zoom(GtkLabel *label, double scale)
{
    g_autofree char *text = g_strdup_printf(_("%.0f%%"), 100 * scale);
    gtk_label_set_text(label, text);
}

static void follow_split(GtkToggleButton *button, MdlCanvas *canvas)
{
    mdl_canvas_set_split(canvas, gtk_toggle_button_get_active(button));
}

static GtkWidget *add_toggle(GtkWidget *box, const char *label, const char *tip)
{
    GtkWidget *toggle = gtk_check_button_new_with_mnemonic(label);
    gtk_widget_set_tooltip_text(toggle, tip);
    gtk_container_add(GTK_CONTAINER(box), toggle);
    return toggle;
}

static GtkWidget *new_tools(MdlPreview *preview)
{
    GtkWidget *tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_container_add(GTK_CONTAINER(tools), new_zoom_buttons(preview->canvas));
    GtkWidget *zoom = gtk_label_new(NULL);
    gtk_label_set_width_chars(GTK_LABEL(zoom), ZOOM_CHARACTERS);
    g_signal_connect_object(preview->canvas, "zoomed", G_CALLBACK(show_zoom), zoom,
                            G_CONNECT_SWAPPED);
    gtk_container_add(GTK_CONTAINER(tools), zoom);

    GtkWidget *split = add_toggle(tools, _("Be_fore and after"),
                                  _("Shows the source to the left of a line that you can drag"));
    g_signal_connect(split, "toggled", G_CALLBACK(follow_split), preview->canvas);
    preview->overlay = GTK_TOGGLE_BUTTON(
        add_toggle(tools, _("Outl_ines"), _("Shows the curves that paths and SVG files get")));
    gtk_box_pack_end(GTK_BOX(tools), mdl_help_button_new(), FALSE, FALSE, 0);
    return tools;
}

static GtkWidget *new_status_line(MdlPreview *preview)
{
    preview->warning = gtk_image_new_from_icon_name("dialog-warning", GTK_ICON_SIZE_MENU);
    gtk_widget_set_no_show_all(preview->warning, TRUE);
    preview->spinner = gtk_spinner_new();
    preview->status =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    atk_object_set_role(gtk_widget_get_accessible(preview->status), ATK_ROLE_STATUSBAR);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_pack_start(GTK_BOX(line), preview->warning, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(line), preview->status, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(line), preview->spinner, FALSE, FALSE, 0);
    return line;
}

MdlPreview mdl_preview_new(const MdlSnapshot *source)
{
    MdlPreview preview = {.box = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING),
                          .canvas = MDL_CANVAS(mdl_canvas_new(source))};
    gtk_box_pack_start(GTK_BOX(preview.box), new_tools(&preview), FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(preview.box), GTK_WIDGET(preview.canvas), TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(preview.box), new_status_line(&preview), FALSE, FALSE, 0);
    return preview;
}

void mdl_preview_set_status(const MdlPreview *preview, MdlStatus kind, const char *text)
{
    gtk_label_set_text(GTK_LABEL(preview->status), text);
    gtk_widget_set_tooltip_text(preview->status, text);
    gtk_widget_set_visible(preview->warning, kind == MDL_STATUS_ERROR);
    g_object_set(preview->spinner, "active", kind == MDL_STATUS_BUSY, NULL);
}
