/* The outputs that are drawn from the outlines. Each covers `area` and goes above `below`. */
#pragma once

#include "gimp/stage.h"
#include "outline/sheet.h"

GimpLayer *mdl_outline_layer_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                                   GimpLayer *below, const MdlOutlines *outlines,
                                   MdlProgress progress, GError **error);

/* A group of paper, outlines, numbers and legend. The canvas grows to show the legend. */
GimpLayer *mdl_sheet_layers_stage(MdlStage *stage, const char *origin_name, GeglRectangle area,
                                  GimpLayer *below, const MdlOutlines *outlines,
                                  const MdlFills *fills, const MdlSheet *sheet,
                                  MdlProgress progress, GError **error);
