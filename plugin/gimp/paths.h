#pragma once

#include "gimp/stage.h"
#include "outline/fills.h"

/* Stages the paths that the settings ask for, over `area` of the image. */
void mdl_paths_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                     const MdlOutlines *outlines, const MdlFills *fills, const MdlParams *params);
