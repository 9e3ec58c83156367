/* Regions that take a linear colour ramp where that shortens the description. */
#pragma once

#include "base/partition.h"
#include "engine/draft.h"

/* Merges the draft's regions and moves their boundaries under that model; leaves their ramps. */
gboolean mdl_shading_refine(MdlDraft *draft, const MdlParams *params, MdlProgress progress,
                            GError **error);

/* Sets the ramps of a partition that has its labels and colours. A ramp is centred on the mean. */
gboolean mdl_shading_fit(const MdlDraft *draft, MdlPartition *partition, GError **error);
