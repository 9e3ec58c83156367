/* What a mode finds, before the stages that all modes share turn it into a partition. */
#pragma once

#include "base/solver.h"
#include "engine/metric.h"

typedef struct {
    MdlSource source;
    MdlMetric metric;
    MdlField *field;    /* the one that the regions are in; see cache.c before changing it later */
    float lambda;       /* in the field's units */
    float region_cost;  /* likewise */
    float ramp_cost;    /* likewise; set by mdl_shading_refine */
    int least_area;     /* the mode's own choice; in the picture's pixels; not yet enforced */
    MdlRegions regions; /* with colours */
    gboolean tidy; /* the regions are connected, in raster order, and coloured by their means */

    /* Set while `field` is a shrunk copy: the field at the picture's size, and their ratio. */
    MdlField *full_field;
    int factor;

    /* Set once the labels are inks, counted from 1; as in MdlPartition. */
    int ink_count;
    float *inks;

    gboolean borrowed; /* the fields and the metric's data belong to another draft */
} MdlDraft;

/* Fills a draft of which only the source is set. */
typedef gboolean (*MdlModeFunc)(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                                MdlProgress progress, GError **error);

/* Sets the metric, the field, and lambda from its value in the metric's units. */
gboolean mdl_draft_measure(MdlDraft *draft, MdlMetric metric, double lambda, GError **error);

/* Finds the regions of a measured draft, by the method and at the quality that the settings name.
 */
gboolean mdl_draft_solve(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                         MdlProgress progress, GError **error);

/* Brings regions that were found on a shrunk copy to the picture's size, keeping their labels. */
gboolean mdl_draft_enlarge(MdlDraft *draft, GError **error);

/* Fills `copy` with regions and inks of its own. It borrows the fields and the metric's data from
 * the draft that owns them. Clear the copy even if this fails. */
gboolean mdl_draft_branch(const MdlDraft *draft, MdlDraft *copy, GError **error);

void mdl_draft_clear(MdlDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlDraft, mdl_draft_clear)
