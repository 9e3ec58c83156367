/* What a mode finds, before the stages that all modes share turn it into a partition. */
#pragma once

#include "base/solver.h"
#include "engine/metric.h"

typedef struct {
    MdlSource source;
    MdlMetric metric;
    MdlField *field;
    float lambda;       /* in the field's units */
    int least_area;     /* the mode's own choice; the regions need not meet it yet */
    MdlRegions regions; /* with colours */
    gboolean tidy; /* the regions are connected, in raster order, and coloured by their means */
} MdlDraft;

/* Fills a draft of which only the source is set. */
typedef gboolean (*MdlModeFunc)(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                                MdlProgress progress, GError **error);

/* Sets the metric, the field, and lambda from its value in the metric's units. */
gboolean mdl_draft_measure(MdlDraft *draft, MdlMetric metric, double lambda, GError **error);

void mdl_draft_clear(MdlDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlDraft, mdl_draft_clear)
