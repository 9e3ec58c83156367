#include "stopwatch.h"

#include <stdlib.h>

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, int count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

gboolean stopwatch_time(TimedFunc work, void *data, int repeat, Timing *timing, GError **error)
{
    g_autofree double *seconds = g_new0(double, (size_t)repeat + 1);
    for (int run = 0; run <= repeat; run++) {
        gint64 start = g_get_monotonic_time();
        if (!work(data, error))
            return FALSE;
        seconds[run] = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    *timing = (Timing){seconds[0], repeat ? median(seconds + 1, repeat) : seconds[0]};
    return TRUE;
}
