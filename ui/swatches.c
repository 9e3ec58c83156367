#include "ui/swatches.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>
#include <string.h>

enum { SIDE = 26, SPACING = 4, PER_LINE = 8, PIN_RADIUS = 3, NO_INK = -1 };

struct _MdlSwatches {
    GtkBox parent;
    GObject *config;
    GimpColorConfig *colors;
    MdlCanvas *canvas;
    GtkWidget *grid, *pin, *change, *pick;
    GtkWidget *buttons[MDL_MAX_INKS]; /* made when first needed */
    MdlInkList inks;                  /* the palette's, the pinned ones, and the found ones */
    int palette_count, given_count;
    int chosen;
    gboolean refreshing; /* so that the buttons' signals are not the user's */
};

G_DEFINE_TYPE(MdlSwatches, mdl_swatches, GTK_TYPE_BOX)

static int ink_of(GtkWidget *button)
{
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "ink"));
}

static gboolean draw_swatch(GtkWidget *area, cairo_t *cairo, MdlSwatches *swatches)
{
    int ink = ink_of(gtk_widget_get_parent(area));
    const Babl *space = gimp_widget_get_render_space(area, swatches->colors);
    double rgb[3];
    babl_process(
        babl_fish(babl_format("R'G'B' u8"), babl_format_with_space("R'G'B' double", space)),
        swatches->inks.rgb[ink], rgb, 1);
    cairo_set_source_rgb(cairo, rgb[0], rgb[1], rgb[2]);
    cairo_paint(cairo);
    double contrast = rgb[0] + 2 * rgb[1] + rgb[2] < 2;
    cairo_set_source_rgb(cairo, contrast, contrast, contrast);
    if (ink < swatches->given_count) {
        cairo_arc(cairo, 2.5 * PIN_RADIUS, 2.5 * PIN_RADIUS, PIN_RADIUS, 0, 2 * G_PI);
        cairo_fill(cairo);
    }
    if (ink == swatches->chosen) {
        cairo_rectangle(cairo, 2, 2, gtk_widget_get_allocated_width(area) - 4,
                        gtk_widget_get_allocated_height(area) - 4);
        cairo_stroke(cairo);
    }
    return TRUE;
}

static void refresh(MdlSwatches *swatches);

static void choose(GtkWidget *button, MdlSwatches *swatches)
{
    if (swatches->refreshing)
        return;
    swatches->chosen = swatches->chosen == ink_of(button) ? NO_INK : ink_of(button);
    refresh(swatches);
}

static GtkWidget *add_swatch(MdlSwatches *swatches, int ink)
{
    GtkWidget *button = gtk_toggle_button_new(), *area = gtk_drawing_area_new();
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_data(style, "button { padding: 1px; min-width: 0; }", -1, NULL);
    gtk_style_context_add_provider(gtk_widget_get_style_context(button), GTK_STYLE_PROVIDER(style),
                                   GTK_STYLE_PROVIDER_PRIORITY_USER);
    gtk_widget_set_size_request(area, SIDE, SIDE);
    g_object_set_data(G_OBJECT(button), "ink", GINT_TO_POINTER(ink));
    g_signal_connect(area, "draw", G_CALLBACK(draw_swatch), swatches);
    g_signal_connect(button, "toggled", G_CALLBACK(choose), swatches);
    gtk_container_add(GTK_CONTAINER(button), area);
    gtk_grid_attach(GTK_GRID(swatches->grid), button, ink % PER_LINE, ink / PER_LINE, 1, 1);
    gtk_widget_show(area);
    return button;
}

static void refresh_swatch(MdlSwatches *swatches, int ink)
{
    if (!swatches->buttons[ink])
        swatches->buttons[ink] = add_swatch(swatches, ink);
    GtkWidget *button = swatches->buttons[ink];
    const uint8_t *rgb = swatches->inks.rgb[ink];
    g_autofree char *name =
        g_strdup_printf(ink < swatches->given_count ? _("Ink %d, #%02x%02x%02x, pinned")
                                                    : _("Ink %d, #%02x%02x%02x"),
                        ink + 1, rgb[0], rgb[1], rgb[2]);
    atk_object_set_name(gtk_widget_get_accessible(button), name);
    g_object_set(button, "tooltip-text", name, "active", ink == swatches->chosen, "visible", TRUE,
                 NULL);
}

static void refresh(MdlSwatches *swatches)
{
    swatches->refreshing = TRUE;
    if (swatches->chosen >= swatches->inks.count)
        swatches->chosen = NO_INK;
    for (int ink = 0; ink < MDL_MAX_INKS; ink++) {
        if (ink < swatches->inks.count)
            refresh_swatch(swatches, ink);
        else if (swatches->buttons[ink])
            gtk_widget_hide(swatches->buttons[ink]);
    }
    gboolean editable = swatches->chosen >= swatches->palette_count;
    g_object_set(swatches->pin, "sensitive", editable, "active",
                 swatches->chosen != NO_INK && swatches->chosen < swatches->given_count, NULL);
    gtk_widget_set_sensitive(swatches->change, editable);
    gtk_widget_set_visible(GTK_WIDGET(swatches), swatches->inks.count > 0);
    gtk_widget_queue_draw(swatches->grid);
    swatches->refreshing = FALSE;
}

/* Without a limit the given inks would be the only ones, so the found ones get room. */
static void write_settings(MdlSwatches *swatches)
{
    MdlInkList own = {.count = swatches->given_count - swatches->palette_count};
    memcpy(own.rgb, swatches->inks.rgb + swatches->palette_count, own.count * sizeof *own.rgb);
    g_autofree char *text = mdl_ink_list_format(&own);
    int colors = 0;
    g_object_get(swatches->config, "colors", &colors, NULL);
    if (swatches->given_count < swatches->inks.count && colors < swatches->inks.count)
        colors = MAX(swatches->inks.count, 2);
    g_object_set(swatches->config, "inks", text ? text : "", "colors", colors, NULL);
    refresh(swatches);
}

/* Moves the chosen ink, and shifts those between. */
static void move_chosen(MdlSwatches *swatches, int to)
{
    uint8_t(*rgb)[3] = swatches->inks.rgb, moved[3];
    int from = swatches->chosen;
    memcpy(moved, rgb[from], sizeof moved);
    if (to < from)
        memmove(rgb + to + 1, rgb + to, (from - to) * sizeof moved);
    else
        memmove(rgb + from, rgb + from + 1, (to - from) * sizeof moved);
    memcpy(rgb[to], moved, sizeof moved);
    swatches->chosen = to;
}

static void toggle_pin(MdlSwatches *swatches)
{
    if (swatches->refreshing)
        return;
    gboolean pinned = swatches->chosen < swatches->given_count;
    move_chosen(swatches, pinned ? --swatches->given_count : swatches->given_count++);
    write_settings(swatches);
}

/* The others are pinned too, or one of them would take the old colour's place. */
static void replace_chosen(MdlSwatches *swatches, const uint8_t *rgb)
{
    memcpy(swatches->inks.rgb[swatches->chosen], rgb, 3);
    swatches->given_count = swatches->inks.count;
    write_settings(swatches);
}

static void add_ink(MdlSwatches *swatches, const uint8_t *rgb)
{
    if (swatches->inks.count == MDL_MAX_INKS)
        return;
    int colors = 0;
    g_object_get(swatches->config, "colors", &colors, NULL);
    swatches->chosen = swatches->inks.count++;
    if (colors)
        g_object_set(swatches->config, "colors", MIN(colors + 1, MDL_MAX_INKS), NULL);
    memcpy(swatches->inks.rgb[swatches->chosen], rgb, 3);
    move_chosen(swatches, swatches->given_count++);
    write_settings(swatches);
}

static void take_picked(MdlSwatches *swatches, const uint8_t *rgb)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(swatches->pick), FALSE);
    if (rgb)
        (swatches->chosen >= swatches->palette_count ? replace_chosen : add_ink)(swatches, rgb);
}

static void toggle_picking(MdlSwatches *swatches, GtkToggleButton *button)
{
    mdl_canvas_set_picking(swatches->canvas, gtk_toggle_button_get_active(button));
}

static void take_changed(GtkWidget *chooser, int response, MdlSwatches *swatches)
{
    GeglColor *color =
        gimp_color_selection_get_color(g_object_get_data(G_OBJECT(chooser), "selection"));
    uint8_t rgb[3];
    gegl_color_get_pixel(color, babl_format("R'G'B' u8"), rgb);
    g_object_unref(color);
    gtk_widget_destroy(chooser);
    if (response == GTK_RESPONSE_OK && swatches->chosen >= swatches->palette_count)
        replace_chosen(swatches, rgb);
}

static void ask_for_color(MdlSwatches *swatches)
{
    GtkWidget *chooser = gtk_dialog_new_with_buttons(
        _("Change the Ink"), GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(swatches))),
        GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, _("_Cancel"), GTK_RESPONSE_CANCEL,
        _("_OK"), GTK_RESPONSE_OK, NULL);
    GeglColor *color = gegl_color_new(NULL);
    gegl_color_set_pixel(color, babl_format("R'G'B' u8"), swatches->inks.rgb[swatches->chosen]);
    GimpColorSelection *selection = GIMP_COLOR_SELECTION(gimp_color_selection_new());
    gimp_color_selection_set_show_alpha(selection, FALSE);
    gimp_color_selection_set_config(selection, swatches->colors);
    gimp_color_selection_set_color(selection, color);
    gimp_color_selection_set_old_color(selection, color);
    g_object_unref(color);
    g_object_set(selection, "margin", 3 * SPACING, "visible", TRUE, NULL);
    gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(chooser))),
                      GTK_WIDGET(selection));
    g_object_set_data(G_OBJECT(chooser), "selection", selection);
    g_signal_connect(chooser, "response", G_CALLBACK(take_changed), swatches);
    gtk_widget_show(chooser);
}

static GtkWidget *add_tool(MdlSwatches *swatches, GtkWidget *tools, GtkWidget *button,
                           const char *tip, GCallback act)
{
    gtk_widget_set_tooltip_text(button, tip);
    g_signal_connect_swapped(button, "clicked", act, swatches);
    gtk_box_pack_start(GTK_BOX(tools), button, TRUE, TRUE, 0);
    return button;
}

static void finalize(GObject *object)
{
    g_clear_object(&MDL_SWATCHES(object)->colors);
    G_OBJECT_CLASS(mdl_swatches_parent_class)->finalize(object);
}

static void mdl_swatches_class_init(MdlSwatchesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void mdl_swatches_init(MdlSwatches *swatches)
{
    swatches->chosen = NO_INK;
    swatches->colors = gimp_get_color_configuration();
    swatches->grid = g_object_new(GTK_TYPE_GRID, "row-spacing", SPACING, "column-spacing", SPACING,
                                  "column-homogeneous", TRUE, NULL);
    GtkWidget *tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    swatches->pin =
        add_tool(swatches, tools, gtk_check_button_new_with_mnemonic(_("Pi_n")),
                 _("Keeps the chosen ink while the others adapt"), G_CALLBACK(toggle_pin));
    swatches->change =
        add_tool(swatches, tools, gtk_button_new_with_mnemonic(_("Chan_ge…")),
                 _("Replaces the chosen ink with any colour"), G_CALLBACK(ask_for_color));
    swatches->pick = add_tool(swatches, tools, gtk_toggle_button_new_with_mnemonic(_("Pic_k")),
                              _("Click in the picture to replace the chosen ink, or to add one"),
                              G_CALLBACK(toggle_picking));
    gtk_container_add(GTK_CONTAINER(swatches), swatches->grid);
    gtk_container_add(GTK_CONTAINER(swatches), tools);
    gtk_widget_show_all(GTK_WIDGET(swatches));
    gtk_widget_set_no_show_all(GTK_WIDGET(swatches), TRUE);
}

GtkWidget *mdl_swatches_new(GObject *config, MdlCanvas *canvas)
{
    MdlSwatches *swatches = g_object_new(mdl_swatches_get_type(), "orientation",
                                         GTK_ORIENTATION_VERTICAL, "spacing", SPACING, NULL);
    swatches->config = config;
    swatches->canvas = canvas;
    g_signal_connect_object(canvas, "picked", G_CALLBACK(take_picked), swatches, G_CONNECT_SWAPPED);
    refresh(swatches);
    return GTK_WIDGET(swatches);
}

static void append(MdlInkList *list, const uint8_t (*rgb)[3], int count)
{
    count = MIN(count, MDL_MAX_INKS - list->count);
    memcpy(list->rgb + list->count, rgb, count * sizeof *rgb);
    list->count += count;
}

void mdl_swatches_set_given(MdlSwatches *swatches, const MdlParams *params)
{
    g_autofree char *text = NULL;
    g_object_get(swatches->config, "inks", &text, NULL);
    MdlInkList given, own;
    if (!mdl_ink_list_parse(params->inks, &given, NULL) || !mdl_ink_list_parse(text, &own, NULL))
        return;
    const MdlInkList old = swatches->inks;
    swatches->inks = given;
    append(&swatches->inks, old.rgb + swatches->given_count, old.count - swatches->given_count);
    swatches->given_count = given.count;
    swatches->palette_count = MAX(given.count - own.count, 0);
    refresh(swatches);
}

void mdl_swatches_set_found(MdlSwatches *swatches, const MdlInkList *found)
{
    swatches->inks.count = swatches->given_count;
    append(&swatches->inks, found->rgb, found->count);
    refresh(swatches);
}
