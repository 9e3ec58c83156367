#include "ui/jobs.h"

#include "ui/presets.h"

#include <glib/gi18n.h>

enum { COLUMNS = 2, SPACING = 4, HINT_CHARACTERS = 30 };

G_DECLARE_FINAL_TYPE(MdlJobs, mdl_jobs, MDL, JOBS, GtkGrid)

struct _MdlJobs {
    GtkGrid parent;
    GObject *config;
    GimpImage *image;
    GeglRectangle area;
    GtkWidget *hint;
    gboolean following; /* the config is moving the buttons, and not the user */
};

G_DEFINE_TYPE(MdlJobs, mdl_jobs, GTK_TYPE_GRID)

static void mdl_jobs_class_init(G_GNUC_UNUSED MdlJobsClass *class)
{
}

static void mdl_jobs_init(MdlJobs *jobs)
{
    g_object_set(jobs, "column-homogeneous", TRUE, "row-spacing", SPACING, "column-spacing",
                 SPACING, NULL);
}

static void choose(GtkToggleButton *button, MdlJobs *jobs)
{
    if (!jobs->following && gtk_toggle_button_get_active(button))
        mdl_preset_apply(g_object_get_data(G_OBJECT(button), "preset"), jobs->config, jobs->area);
}

static GtkWidget *current_button(MdlJobs *jobs)
{
    int index = (int)(mdl_preset_current(jobs->config) - mdl_presets);
    return gtk_grid_get_child_at(GTK_GRID(jobs), index % COLUMNS, index / COLUMNS);
}

/* A button's own mnemonic would press it, and so reset the settings. */
static gboolean take_focus(MdlJobs *jobs)
{
    gtk_widget_grab_focus(current_button(jobs));
    return TRUE;
}

static void add_heading(MdlJobs *jobs)
{
    GtkWidget *heading = gtk_label_new_with_mnemonic(_("_Job"));
    gtk_label_set_xalign(GTK_LABEL(heading), 0);
    g_signal_connect_swapped(heading, "mnemonic-activate", G_CALLBACK(take_focus), jobs);
    gtk_grid_attach(GTK_GRID(jobs), heading, 0, -1, COLUMNS, 1);
}

static void follow_config(MdlJobs *jobs)
{
    const MdlPreset *preset = mdl_preset_current(jobs->config);
    jobs->following = TRUE;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(current_button(jobs)), TRUE);
    jobs->following = FALSE;
    gtk_label_set_text(GTK_LABEL(jobs->hint), _(preset->help));
    mdl_preset_suggest_file(jobs->config, jobs->image);
}

GtkWidget *mdl_jobs_new(GObject *config, GimpImage *image, GeglRectangle area)
{
    MdlJobs *jobs = g_object_new(mdl_jobs_get_type(), NULL);
    jobs->config = config;
    jobs->image = image;
    jobs->area = area;
    add_heading(jobs);
    GtkWidget *button = NULL;
    int index = 0;
    for (const MdlPreset *preset = mdl_presets; preset->name; preset++, index++) {
        button = gtk_radio_button_new_with_mnemonic_from_widget(GTK_RADIO_BUTTON(button),
                                                                _(preset->label));
        gtk_widget_set_tooltip_text(button, _(preset->help));
        g_object_set_data(G_OBJECT(button), "preset", (void *)preset);
        g_signal_connect(button, "clicked", G_CALLBACK(choose), jobs);
        gtk_grid_attach(GTK_GRID(jobs), button, index % COLUMNS, index / COLUMNS, 1, 1);
    }
    jobs->hint = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars",
                              HINT_CHARACTERS, "margin-bottom", SPACING, NULL);
    gimp_label_set_attributes(GTK_LABEL(jobs->hint), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
    gtk_grid_attach(GTK_GRID(jobs), jobs->hint, 0, index, COLUMNS, 1);
    g_signal_connect_object(config, "notify::" MDL_JOB_ARGUMENT, G_CALLBACK(follow_config), jobs,
                            G_CONNECT_SWAPPED);
    follow_config(jobs);
    return GTK_WIDGET(jobs);
}
