#include "ui/file-editor.h"

#include <glib/gi18n.h>

#define LEAST_CHARACTERS 8

/* A bare name lies in the user's home, as the plug-in's working folder is anyone's guess. */
static GFile *file_of(const char *text)
{
    if (g_path_is_absolute(text) || *text == '~')
        return g_file_parse_name(text);
    return *text ? g_file_new_build_filename(g_get_home_dir(), text, NULL) : NULL;
}

static gboolean text_to_file(G_GNUC_UNUSED GBinding *binding, const GValue *text, GValue *file,
                             G_GNUC_UNUSED void *data)
{
    g_value_take_object(file, file_of(g_value_get_string(text)));
    return TRUE;
}

static gboolean file_to_text(G_GNUC_UNUSED GBinding *binding, const GValue *value, GValue *text,
                             G_GNUC_UNUSED void *data)
{
    GFile *file = g_value_get_object(value);
    g_value_take_string(text, file ? g_file_get_parse_name(file) : g_strdup(""));
    return TRUE;
}

/* The end of a long path says most. */
static void show_end(GtkWidget *entry)
{
    if (!gtk_widget_has_focus(entry))
        gtk_editable_set_position(GTK_EDITABLE(entry), -1);
}

static void browse(GtkEntry *entry)
{
    g_autoptr(GtkFileChooserNative) native = gtk_file_chooser_native_new(
        atk_object_get_name(gtk_widget_get_accessible(GTK_WIDGET(entry))),
        GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(entry))), GTK_FILE_CHOOSER_ACTION_SAVE,
        _("_Choose"), NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    g_autoptr(GFile) old = file_of(gtk_entry_get_text(entry));
    g_autoptr(GFile) folder = old ? g_file_get_parent(old) : NULL;
    if (folder) {
        g_autofree char *name = g_path_get_basename(gtk_entry_get_text(entry));
        gtk_file_chooser_set_current_folder_file(chooser, folder, NULL);
        gtk_file_chooser_set_current_name(chooser, name);
    }
    if (gtk_native_dialog_run(GTK_NATIVE_DIALOG(native)) == GTK_RESPONSE_ACCEPT) {
        g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
        g_autofree char *text = g_file_get_parse_name(file);
        gtk_entry_set_text(entry, text);
    }
}

GtkWidget *mdl_file_editor_new(GObject *config, const char *property)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", LEAST_CHARACTERS,
                                    "placeholder-text", _("None"), NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(show_end), NULL);
    g_object_bind_property_full(config, property, entry, "text",
                                G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, file_to_text,
                                text_to_file, NULL, NULL);
    GtkWidget *button = gtk_button_new_from_icon_name("document-open", GTK_ICON_SIZE_BUTTON);
    atk_object_set_name(gtk_widget_get_accessible(button), _("Browse"));
    gtk_widget_set_tooltip_text(button, _("Browse"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(browse), entry);

    GtkWidget *editor = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_style_context_add_class(gtk_widget_get_style_context(editor), GTK_STYLE_CLASS_LINKED);
    gtk_box_pack_start(GTK_BOX(editor), entry, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(editor), button, FALSE, FALSE, 0);
    return editor;
}

GtkWidget *mdl_file_editor_entry(GtkWidget *editor)
{
    g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(editor));
    return children->data;
}
