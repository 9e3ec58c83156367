/* From a partition to pixels. */
#pragma once

#include "base/partition.h"

/* Writes `rows` rows from row `top` as interleaved samples of `type`, without alpha. */
void mdl_paint_rows(const MdlPartition *partition, int top, int rows, MdlSampleType type,
                    void *samples);
