#include "ui/help.h"

#include "base/params.h"
#include "ui/presets.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>

enum { WIDTH = 600, HEIGHT = 560, MARGIN = 16, PARAGRAPH_GAP = 8 };

static void add_markup(GtkTextBuffer *buffer, char *markup)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert_markup(buffer, &end, markup, -1);
    g_free(markup);
}

static void add_heading(GtkTextBuffer *buffer, const char *title)
{
    add_markup(buffer, g_markup_printf_escaped("<big><b>%s</b></big>\n", title));
}

static void add_entry(GtkTextBuffer *buffer, const char *label, const char *text)
{
    g_autofree char *plain = gimp_strip_uline(label);
    add_markup(buffer, g_markup_printf_escaped("<b>%s</b>\n%s\n", plain, text));
}

static void write_help(GtkTextBuffer *buffer)
{
    add_heading(buffer, _("Using the dialog"));
    add_entry(buffer, _("Getting a result"),
              _("Choose a job, move Simplify until the picture looks right, and press OK. The "
                "result goes above your layer, which stays as it is."));
    add_entry(buffer, _("The preview"),
              _("A rough version comes first, and then the very result that OK gives. Turn the "
                "wheel to zoom, drag to pan, and double-click for actual size. The keys are +, −, "
                "0, 1 and the arrows; Shift with an arrow moves the before-and-after line."));
    add_entry(buffer, _("The inks"),
              _("Set Colours to see them, and click one to choose it. Pin keeps it while the "
                "others adapt. Change and Pick replace it and pin them all. With none chosen, Pick "
                "adds an ink. Each part of the picture takes the ink that is nearest to it."));
    add_heading(buffer, _("Jobs"));
    for (const MdlPreset *preset = mdl_presets; preset->name; preset++)
        add_entry(buffer, _(preset->label), _(preset->help));
    add_heading(buffer, _("Settings"));
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        add_entry(buffer, _(param->label), _(param->help));
}

static void show_help(GtkWidget *button)
{
    GtkWidget *window = gtk_dialog_new_with_buttons(
        _("MDL Partition Help"), GTK_WINDOW(gtk_widget_get_toplevel(button)),
        GTK_DIALOG_DESTROY_WITH_PARENT, _("_Close"), GTK_RESPONSE_CLOSE, NULL);
    gtk_window_set_default_size(GTK_WINDOW(window), WIDTH, HEIGHT);
    g_signal_connect(window, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    GtkWidget *text = g_object_new(
        GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE, "wrap-mode", GTK_WRAP_WORD,
        "left-margin", MARGIN, "right-margin", MARGIN, "pixels-above-lines", PARAGRAPH_GAP, NULL);
    write_help(gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "expand", TRUE, NULL);
    gtk_container_add(GTK_CONTAINER(scroller), text);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(window))), scroller);
    gtk_widget_show_all(window);
}

GtkWidget *mdl_help_button_new(void)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(_("_Help"));
    gtk_widget_set_tooltip_text(button, _("Explains the jobs and the settings"));
    g_signal_connect(button, "clicked", G_CALLBACK(show_help), NULL);
    return button;
}
