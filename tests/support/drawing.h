/* Reads SVG and judges its geometry, slowly and with none of the product's code. */
#pragma once

#include <glib.h>

typedef struct {
    double x0, y0, x1, y1;
} Stroke;

/* A path, with its curves cut into short strokes. */
typedef struct {
    GArray *strokes;
    int lines, curves;
} Shape;

Shape *shape_parse(const char *data);
void shape_free(Shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shape, shape_free)

int shape_winding(const Shape *shape, double x, double y);
double shape_distance(const Shape *shape, double x, double y);

/* The signed area that lies in the unit square at (x, y). */
double shape_area_in_pixel(const Shape *shape, int x, int y);

/* How many pairs of strokes share any point other than an end of both. */
int shape_crossings(const Shape *shape);

typedef struct Element {
    char *name, *text;
    GHashTable *attributes;
    struct Element *parent;
} Element;

/* All elements in the order of the text. Malformed XML fails the test. */
GPtrArray *elements_parse(const char *svg);

/* Looks in the ancestors too. NULL if there is none. */
const char *element_attribute(const Element *element, const char *name);
double element_number(const Element *element, const char *name);
