#include "ui/objects.h"

#include <glib/gi18n.h>

enum { NAME, OBJECT };

static GtkListStore *store_new(void)
{
    GtkListStore *store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_OBJECT);
    gtk_list_store_insert_with_values(store, NULL, -1, NAME, _("None"), -1);
    return store;
}

static gboolean row_to_object(G_GNUC_UNUSED GBinding *binding, const GValue *row, GValue *object,
                              void *store)
{
    GtkTreeIter iter;
    if (!gtk_tree_model_iter_nth_child(store, &iter, NULL, g_value_get_int(row)))
        return FALSE;
    GObject *chosen = NULL;
    gtk_tree_model_get(store, &iter, OBJECT, &chosen, -1);
    g_value_take_object(object, chosen);
    return TRUE;
}

static gboolean object_to_row(G_GNUC_UNUSED GBinding *binding, const GValue *object, GValue *row,
                              void *store)
{
    g_value_set_int(row, -1);
    GtkTreeIter iter;
    gboolean more = gtk_tree_model_get_iter_first(store, &iter);
    for (int index = 0; more; more = gtk_tree_model_iter_next(store, &iter), index++) {
        g_autoptr(GObject) listed = NULL;
        gtk_tree_model_get(store, &iter, OBJECT, &listed, -1);
        if (listed == g_value_get_object(object))
            g_value_set_int(row, index);
    }
    return TRUE;
}

/* Takes the store. */
static GtkWidget *editor_new(GObject *config, const char *property, GtkListStore *store)
{
    GtkWidget *combo = gtk_combo_box_new_with_model(GTK_TREE_MODEL(store));
    GtkCellRenderer *cell =
        g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(combo), cell, TRUE);
    gtk_cell_layout_add_attribute(GTK_CELL_LAYOUT(combo), cell, "text", NAME);
    g_object_bind_property_full(config, property, combo, "active",
                                G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, object_to_row,
                                row_to_object, store, g_object_unref);
    return combo;
}

GtkWidget *mdl_palette_editor_new(GObject *config, const char *property)
{
    GtkListStore *store = store_new();
    g_autofree GimpPalette **palettes = gimp_palettes_get_list("");
    for (int i = 0; palettes && palettes[i]; i++) {
        g_autofree char *name = gimp_resource_get_name(GIMP_RESOURCE(palettes[i]));
        gtk_list_store_insert_with_values(store, NULL, -1, NAME, name, OBJECT, palettes[i], -1);
    }
    return editor_new(config, property, store);
}

/* Takes the array. */
static void list_items(GtkListStore *store, GimpItem **items)
{
    for (int i = 0; items && items[i]; i++) {
        g_autofree char *name = gimp_item_get_name(items[i]);
        gtk_list_store_insert_with_values(store, NULL, -1, NAME, name, OBJECT, items[i], -1);
        if (gimp_item_is_group(items[i]))
            list_items(store, gimp_item_get_children(items[i]));
    }
    g_free(items);
}

GtkWidget *mdl_drawable_editor_new(GObject *config, const char *property, GimpImage *image)
{
    GtkListStore *store = store_new();
    list_items(store, (GimpItem **)gimp_image_get_channels(image));
    list_items(store, (GimpItem **)gimp_image_get_layers(image));
    return editor_new(config, property, store);
}
