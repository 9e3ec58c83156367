/* A result with all that the preview needs to draw it. Both types are counted references that never
 * change, so any thread may read them. */
#pragma once

#include "bridge/view.h"
#include "inks/list.h"
#include "outline/sheet.h"

typedef struct {
    const MdlSnapshot *source;
    int factor; /* above 1 if the source is the reduced copy */
    MdlPartition *partition;
    MdlFills *fills;
    double seconds;
} MdlSolution;

MdlSolution *mdl_solution_new(const MdlSnapshot *source, int factor, const MdlSettings *settings,
                              MdlRunner *runner, MdlProgress progress, GError **error);
void mdl_solution_unref(MdlSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSolution, mdl_solution_unref)

typedef struct {
    MdlSolution *solution;
    MdlView *view;
    MdlOutlines *outlines; /* NULL unless there are lines to draw */
    MdlSheet *sheet;       /* NULL unless the settings ask for one */
    gboolean overlay;      /* the lines are an aid, and no part of the result */
    MdlInkList found;      /* the inks that the settings did not give */
    GError *objection;     /* why the outputs cannot be made of this result, if so */
} MdlScene;

MdlScene *mdl_scene_new(MdlSolution *solution, const MdlParams *params, gboolean overlay,
                        MdlProgress progress, GError **error);
void mdl_scene_unref(MdlScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlScene, mdl_scene_unref)

/* Regions, colours, time and back end, in a line. */
char *mdl_scene_describe(const MdlScene *scene);
