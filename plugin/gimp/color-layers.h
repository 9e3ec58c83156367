#pragma once

#include "bridge/view.h"
#include "gimp/stage.h"

/* Stages the view above `origin`, as a layer or as a group with a layer per ink, and returns it. */
GimpLayer *mdl_color_layers_stage(MdlStage *stage, const MdlView *view, GimpItem *origin,
                                  const MdlParams *params, MdlProgress progress, GError **error);
