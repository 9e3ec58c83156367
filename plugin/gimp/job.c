#include "gimp/job.h"

#include "backend/runner.h"
#include "base/error.h"
#include "bridge/config.h"
#include "gimp/input.h"
#include "gimp/output.h"
#include "ui/dialog.h"

#include <glib/gi18n.h>

/* Shares of the progress bar. */
#define READ_END 0.1
#define PARTITION_END 0.9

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

/* Leaves the preview's partition in `partition` if it was finished. */
static gboolean ask_user(GimpProcedureConfig *config, const MdlSnapshot *source, MdlRunner *runner,
                         MdlParams *params, MdlPartition **partition, GError **error)
{
    gimp_progress_end();
    if (!mdl_dialog_run(config, source, runner, partition)) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_CANCELLED, _("Cancelled"));
        return FALSE;
    }
    gimp_progress_init(_("Partitioning"));
    return mdl_params_from_config(G_OBJECT(config), params, error);
}

gboolean mdl_job_run(GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
                     GimpProcedureConfig *config, MdlOutcome *outcome, GError **error)
{
    gboolean interactive = run_mode == GIMP_RUN_INTERACTIVE;
    g_auto(MdlParams) params = mdl_params_default();
    /* Bad saved settings must not keep the dialog shut: it is where they are put right. */
    if (!mdl_params_from_config(G_OBJECT(config), &params, interactive ? NULL : error) &&
        !interactive)
        return FALSE;

    gegl_init(NULL, NULL);
    g_object_set(gegl_config(), "tile-cache-size", TILE_CACHE_BYTES, NULL);
    gimp_progress_init(_("Partitioning"));
    g_autoptr(MdlRunner) runner = mdl_runner_new();
    g_autoptr(MdlSnapshot) source = read_source(image, drawables, runner, &params, error);
    if (!source)
        return FALSE;

    g_autoptr(MdlPartition) partition = NULL;
    if (interactive && !ask_user(config, source, runner, &params, &partition, error))
        return FALSE;
    if (!partition)
        partition = mdl_runner_run(runner, source->picture, &params,
                                   progress_between(READ_END, PARTITION_END), error);
    if (!partition)
        return FALSE;

    GimpLayer *layer = mdl_output_write(drawables[0], source, partition,
                                        progress_between(PARTITION_END, 1), error);
    if (!layer)
        return FALSE;
    gimp_progress_update(1);
    if (run_mode != GIMP_RUN_NONINTERACTIVE)
        gimp_displays_flush();
    *outcome = (MdlOutcome){layer, (int)partition->count, partition->backend};
    return TRUE;
}
