/* From a partition to pixels. */
#pragma once

#include "base/partition.h"

/* Writes `rows` rows from row `top` as interleaved samples of `type`, without alpha. */
void mdl_paint_rows(const MdlPartition *partition, int top, int rows, MdlSampleType type,
                    void *samples);

/* The colour that region `label` has, or would have, at a pixel. */
void mdl_paint_label(const MdlPartition *partition, uint32_t label, size_t pixel, float *color);

/* The index of the first blend at or after `pixel`. */
size_t mdl_paint_first_blend(const MdlPartition *partition, size_t pixel);
