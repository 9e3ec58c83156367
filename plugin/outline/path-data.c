#include "outline/path-data.h"

#include <math.h>

static int64_t hundredths(double value)
{
    return (int64_t)(value * 100 + copysign(0.5, value));
}

/* Returns the end of what it wrote. GIMP misreads a number that starts with its point. */
static char *put_number(char *out, int64_t value, gboolean separate)
{
    uint64_t whole = ABS(value) / 100, fraction = ABS(value) % 100;
    gboolean bare_fraction = value < 0 && !whole;
    if (value < 0)
        *out++ = '-';
    else if (separate)
        *out++ = ' ';
    char digits[20];
    int count = 0;
    for (; whole || !(count || bare_fraction); whole /= 10)
        digits[count++] = (char)('0' + whole % 10);
    while (count)
        *out++ = digits[--count];
    if (fraction) {
        *out++ = '.';
        *out++ = (char)('0' + fraction / 10);
    }
    if (fraction % 10)
        *out++ = (char)('0' + fraction % 10);
    return out;
}

static void put_command(MdlPathData *path, char command, const int64_t *values, int count)
{
    char text[6 * 24 + 1], *out = text;
    gboolean repeated = command == path->command && command != 'M';
    if (!repeated)
        *out++ = path->command = command;
    for (int i = 0; i < count; i++)
        out = put_number(out, values[i], repeated || i > 0);
    g_string_append_len(path->text, text, out - text);
}

/* Moves are absolute, so that a reader's rounding errors do not add up from shape to shape. */
static void move(void *data, MdlPoint to)
{
    MdlPathData *path = data;
    path->x = path->start_x = hundredths(to.x);
    path->y = path->start_y = hundredths(to.y);
    put_command(path, 'M', (int64_t[]){path->x, path->y}, 2);
}

static void line(void *data, MdlPoint to)
{
    MdlPathData *path = data;
    int64_t step[] = {hundredths(to.x) - path->x, hundredths(to.y) - path->y};
    if (step[0] && step[1])
        put_command(path, 'l', step, 2);
    else if (step[0] || step[1])
        put_command(path, step[0] ? 'h' : 'v', step + !step[0], 1);
    path->x += step[0];
    path->y += step[1];
}

static void curve(void *data, MdlPoint first, MdlPoint second, MdlPoint to)
{
    MdlPathData *path = data;
    int64_t steps[] = {hundredths(first.x) - path->x,  hundredths(first.y) - path->y,
                       hundredths(second.x) - path->x, hundredths(second.y) - path->y,
                       hundredths(to.x) - path->x,     hundredths(to.y) - path->y};
    put_command(path, 'c', steps, 6);
    path->x += steps[4];
    path->y += steps[5];
}

static void close_loop(void *data)
{
    MdlPathData *path = data;
    put_command(path, 'z', NULL, 0);
    path->x = path->start_x;
    path->y = path->start_y;
}

MdlPen mdl_path_data_pen(MdlPathData *path, GString *text)
{
    *path = (MdlPathData){.text = text};
    return (MdlPen){move, line, curve, close_loop, path};
}
