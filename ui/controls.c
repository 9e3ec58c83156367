#include "ui/controls.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>
#include <math.h>

#define ROW_SPACING 6
#define GROUP_SPACING 18
#define WIDTH 280

static GtkWidget *new_choice(GObject *config, const MdlParam *param)
{
    GtkWidget *combo = gtk_combo_box_text_new();
    for (const MdlChoice *choice = param->choices; choice->name; choice++)
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), choice->name, _(choice->label));
    g_object_bind_property(config, param->name, combo, "active-id",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    return combo;
}

static GtkWidget *new_slider(GObject *config, const MdlParam *param)
{
    double end = param->slider_maximum > 0 ? param->slider_maximum : param->maximum;
    /* A power of ten that crosses the slider in about a hundred steps. */
    int exponent = (int)floor(log10(end - param->minimum)) - 2;
    gboolean whole = param->type == MDL_PARAM_INT;
    double step = whole ? 1 : pow(10, exponent);
    GtkWidget *slider = gimp_prop_spin_scale_new(config, param->name, step, 10 * step,
                                                 whole ? 0 : 1 - MIN(exponent, 0));
    gimp_spin_scale_set_scale_limits(GIMP_SPIN_SCALE(slider), param->minimum, end);
    return slider;
}

static GtkWidget *new_editor(GObject *config, const MdlParam *param)
{
    switch (param->type) {
    case MDL_PARAM_CHOICE:
        return new_choice(config, param);
    case MDL_PARAM_DOUBLE:
    case MDL_PARAM_INT:
        return new_slider(config, param);
    case MDL_PARAM_BOOLEAN:
        return gimp_prop_check_button_new(config, param->name, NULL);
    case MDL_PARAM_TEXT:
        return gimp_prop_entry_new(config, param->name, -1);
    case MDL_PARAM_FILE:
        return gimp_prop_file_chooser_new(config, param->name, NULL, NULL);
    }
    g_assert_not_reached();
}

static GtkWidget *new_row(GObject *config, const MdlParam *param, GtkSizeGroup *labels)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, ROW_SPACING);
    GtkWidget *editor = new_editor(config, param);
    g_autofree char *plain_label = gimp_strip_uline(_(param->label));
    atk_object_set_name(gtk_widget_get_accessible(editor), plain_label);
    gtk_widget_set_tooltip_text(editor, _(param->help));

    /* The other editors carry their own label. */
    if (param->type == MDL_PARAM_CHOICE || param->type == MDL_PARAM_TEXT) {
        GtkWidget *label = gtk_label_new_with_mnemonic(_(param->label));
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), editor);
        gtk_label_set_xalign(GTK_LABEL(label), 0);
        gtk_size_group_add_widget(labels, label);
        gtk_box_pack_start(GTK_BOX(row), label, FALSE, FALSE, 0);
    }
    gtk_box_pack_start(GTK_BOX(row), editor, TRUE, TRUE, 0);
    g_object_set_data(G_OBJECT(row), "mdl-param", (void *)param);
    return row;
}

GtkWidget *mdl_controls_new(GObject *config)
{
    GtkWidget *controls = gtk_box_new(GTK_ORIENTATION_VERTICAL, ROW_SPACING);
    gtk_widget_set_size_request(controls, WIDTH, -1);
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    for (const MdlParam *param = mdl_param_table; param->name; param++) {
        GtkWidget *row = new_row(config, param, labels);
        if (param != mdl_param_table && param->group != param[-1].group)
            gtk_widget_set_margin_top(row, GROUP_SPACING);
        gtk_box_pack_start(GTK_BOX(controls), row, FALSE, FALSE, 0);
    }
    return controls;
}

void mdl_controls_show_mode(GtkWidget *controls, MdlMode mode)
{
    g_autoptr(GList) rows = gtk_container_get_children(GTK_CONTAINER(controls));
    for (GList *row = rows; row; row = row->next) {
        const MdlParam *param = g_object_get_data(row->data, "mdl-param");
        gtk_widget_set_visible(row->data, !param->modes || (param->modes & 1u << mode));
    }
}
