/* The range that a picture's values really use. */
#pragma once

#include "engine/source.h"

typedef struct {
    float low[MDL_MAX_CHANNELS], high[MDL_MAX_CHANNELS];
} MdlExtent;

/* Counts the pixels that show. Where there are none, both ends are 0. */
MdlExtent mdl_source_extent(const MdlSource *source);
