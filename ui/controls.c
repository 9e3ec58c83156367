#include "ui/controls.h"

#include "bridge/settings.h"
#include "ui/file-editor.h"
#include "ui/objects.h"
#include "ui/presets.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW_SPACING 6
#define WIDTH 320

static GtkWidget *new_choice(GObject *config, const MdlParam *param)
{
    GtkWidget *combo = gtk_combo_box_text_new();
    for (const MdlChoice *choice = param->choices; choice->name; choice++)
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), choice->name, _(choice->label));
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    g_object_bind_property(config, param->name, combo, "active-id",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    return combo;
}

/* A limit of one colour is an error, so the slider passes over it. */
static void skip_one(GtkAdjustment *adjustment, void *last)
{
    int *before = last, value = (int)lround(gtk_adjustment_get_value(adjustment));
    g_autoptr(GdkEvent) event = gtk_get_current_event();
    gboolean dragged = event && event->type == GDK_MOTION_NOTIFY;
    if (value == 1)
        gtk_adjustment_set_value(adjustment, *before && !dragged ? 0 : 2);
    else
        *before = value;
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
    if (param->offset == offsetof(MdlParams, colors)) {
        int *last = g_new(int, 1);
        *last = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(slider));
        g_object_set_data_full(G_OBJECT(slider), "last", last, g_free);
        g_signal_connect_after(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(slider)),
                               "value-changed", G_CALLBACK(skip_one), last);
    }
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
        return mdl_file_editor_new(config, param->name);
    }
    g_assert_not_reached();
}

typedef enum { MAIN, FEATURED, SHAPES, INKS, LAYERS, FILES, SOLVER, PLACE_COUNT } Place;

typedef struct {
    const char *name;
    const MdlParam *param; /* NULL for GIMP's objects */
    Place home;
    GtkWidget *widget;
} Row;

typedef struct {
    GObject *config;
    GtkWidget *places[PLACE_COUNT];
    GtkSizeGroup *labels;
    GArray *rows;
    const MdlPreset *arranged; /* the job that the rows are placed for */
} Form;

static void form_free(void *data)
{
    Form *form = data;
    g_object_unref(form->labels);
    g_array_unref(form->rows);
    g_free(form);
}

static Place home_of(const MdlParam *param)
{
    static const Place places[] = {
        [MDL_GROUP_MAIN] = MAIN,   [MDL_GROUP_SHAPES] = SHAPES, [MDL_GROUP_LAYERS] = LAYERS,
        [MDL_GROUP_FILES] = FILES, [MDL_GROUP_SOLVER] = SOLVER, [MDL_GROUP_RELAXATION] = SOLVER};
    return param->type == MDL_PARAM_TEXT ? INKS : places[param->group];
}

/* Sliders and check boxes carry their own label. */
static void add_row(Form *form, Row row, GtkWidget *editor)
{
    GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(form->config), row.name);
    GtkWidget *field = GTK_IS_BOX(editor) ? mdl_file_editor_entry(editor) : editor;
    g_autofree char *plain_label = gimp_strip_uline(g_param_spec_get_nick(spec));
    atk_object_set_name(gtk_widget_get_accessible(field), plain_label);
    gtk_widget_set_tooltip_text(field,
                                row.param ? _(row.param->help) : g_param_spec_get_blurb(spec));

    row.widget = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, ROW_SPACING);
    if (!GTK_IS_SPIN_BUTTON(field) && !GTK_IS_CHECK_BUTTON(field)) {
        GtkWidget *label = gtk_label_new_with_mnemonic(g_param_spec_get_nick(spec));
        gtk_label_set_mnemonic_widget(GTK_LABEL(label), field);
        gtk_label_set_xalign(GTK_LABEL(label), 0);
        gtk_size_group_add_widget(form->labels, label);
        gtk_box_pack_start(GTK_BOX(row.widget), label, FALSE, FALSE, 0);
    }
    gtk_box_pack_start(GTK_BOX(row.widget), editor, TRUE, TRUE, 0);
    gtk_container_add(GTK_CONTAINER(form->places[row.home]), row.widget);
    g_array_append_val(form->rows, row);
}

static void add_folds(const Form *form, GtkContainer *column)
{
    static const char *const titles[] = {[SHAPES] = N_("Sh_apes"),
                                         [INKS] = N_("Inks an_d palette"),
                                         [LAYERS] = N_("La_yers"),
                                         [FILES] = N_("Pa_ths and files"),
                                         [SOLVER] = N_("Sol_ver")};
    for (Place place = SHAPES; place < PLACE_COUNT; place++) {
        GtkWidget *expander = gtk_expander_new_with_mnemonic(_(titles[place]));
        gtk_widget_set_margin_top(form->places[place], ROW_SPACING);
        gtk_container_add(GTK_CONTAINER(expander), form->places[place]);
        gtk_container_add(column, expander);
    }
}

GtkWidget *mdl_controls_new(GObject *config, GimpImage *image, GtkWidget *jobs, GtkWidget *swatches)
{
    Form *form = g_new(Form, 1);
    *form = (Form){.config = config,
                   .labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL),
                   .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
    for (Place place = MAIN; place < PLACE_COUNT; place++)
        form->places[place] = gtk_box_new(GTK_ORIENTATION_VERTICAL, ROW_SPACING);
    add_row(form, (Row){.name = MDL_PALETTE_ARGUMENT, .home = INKS},
            mdl_palette_editor_new(config, MDL_PALETTE_ARGUMENT));
    for (const MdlParam *param = mdl_param_table; param->name; param++)
        add_row(form, (Row){param->name, param, home_of(param), NULL}, new_editor(config, param));
    add_row(form, (Row){.name = MDL_DETAIL_ARGUMENT, .home = SHAPES},
            mdl_drawable_editor_new(config, MDL_DETAIL_ARGUMENT, image));

    GtkContainer *column = GTK_CONTAINER(gtk_box_new(GTK_ORIENTATION_VERTICAL, ROW_SPACING));
    gtk_container_add(column, jobs);
    gtk_container_add(column, form->places[MAIN]);
    gtk_container_add(column, swatches);
    gtk_container_add(column, form->places[FEATURED]);
    add_folds(form, column);
    GtkWidget *controls = gtk_scrolled_window_new(NULL, NULL);
    g_object_set(controls, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                 "width-request", WIDTH, "hexpand", FALSE, NULL);
    gtk_container_add(GTK_CONTAINER(controls), GTK_WIDGET(column));
    g_object_set_data_full(G_OBJECT(controls), "form", form, form_free);
    return controls;
}

static gboolean has_effect(const MdlParam *param, const MdlParams *params, gboolean overlay)
{
    if (param->modes && !(param->modes & 1u << params->mode))
        return FALSE;
    if (param->group == MDL_GROUP_RELAXATION)
        return params->method == MDL_METHOD_RELAXATION;
    switch (param->offset) {
    case offsetof(MdlParams, shading):
        return !params->colors && !params->inks;
    case offsetof(MdlParams, trap):
        return params->ink_layers;
    case offsetof(MdlParams, svg_style):
        return params->svg_file != NULL;
    case offsetof(MdlParams, tolerance):
        return overlay || params->antialias || params->outline_layer || params->number_sheet ||
               params->paths || params->svg_file || params->sheet_file;
    default:
        return TRUE;
    }
}

/* Each row goes to the end of its place in turn, which keeps them in order. */
static void arrange(Form *form, const MdlPreset *preset)
{
    form->arranged = preset;
    for (guint i = 0; i < form->rows->len; i++) {
        const Row *row = &g_array_index(form->rows, Row, i);
        gboolean featured = g_strv_contains(preset->featured, row->name);
        GtkWidget *place = form->places[featured ? FEATURED : row->home];
        g_autoptr(GtkWidget) widget = g_object_ref(row->widget);
        if (gtk_widget_get_parent(widget) != place) {
            gtk_container_remove(GTK_CONTAINER(gtk_widget_get_parent(widget)), widget);
            gtk_container_add(GTK_CONTAINER(place), widget);
        }
        gtk_box_reorder_child(GTK_BOX(place), widget, -1);
    }
}

void mdl_controls_follow(GtkWidget *controls, const MdlParams *params, gboolean overlay)
{
    Form *form = g_object_get_data(G_OBJECT(controls), "form");
    const MdlPreset *preset = mdl_preset_current(form->config);
    if (preset != form->arranged)
        arrange(form, preset);
    for (guint i = 0; i < form->rows->len; i++) {
        const Row *row = &g_array_index(form->rows, Row, i);
        gtk_widget_set_visible(row->widget, !row->param || has_effect(row->param, params, overlay));
    }
}
