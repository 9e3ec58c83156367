#include "ui/controls.h"

#include "bridge/settings.h"
#include "ui/objects.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW_SPACING 6
#define WIDTH 300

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

typedef struct {
    GObject *config;
    GtkWidget *groups[MDL_GROUP_SOLVER + 1];
    GtkSizeGroup *labels;
} Form;

/* Some editors carry their own label. */
static GtkWidget *add_row(const Form *form, MdlParamGroup group, const char *property,
                          GtkWidget *editor)
{
    GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(form->config), property);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, ROW_SPACING);
    g_autofree char *plain_label = gimp_strip_uline(g_param_spec_get_nick(spec));
    atk_object_set_name(gtk_widget_get_accessible(editor), plain_label);
    gtk_widget_set_tooltip_text(editor, g_param_spec_get_blurb(spec));

    if (GTK_IS_COMBO_BOX(editor) || G_OBJECT_TYPE(editor) == GTK_TYPE_ENTRY) {
        GtkWidget *label = gtk_label_new_with_mnemonic(g_param_spec_get_nick(spec));
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), editor);
        gtk_label_set_xalign(GTK_LABEL(label), 0);
        gtk_size_group_add_widget(form->labels, label);
        gtk_box_pack_start(GTK_BOX(row), label, FALSE, FALSE, 0);
    }
    gtk_box_pack_start(GTK_BOX(row), editor, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(form->groups[group]), row, FALSE, FALSE, 0);
    return row;
}

/* The main group is the column itself, and the others fold away below its rows. */
static void fold_groups(const Form *form)
{
    static const char *const titles[] = {[MDL_GROUP_SHAPES] = N_("Shapes"),
                                         [MDL_GROUP_LAYERS] = N_("Layers"),
                                         [MDL_GROUP_FILES] = N_("Paths and files"),
                                         [MDL_GROUP_SOLVER] = N_("Solver")};
    for (size_t group = MDL_GROUP_MAIN + 1; group < G_N_ELEMENTS(titles); group++) {
        GtkWidget *expander = gtk_expander_new(_(titles[group]));
        gtk_widget_set_margin_top(form->groups[group], ROW_SPACING);
        gtk_container_add(GTK_CONTAINER(expander), form->groups[group]);
        gtk_box_pack_start(GTK_BOX(form->groups[MDL_GROUP_MAIN]), expander, FALSE, FALSE, 0);
    }
}

GtkWidget *mdl_controls_new(GObject *config, GimpImage *image)
{
    GtkWidget *controls = gtk_scrolled_window_new(NULL, NULL);
    g_object_set(controls, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                 "width-request", WIDTH, NULL);
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    Form form = {.config = config, .labels = labels};
    for (size_t group = 0; group < G_N_ELEMENTS(form.groups); group++)
        form.groups[group] = gtk_box_new(GTK_ORIENTATION_VERTICAL, ROW_SPACING);

    for (const MdlParam *param = mdl_param_table; param->name; param++)
        g_object_set_data(G_OBJECT(controls), param->name,
                          add_row(&form, param->group, param->name, new_editor(config, param)));
    add_row(&form, MDL_GROUP_MAIN, MDL_PALETTE_ARGUMENT,
            mdl_palette_editor_new(config, MDL_PALETTE_ARGUMENT));
    add_row(&form, MDL_GROUP_SHAPES, MDL_DETAIL_ARGUMENT,
            mdl_drawable_editor_new(config, MDL_DETAIL_ARGUMENT, image));
    fold_groups(&form);
    gtk_container_add(GTK_CONTAINER(controls), form.groups[MDL_GROUP_MAIN]);
    return controls;
}

void mdl_controls_show_mode(GtkWidget *controls, MdlMode mode)
{
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        gtk_widget_set_visible(g_object_get_data(G_OBJECT(controls), param->name),
                               !param->modes || (param->modes & 1u << mode));
}
