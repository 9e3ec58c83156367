#pragma once

#include "engine/source.h"

/* The coverage-weighted mean of the source's own values under each label from 0 to `count`, as
 * MdlPartition.colors. */
float *mdl_region_means(const MdlSource *source, const uint32_t *labels, uint32_t count,
                        GError **error);

/* The same, but a speck far outside 0..1 hardly tints the region that absorbed it. */
float *mdl_region_robust_means(const MdlSource *source, const uint32_t *labels, uint32_t count,
                               GError **error);
