#include "bridge/lines.h"

/* Strokes each boundary by itself, which takes Cairo far less time than one path of all. */
typedef struct {
    cairo_t *cairo;
    double top, bottom; /* of the band, widened by the line */
    double least, most; /* y in the boundary so far */
} Stroker;

static void reach(Stroker *stroker, MdlPoint point)
{
    stroker->least = MIN(stroker->least, point.y);
    stroker->most = MAX(stroker->most, point.y);
}

static void finish_stroke(Stroker *stroker)
{
    if (stroker->most >= stroker->top && stroker->least <= stroker->bottom)
        cairo_stroke(stroker->cairo);
    else
        cairo_new_path(stroker->cairo);
}

static void move(void *data, MdlPoint to)
{
    Stroker *stroker = data;
    finish_stroke(stroker);
    stroker->least = stroker->most = to.y;
    cairo_move_to(stroker->cairo, to.x, to.y);
}

static void line(void *data, MdlPoint to)
{
    reach(data, to);
    cairo_line_to(((Stroker *)data)->cairo, to.x, to.y);
}

static void curve(void *data, MdlPoint first, MdlPoint second, MdlPoint to)
{
    reach(data, first);
    reach(data, second);
    reach(data, to);
    cairo_curve_to(((Stroker *)data)->cairo, first.x, first.y, second.x, second.y, to.x, to.y);
}

static void close_loop(void *data)
{
    cairo_close_path(((Stroker *)data)->cairo);
}

void mdl_draw_lines(cairo_t *cairo, double top, double bottom, const void *data)
{
    const MdlLines *lines = data;
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_set_line_width(cairo, lines->width);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    Stroker stroker = {cairo, top - lines->width, bottom + lines->width, 0, 0};
    mdl_outlines_draw_boundaries(lines->outlines, lines->frame,
                                 &(MdlPen){move, line, curve, close_loop, &stroker});
    finish_stroke(&stroker);
}
