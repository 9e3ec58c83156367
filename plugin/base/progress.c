#include "base/progress.h"

#include "base/error.h"

static double fraction_of_job(MdlProgress progress, double fraction)
{
    return progress.from + fraction * (progress.to - progress.from);
}

MdlProgress mdl_progress_part(MdlProgress whole, double from, double to)
{
    return (MdlProgress){whole.report, whole.data, fraction_of_job(whole, from),
                         fraction_of_job(whole, to)};
}

gboolean mdl_progress_report(MdlProgress progress, double fraction, GError **error)
{
    if (!progress.report || progress.report(fraction_of_job(progress, fraction), progress.data))
        return TRUE;
    g_set_error_literal(error, MDL_ERROR, MDL_ERROR_CANCELLED, "Cancelled");
    return FALSE;
}
