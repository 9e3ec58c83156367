#pragma once

#include <glib.h>

typedef gboolean (*TimedFunc)(void *data, GError **error);

typedef struct {
    double cold_seconds; /* the first run */
    double warm_seconds; /* the median of the others, or the first if there are none */
} Timing;

/* Runs `work` once, then `repeat` more times. */
gboolean stopwatch_time(TimedFunc work, void *data, int repeat, Timing *timing, GError **error);
