#include "drawing.h"

#include <math.h>
#include <string.h>

typedef struct {
    Shape *shape;
    double x, y;
} Cursor;

/* Keeps sums of decimals from drifting apart. */
static double tidy(double value)
{
    return round(value * 1e7) / 1e7;
}

static void stroke_to(Cursor *cursor, double x, double y)
{
    Stroke stroke = {cursor->x, cursor->y, tidy(x), tidy(y)};
    if (stroke.x0 != stroke.x1 || stroke.y0 != stroke.y1)
        g_array_append_val(cursor->shape->strokes, stroke);
    cursor->x = stroke.x1;
    cursor->y = stroke.y1;
}

static void curve_by(Cursor *cursor, const double *v)
{
    double x = cursor->x, y = cursor->y;
    int steps = 4 * (2 + (int)sqrt(2 * hypot(v[4], v[5]) + 1e-4)); /* the same in both directions */
    for (int i = 1; i <= steps; i++) {
        double t = (double)i / steps, a = 3 * t * (1 - t) * (1 - t), b = 3 * t * t * (1 - t);
        stroke_to(cursor, x + a * v[0] + b * v[2] + t * t * t * v[4],
                  y + a * v[1] + b * v[3] + t * t * t * v[5]);
    }
}

Shape *shape_parse(const char *data)
{
    Shape *shape = g_new0(Shape, 1);
    shape->strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    Cursor cursor = {shape, 0, 0}, start = cursor;
    for (char command = '?'; *data;) {
        if (g_ascii_isalpha(*data))
            command = *data++;
        g_assert_nonnull(strchr("MlhHvcz", command));
        int count = command == 'c' ? 6 : strchr("Ml", command) ? 2 : command != 'z';
        double v[6] = {0};
        for (int i = 0; i < count; i++) {
            char number[32], *end; /* a copy, since the sanitizer measures the whole string */
            size_t length = strnlen(data, sizeof number - 1);
            memcpy(number, data, length);
            number[length] = '\0';
            v[i] = g_ascii_strtod(number, &end);
            /* GIMP misreads a positive number that starts with its point. */
            g_assert_true(end > number && number[number[0] == ' '] != '.');
            data += end - number;
        }
        guint before = shape->strokes->len;
        if (command == 'M')
            start = cursor = (Cursor){shape, tidy(v[0]), tidy(v[1])};
        else if (command == 'c')
            curve_by(&cursor, v);
        else if (command == 'z')
            stroke_to(&cursor, start.x, start.y);
        else if (command == 'v')
            stroke_to(&cursor, cursor.x, cursor.y + v[0]);
        else
            stroke_to(&cursor, (command == 'H' ? 0 : cursor.x) + v[0], cursor.y + v[1]);
        *(command == 'c' ? &shape->curves : &shape->lines) += shape->strokes->len > before;
    }
    return shape;
}

void shape_free(Shape *shape)
{
    g_array_unref(shape->strokes);
    g_free(shape);
}

#define FOR_STROKES(s, shape)                                                                      \
    for (const Stroke *(s) = (Stroke *)(shape)->strokes->data,                                     \
                      *end = (shape)->strokes->len ? (s) + (shape)->strokes->len : (s);            \
         (s) < end; (s)++)

int shape_winding(const Shape *shape, double x, double y)
{
    int winding = 0;
    FOR_STROKES(s, shape)
    {
        if ((s->y0 > y) != (s->y1 > y) &&
            s->x0 + (y - s->y0) / (s->y1 - s->y0) * (s->x1 - s->x0) > x)
            winding += s->y1 > s->y0 ? 1 : -1;
    }
    return winding;
}

static double stroke_distance(const Stroke *s, double x, double y)
{
    double dx = s->x1 - s->x0, dy = s->y1 - s->y0;
    double t = CLAMP(((x - s->x0) * dx + (y - s->y0) * dy) / (dx * dx + dy * dy), 0, 1);
    double gap_x = s->x0 + t * dx - x, gap_y = s->y0 + t * dy - y;
    return sqrt(gap_x * gap_x + gap_y * gap_y);
}

double shape_distance(const Shape *shape, double x, double y)
{
    double least = INFINITY;
    FOR_STROKES(s, shape)
    {
        least = fmin(least, stroke_distance(s, x, y));
    }
    return least;
}

double shape_area_in_pixel(const Shape *shape, int x, int y)
{
    enum { SLICES = 64 };
    double area = 0;
    FOR_STROKES(s, shape)
    {
        double from = CLAMP(s->y0, y, y + 1), step = (CLAMP(s->y1, y, y + 1) - from) / SLICES;
        for (int i = 0; i < SLICES && step != 0; i++) {
            double t = (from + (i + 0.5) * step - s->y0) / (s->y1 - s->y0);
            area += step * CLAMP(s->x0 + t * (s->x1 - s->x0) - x, 0, 1);
        }
    }
    return area;
}

static double side_of(const Stroke *s, double x, double y)
{
    return (s->x1 - s->x0) * (y - s->y0) - (s->y1 - s->y0) * (x - s->x0);
}

static gboolean is_end(const Stroke *s, double x, double y)
{
    return (x == s->x0 && y == s->y0) || (x == s->x1 && y == s->y1);
}

/* Whether an end of `b`, or its middle, lies on `a` but not at an end. */
static gboolean rests_on(const Stroke *a, const Stroke *b)
{
    for (int i = 0; i < 3; i++) {
        double x = (b->x0 * (2 - i) + b->x1 * i) / 2, y = (b->y0 * (2 - i) + b->y1 * i) / 2;
        if (!is_end(a, x, y) && stroke_distance(a, x, y) < 1e-6)
            return TRUE;
    }
    return FALSE;
}

static gboolean strokes_meet(const Stroke *a, const Stroke *b)
{
    if (MAX(a->y0, a->y1) < MIN(b->y0, b->y1) || MAX(b->y0, b->y1) < MIN(a->y0, a->y1))
        return FALSE;
    if (rests_on(a, b) || rests_on(b, a))
        return TRUE;
    return !is_end(a, b->x0, b->y0) && !is_end(a, b->x1, b->y1) &&
           side_of(a, b->x0, b->y0) * side_of(a, b->x1, b->y1) < -1e-18 &&
           side_of(b, a->x0, a->y0) * side_of(b, a->x1, a->y1) < -1e-18;
}

static int compare_left_ends(const void *a, const void *b)
{
    const Stroke *first = a, *second = b;
    double gap = MIN(first->x0, first->x1) - MIN(second->x0, second->x1);
    return (gap > 0) - (gap < 0);
}

int shape_crossings(const Shape *shape)
{
    int count = 0;
    g_array_sort(shape->strokes, compare_left_ends);
    FOR_STROKES(a, shape)
    {
        for (const Stroke *b = a + 1; b < end && MIN(b->x0, b->x1) <= MAX(a->x0, a->x1); b++)
            count += strokes_meet(a, b);
    }
    return count;
}

typedef struct {
    GPtrArray *elements;
    Element *open;
} Reader;

static void on_start(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                     const char **keys, const char **values, void *data,
                     G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    Element *element = g_new(Element, 1);
    *element =
        (Element){g_strdup(name), NULL,
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), reader->open};
    for (; *keys; keys++, values++)
        g_assert_true(g_hash_table_insert(element->attributes, g_strdup(*keys), g_strdup(*values)));
    g_ptr_array_add(reader->elements, reader->open = element);
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                   void *data, G_GNUC_UNUSED GError **error)
{
    ((Reader *)data)->open = ((Reader *)data)->open->parent;
}

static void on_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                    void *data, G_GNUC_UNUSED GError **error)
{
    Element *element = ((Reader *)data)->open;
    if (element && !element->text)
        element->text = g_strndup(text, length);
}

static void element_free(void *data)
{
    Element *element = data;
    g_free(element->name);
    g_free(element->text);
    g_hash_table_unref(element->attributes);
    g_free(element);
}

GPtrArray *elements_parse(const char *svg)
{
    static const GMarkupParser parser = {on_start, on_end, on_text, NULL, NULL};
    Reader reader = {g_ptr_array_new_with_free_func(element_free), NULL};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reader, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(context, svg, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    g_assert_no_error(error);
    return reader.elements;
}

const char *element_attribute(const Element *element, const char *name)
{
    const char *value = g_hash_table_lookup(element->attributes, name);
    return value || !element->parent ? value : element_attribute(element->parent, name);
}

double element_number(const Element *element, const char *name)
{
    char *end;
    double value = g_ascii_strtod(element_attribute(element, name), &end);
    g_assert_cmpstr(end, ==, "");
    return value;
}
