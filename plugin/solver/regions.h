/* Merging on the CPU. Each call needs labels only, of any values with 0 where the field has no
 * weight, and leaves connected regions, numbered in raster order, with their means. */
#pragma once

#include "base/solver.h"

/* Fills empty `regions` from relaxed planes, which it frees as early as it can. */
gboolean mdl_regions_seed(const MdlField *field, float *relaxed, const MdlSeeding *seeding,
                          MdlRegions *regions, GError **error);

/* Merges nothing. */
gboolean mdl_regions_split(const MdlField *field, MdlRegions *regions, GError **error);

/* Merges while that lowers the energy. */
gboolean mdl_regions_merge(const MdlField *field, MdlRegions *regions, MdlMerging merging,
                           GError **error);

/* About the length of boundary per pixel, from a sample of the rows. */
float mdl_regions_boundary_density(const MdlField *field, const MdlRegions *regions);

/* Merges each region of under `least_area` pixels into the neighbour where it costs least. Only
 * islands in transparency stay smaller. The means that it leaves ignore the field's weights. */
gboolean mdl_regions_absorb(const MdlField *field, MdlRegions *regions, float lambda,
                            int least_area, GError **error);
