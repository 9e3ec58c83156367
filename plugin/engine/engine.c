#include "engine/engine.h"

#include "engine/means.h"
#include "engine/metric.h"
#include "engine/schedule.h"

#include <math.h>

double mdl_engine_workload(int width, int height, int channels, const MdlParams *params)
{
    return (double)width * height * (channels + 5) / 8 * mdl_schedule_effort(params->quality);
}

MdlPartition *mdl_engine_run(const MdlPicture *picture, const MdlParams *params,
                             MdlBackend *backend, MdlProgress progress, GError **error)
{
    if (!mdl_params_check(params, error))
        return NULL;
    MdlSource source = mdl_source_open(picture);
    gboolean potts = params->mode == MDL_MODE_POTTS;
    MdlMetric metric = potts ? mdl_metric_stored(&source) : mdl_metric_perceptual(&source);
    double lambda = potts ? params->lambda
                          : 5e-5 * sqrt((double)picture->width * picture->height) *
                                exp2((params->simplify - 50) / 12);
    g_autoptr(MdlField) field = mdl_metric_field(&metric, &source, error);
    g_auto(MdlRegions) regions = {0};
    if (!field || !mdl_schedule_run(field, lambda / metric.span / metric.span, params->quality,
                                    backend, &regions, progress, error))
        return NULL;
    float *colors = mdl_region_means(&source, regions.labels, regions.count, error);
    if (!colors)
        return NULL;
    MdlPartition *partition = g_new(MdlPartition, 1);
    *partition = (MdlPartition){
        picture->width, picture->height, picture->channels, g_steal_pointer(&regions.labels),
        regions.count,  colors,          backend->kind};
    return partition;
}
