#include "ui/dialog.h"

#include "ui/controls.h"
#include "ui/preview.h"
#include "ui/worker.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>

#define SPACING 12

typedef struct {
    const MdlSubject *subject;
    GtkWidget *controls, *preview;
    MdlWorker *worker;
} Dialog;

static void show_result(const MdlWorkerResult *result, void *data)
{
    MdlPreview *preview = MDL_PREVIEW(data);
    if (result->thumbnail)
        mdl_preview_set_picture(preview, result->thumbnail);
    if (result->error) {
        mdl_preview_set_status(preview, result->error->message, FALSE);
    } else if (result->partition) {
        unsigned count = result->partition->count;
        g_autofree char *status = g_strdup_printf(
            ngettext("%u region in %.2f s on %s", "%u regions in %.2f s on %s", count), count,
            result->seconds, mdl_backend_name(result->partition->backend));
        mdl_preview_set_status(preview, status, FALSE);
    }
}

static void follow_settings(Dialog *dialog)
{
    g_autoptr(GError) error = NULL;
    g_auto(MdlSettings) settings = {.params = mdl_params_default()};
    gboolean valid = dialog->subject->read_settings(dialog->subject->data, &settings, &error);
    mdl_controls_show_mode(dialog->controls, settings.params.mode);
    mdl_preview_set_status(MDL_PREVIEW(dialog->preview), valid ? _("Working…") : error->message,
                           valid);
    if (valid)
        mdl_worker_request(dialog->worker, &settings);
    else
        mdl_worker_cancel(dialog->worker);
}

gboolean mdl_dialog_run(const MdlSubject *subject, MdlPartition **partition)
{
    GimpProcedureConfig *config = subject->config;
    gimp_ui_init("mdl-partition");
    GtkWidget *window = gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config),
                                                  config, _("MDL Partition"));
    Dialog dialog = {.subject = subject,
                     .controls = mdl_controls_new(G_OBJECT(config), subject->image),
                     .preview = mdl_preview_new()};
    dialog.worker = mdl_worker_new(subject->source, subject->runner, show_result, dialog.preview);

    GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_pack_start(GTK_BOX(columns), dialog.preview, TRUE, TRUE, 0);
    gtk_box_pack_start(GTK_BOX(columns), dialog.controls, FALSE, FALSE, 0);
    gtk_box_pack_start(GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(window))), columns, TRUE,
                       TRUE, 0);
    gtk_widget_show_all(columns);

    gulong handler =
        g_signal_connect_swapped(config, "notify", G_CALLBACK(follow_settings), &dialog);
    follow_settings(&dialog);
    gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(window));
    g_signal_handler_disconnect(config, handler);

    /* Stopping the worker can take a moment, which the window need not wait for. */
    gtk_widget_destroy(window);
    gdk_display_flush(gdk_display_get_default());
    *partition = mdl_worker_finish(dialog.worker);
    return accepted;
}
