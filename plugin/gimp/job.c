#include "gimp/job.h"

#include "backend/runner.h"
#include "base/error.h"
#include "gimp/arguments.h"
#include "gimp/input.h"
#include "gimp/output.h"
#include "ui/dialog.h"

#include <glib/gi18n.h>

/* Shares of the progress bar. */
#define READ_END 0.1
#define PARTITION_END 0.8

/* Each tile is used once, so GEGL's default cache would only hold a second copy of the layer. */
#define TILE_CACHE_BYTES ((guint64)64 << 20)

/* GIMP cancels a plug-in by ending its process, so there is nothing to poll. */
static gboolean show_progress(double fraction, G_GNUC_UNUSED void *data)
{
    gimp_progress_update(fraction);
    return TRUE;
}

static MdlProgress progress_between(double from, double to)
{
    return (MdlProgress){.report = show_progress, .from = from, .to = to};
}

static MdlSnapshot *read_source(GimpImage *image, GimpDrawable **drawables, MdlRunner *runner,
                                const MdlParams *params, GError **error)
{
    g_autoptr(MdlInput) input = mdl_input_open(image, drawables, error);
    if (!input)
        return NULL;
    mdl_runner_prepare(runner, input->area.width, input->area.height, input->channels, params);
    return mdl_input_read(input, progress_between(0, READ_END), error);
}

static gboolean read_settings(void *arguments, MdlSettings *settings, GError **error)
{
    return mdl_arguments_read(arguments, settings, error);
}

/* Leaves the preview's partition in `partition`, unless the user was quicker than its start. */
static gboolean ask_user(const MdlSubject *subject, MdlRunner *runner, MdlSettings *settings,
                         MdlPartition **partition, GError **error)
{
    gimp_progress_end();
    g_autoptr(MdlWorker) worker = mdl_worker_new(subject->source, runner);
    if (!mdl_dialog_run(subject, worker)) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_CANCELLED, _("Cancelled"));
        return FALSE;
    }
    gimp_progress_init(_("Partitioning"));
    if (!subject->read_settings(subject->data, settings, error))
        return FALSE;
    *partition = mdl_worker_finish(worker, settings, progress_between(READ_END, PARTITION_END));
    return TRUE;
}

static void show_outcome(const MdlOutcome *outcome)
{
    if (outcome->labels)
        gimp_display_new(outcome->labels);
    gimp_displays_flush();
}

gboolean mdl_job_run(GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
                     GimpProcedureConfig *config, MdlOutcome *outcome, GError **error)
{
    gegl_init(NULL, NULL);
    g_object_set(gegl_config(), "tile-cache-size", TILE_CACHE_BYTES, NULL);
    gboolean interactive = run_mode == GIMP_RUN_INTERACTIVE;
    g_auto(MdlArguments) arguments = {.config = G_OBJECT(config)};
    g_auto(MdlSettings) settings = {.params = mdl_params_default()};
    /* Bad saved settings must not keep the dialog shut: it is where they are put right. */
    if (!mdl_arguments_read_params(&arguments, &settings.params, interactive ? NULL : error) &&
        !interactive)
        return FALSE;

    gimp_progress_init(_("Partitioning"));
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    g_autoptr(MdlSnapshot) source = read_source(image, drawables, runner, &settings.params, error);
    if (!source)
        return FALSE;
    arguments.area = source->area;

    g_autoptr(MdlPartition) partition = NULL;
    MdlSubject subject = {config, image, source, read_settings, &arguments};
    if (interactive ? !ask_user(&subject, runner, &settings, &partition, error)
                    : !mdl_arguments_read(&arguments, &settings, error))
        return FALSE;
    if (!partition)
        partition = mdl_snapshot_partition(source, &settings, runner,
                                           progress_between(READ_END, PARTITION_END), error);
    mdl_runner_keep_drafts(runner, FALSE);
    MdlResult result = {image, drawables, source, partition, &settings.params};
    if (!partition ||
        !mdl_output_write(&result, progress_between(PARTITION_END, 1), outcome, error))
        return FALSE;
    if (run_mode != GIMP_RUN_NONINTERACTIVE)
        show_outcome(outcome);
    return TRUE;
}
