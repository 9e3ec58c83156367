#include "ui/dialog.h"

#include "ui/controls.h"
#include "ui/jobs.h"
#include "ui/preview.h"
#include "ui/swatches.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>

enum { SPACING = 12, MOST_WIDTH = 1400, MOST_HEIGHT = 940 };
#define SCREEN_SHARE 0.88

typedef struct {
    const MdlSubject *subject;
    MdlWorker *worker;
    GtkWidget *window, *controls, *swatches;
    MdlPreview preview;
    const MdlScene *awaited; /* the status is to tell of it once it is drawn */
    guint pending;           /* gathers the many changes of a job or a reset into one */
} Dialog;

static void set_status(Dialog *dialog, MdlStatus kind, const char *text)
{
    dialog->awaited = NULL;
    mdl_preview_set_status(&dialog->preview, kind, text);
    gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK,
                                      kind != MDL_STATUS_ERROR);
}

static void take_result(MdlScene *scene, const GError *error, void *data)
{
    Dialog *dialog = data;
    if (error) {
        set_status(dialog, MDL_STATUS_ERROR, error->message);
        return;
    }
    dialog->awaited = scene;
    mdl_canvas_set_scene(dialog->preview.canvas, scene);
}

static void describe_shown(Dialog *dialog, const MdlScene *scene, const GError *error)
{
    if (!scene || scene != dialog->awaited)
        return;
    gboolean exact = scene->solution->factor == 1;
    g_autofree char *line = mdl_scene_describe(scene);
    if (exact)
        mdl_swatches_set_found(MDL_SWATCHES(dialog->swatches), &scene->found);
    error = error ? error : scene->objection;
    if (error)
        set_status(dialog, MDL_STATUS_ERROR, error->message);
    else
        set_status(dialog, exact ? MDL_STATUS_DONE : MDL_STATUS_BUSY, line);
}

static gboolean follow_settings(void *data)
{
    Dialog *dialog = data;
    dialog->pending = 0;
    g_autoptr(GError) error = NULL;
    g_auto(MdlSettings) settings = {.params = mdl_params_default()};
    gboolean valid = dialog->subject->read_settings(dialog->subject->data, &settings, &error);
    gboolean overlay = gtk_toggle_button_get_active(dialog->preview.overlay);
    mdl_controls_follow(dialog->controls, &settings.params, overlay);
    if (valid) {
        mdl_swatches_set_given(MDL_SWATCHES(dialog->swatches), &settings.params);
        set_status(dialog, MDL_STATUS_BUSY, _("Working…"));
        mdl_worker_request(dialog->worker, &settings, overlay);
    } else {
        set_status(dialog, MDL_STATUS_ERROR, error->message);
        mdl_worker_cancel(dialog->worker);
    }
    return G_SOURCE_REMOVE;
}

static void note_change(Dialog *dialog)
{
    if (!dialog->pending)
        dialog->pending = g_idle_add_full(G_PRIORITY_HIGH, follow_settings, dialog, NULL);
}

static void size_to_screen(GtkWidget *window)
{
    GdkRectangle room;
    gdk_monitor_get_workarea(gimp_get_monitor_at_pointer(), &room);
    gtk_window_set_default_size(GTK_WINDOW(window),
                                MIN((int)(SCREEN_SHARE * room.width), MOST_WIDTH),
                                MIN((int)(SCREEN_SHARE * room.height), MOST_HEIGHT));
}

static void fill_window(Dialog *dialog)
{
    const MdlSubject *subject = dialog->subject;
    GObject *config = G_OBJECT(subject->config);
    dialog->preview = mdl_preview_new(subject->source);
    dialog->swatches = mdl_swatches_new(config, dialog->preview.canvas);
    dialog->controls = mdl_controls_new(config, subject->image,
                                        mdl_jobs_new(config, subject->image, subject->source->area),
                                        dialog->swatches);
    GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_pack_start(GTK_BOX(columns), dialog->preview.box, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(columns), dialog->controls, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(dialog->window))), columns,
                       TRUE, TRUE, 0);
    gtk_widget_show_all(columns);
    size_to_screen(dialog->window);
}

gboolean mdl_dialog_run(const MdlSubject *subject, MdlWorker *worker)
{
    GimpProcedureConfig *config = subject->config;
    gimp_ui_init("mdl-partition");
    Dialog dialog = {.subject = subject,
                     .worker = worker,
                     .window = gimp_procedure_dialog_new(
                         gimp_procedure_config_get_procedure(config), config, _("MDL Partition"))};
    fill_window(&dialog);
    mdl_worker_connect(worker, take_result, &dialog);
    g_signal_connect_swapped(dialog.preview.canvas, "shown", G_CALLBACK(describe_shown), &dialog);
    g_signal_connect_swapped(dialog.preview.overlay, "toggled", G_CALLBACK(note_change), &dialog);
    g_signal_connect_swapped(config, "notify", G_CALLBACK(note_change), &dialog);
    follow_settings(&dialog);

    gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog.window));
    /* Stopping the threads can take a moment, which the window need not wait for. */
    gtk_widget_hide(dialog.window);
    gdk_display_flush(gdk_display_get_default());
    g_signal_handlers_disconnect_by_data(config, &dialog);
    g_clear_handle_id(&dialog.pending, g_source_remove);
    mdl_worker_connect(worker, NULL, NULL);
    if (!accepted)
        mdl_worker_cancel(worker);
    gtk_widget_destroy(dialog.window);
    return accepted;
}
