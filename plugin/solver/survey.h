/* Builds the region graph of a whole picture from its tiles, and turns it back into labels. */
#pragma once

#include "solver/graph.h"

typedef struct {
    MdlGraph graph;  /* fresh; node 0 stands for everything of no weight */
    uint32_t *first; /* per node, the index of its first pixel */
    uint32_t *tile_starts;
} MdlSurvey;

/* Both fill `survey`, and leave working values in `labels` until mdl_survey_apply. Where regions
 * are so small that their edges would outweigh the picture, edges far too dear for `merging` are
 * left out; none are at an infinite lambda. */

/* One region per connected piece of each label. */
gboolean mdl_survey_labels(MdlSurvey *survey, const MdlField *field, uint32_t *labels,
                           MdlMerging merging, GError **error);

/* One region per seed that mdl_seeds_link has marked, after the cheapest merges. The links turn
 * into the labels. */
gboolean mdl_survey_seeds(MdlSurvey *survey, const MdlField *field, uint32_t *links,
                          MdlMerging merging, GError **error);

/* Writes the graph's regions to the surveyed labels, numbered in raster order of first pixel. */
gboolean mdl_survey_apply(MdlSurvey *survey, const MdlField *field, MdlRegions *regions,
                          GError **error);

void mdl_survey_clear(MdlSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlSurvey, mdl_survey_clear)
