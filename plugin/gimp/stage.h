/* Cancel ends the process with no clean-up. So layers and paths wait here, apart from the image,
 * until all are complete, and then go in as one undo step. */
#pragma once

#include <libgimp/gimp.h>

typedef struct MdlStage MdlStage;

/* A layer's place is above an item, which may itself be waiting, or at the top of a group. */
typedef enum { MDL_PLACE_ABOVE, MDL_PLACE_INSIDE } MdlPlace;

MdlStage *mdl_stage_new(GimpImage *image);

/* Deletes whatever has not gone into the image. */
void mdl_stage_free(MdlStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlStage, mdl_stage_free)

/* An empty layer over `area` of the image. */
GimpLayer *mdl_stage_add_layer(MdlStage *stage, const char *name, GeglRectangle area,
                               gboolean alpha, MdlPlace place, GimpItem *anchor, GError **error);
GimpLayer *mdl_stage_add_group(MdlStage *stage, const char *name, GimpItem *below, GError **error);

/* Takes the `d` attribute of an SVG path whose origin is the corner of `area`. */
void mdl_stage_add_path(MdlStage *stage, const char *name, GeglRectangle area, const char *data);

/* Lengthens the canvas, if need be, so that it has this many rows. */
void mdl_stage_need_height(MdlStage *stage, int height);

/* Inserts everything and selects `selected`, which ends with NULL. Sets `paths` to the new paths,
 * likewise. On failure the image has its old contents. */
gboolean mdl_stage_commit(MdlStage *stage, GimpLayer **selected, GimpPath ***paths, GError **error);
