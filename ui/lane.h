/* A thread that works on one task at a time, and of those that wait keeps only the newest. All
 * calls are on the UI thread. */
#pragma once

#include <glib.h>

typedef struct MdlLane MdlLane;

/* `work` runs on the lane's thread, and then `done` on the UI thread; both get the task and `data`.
 * `free_task` ends every task, done or not. */
MdlLane *mdl_lane_new(GFunc work, GFunc done, GDestroyNotify free_task, void *data);

/* Waits for the task in progress, and drops the others. */
void mdl_lane_free(MdlLane *lane);

void mdl_lane_post(MdlLane *lane, void *task);

/* Returns whether all work ended within the time. */
gboolean mdl_lane_wait(MdlLane *lane, gint64 microseconds);
