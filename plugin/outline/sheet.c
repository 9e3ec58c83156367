#include "outline/sheet.h"

#include "base/memory.h"
#include "inks/distance.h"
#include "outline/network.h"

#include <string.h>

/* Sizes are shares of the picture's longer side, so that a sheet prints alike at any resolution. */
static const double line_share = 1 / 1200., number_share = 1 / 50., key_share = 1 / 56.;
static const double least_key_font_size = 8;

/* The pixels of a region that lie farthest from its edge. */
typedef struct {
    uint32_t depth, ties;
    size_t pixel; /* the middle one */
} Core;

static Core *find_cores(const MdlOutlines *outlines, const uint32_t *labels, GError **error)
{
    g_autofree uint32_t *depths =
        mdl_label_distances(labels, outlines->width, outlines->height, TRUE, error);
    Core *cores = depths ? MDL_NEW(Core, (size_t)outlines->label_count + 1, error) : NULL;
    if (!cores)
        return NULL;
    memset(cores, 0, ((size_t)outlines->label_count + 1) * sizeof *cores);
    size_t pixels = (size_t)outlines->width * outlines->height;
    for (size_t i = 0; i < pixels; i++) {
        Core *core = &cores[labels[i]];
        if (depths[i] > core->depth)
            *core = (Core){depths[i], 1, i};
        else if (depths[i] == core->depth)
            core->ties++;
    }
    for (size_t i = 0; i < pixels; i++) {
        Core *core = &cores[labels[i]];
        if (depths[i] == core->depth && core->ties > 0) {
            core->ties -= MIN(core->ties, 2);
            core->pixel = i;
        }
    }
    return cores;
}

/* A pen that measures the distance from a point to what is drawn. */
typedef struct {
    MdlPoint center, at, start;
    double squared;
    int winding;
} Ruler;

static void ruler_move(void *data, MdlPoint to)
{
    Ruler *ruler = data;
    ruler->at = ruler->start = to;
}

static void ruler_line(void *data, MdlPoint to)
{
    Ruler *ruler = data;
    ruler->squared = MIN(ruler->squared, mdl_segment_distance2(ruler->center, ruler->at, to));
    ruler->winding += mdl_winding(ruler->center, ruler->at, to);
    ruler->at = to;
}

static void ruler_curve(void *data, MdlPoint first, MdlPoint second, MdlPoint to)
{
    MdlCubic cubic = {{((Ruler *)data)->at, first, second, to}};
    for (int i = 1, steps = mdl_cubic_steps(&cubic, 0.01); i <= steps; i++)
        ruler_line(data, mdl_cubic_at(&cubic, (double)i / steps));
}

static void ruler_close(void *data)
{
    ruler_line(data, ((Ruler *)data)->start);
}

/* The distance from a point to the region's edge; 0 outside the region. */
static double room_at(const MdlOutlines *outlines, uint32_t label, MdlPoint point)
{
    Ruler ruler = {.center = point, .squared = INFINITY};
    mdl_outlines_draw_region(outlines, label,
                             &(MdlPen){ruler_move, ruler_line, ruler_curve, ruler_close, &ruler});
    return ruler.winding ? sqrt(ruler.squared) : 0;
}

/* Smoothing can draw a speck or a thin line away from its pixels' centres. The point then moves to
 * just inside the region's edge. Returns the room that it has. */
static double find_room(const MdlOutlines *outlines, uint32_t label, MdlPoint *center)
{
    static const double depths[] = {0.3, 0.1, 0.025};
    const double enough = 0.2;
    double room = room_at(outlines, label, *center);
    MdlWalk walk = mdl_walk_start(outlines, outlines->loops[outlines->first_loop[label]].half);
    for (int tries = 0; tries < 4 && room < enough && mdl_walk_next(&walk); tries++) {
        MdlPoint inward = mdl_rightward(mdl_unit(mdl_cubic_velocity(&walk.cubic, 0.5)));
        for (size_t i = 0; i < G_N_ELEMENTS(depths) && room < depths[i]; i++) {
            MdlPoint point = mdl_along(mdl_cubic_at(&walk.cubic, 0.5), inward, depths[i]);
            double found = room_at(outlines, label, point);
            *center = found > room ? point : *center;
            room = MAX(room, found);
        }
    }
    return room;
}

static int count_digits(uint32_t number)
{
    return number < 10 ? 1 : 1 + count_digits(number / 10);
}

/* The digits' box must fit the largest disc about the centre that the curves leave free. */
static void size_number(const MdlSheet *sheet, const MdlOutlines *outlines, uint32_t label,
                        MdlSheetNumber *number)
{
    double room = find_room(outlines, label, &number->center);
    double radius = MAX(0.95 * room - sheet->line_width / 2, room / 2);
    double diagonal = hypot(count_digits(number->fill + 1) * MDL_DIGIT_WIDTH, MDL_DIGIT_HEIGHT);
    number->size =
        MIN(2 * radius / diagonal,
            MAX(number_share * MAX(outlines->width, outlines->height), least_key_font_size));
}

static void place_numbers(MdlSheet *sheet, const MdlOutlines *outlines, const MdlFills *fills,
                          const Core *cores, uint32_t dropped)
{
#pragma omp parallel for schedule(dynamic, 64)
    for (uint32_t label = 1; label <= outlines->label_count; label++) {
        size_t x = cores[label].pixel % outlines->width, y = cores[label].pixel / outlines->width;
        sheet->numbers[label - 1] =
            (MdlSheetNumber){{(double)x + 0.5, (double)y + 0.5}, 0, fills->fill_of[label]};
        size_number(sheet, outlines, label, &sheet->numbers[label - 1]);
    }
    for (uint32_t i = 0; i < outlines->label_count; i++)
        if (sheet->numbers[i].fill != dropped)
            sheet->numbers[sheet->number_count++] = sheet->numbers[i];
}

static void place_keys(MdlSheet *sheet, const MdlFills *fills, uint32_t dropped)
{
    double em = MAX(key_share * MAX(sheet->width, sheet->height), least_key_font_size);
    sheet->key_font_size = em;
    sheet->key_side = 1.6 * em;
    double text_x = sheet->key_side + em / 2, row_height = sheet->key_side + em / 2;
    double column_width =
        text_x + (count_digits(fills->count) + strlen(" #rrggbb") + 1) * MDL_DIGIT_WIDTH * em;
    sheet->width = MAX(sheet->width, (int)ceil(em + column_width));
    size_t columns = MAX((size_t)((sheet->width - em) / column_width), 1);
    double top = sheet->height + em;
    for (uint32_t fill = 0; fill < fills->count; fill++) {
        if (fill == dropped || !fills->fills[fill].label_count)
            continue;
        size_t column = sheet->key_count % columns, row = sheet->key_count / columns;
        MdlPoint corner = {em + (double)column * column_width, top + (double)row * row_height};
        MdlPoint text = {corner.x + text_x,
                         corner.y + (sheet->key_side + MDL_DIGIT_HEIGHT * em) / 2};
        sheet->keys[sheet->key_count++] = (MdlSheetKey){corner, text, fill};
        sheet->height = (int)MIN(ceil(corner.y + sheet->key_side + em), G_MAXINT);
    }
}

MdlSheet *mdl_sheet_new(const MdlPartition *partition, const MdlOutlines *outlines,
                        const MdlFills *fills, gboolean drop_background, GError **error)
{
    g_autofree Core *cores =
        find_cores(outlines, outlines->shown ? outlines->shown : partition->labels, error);
    if (!cores)
        return NULL;
    g_autoptr(MdlSheet) sheet = g_new(MdlSheet, 1);
    *sheet =
        (MdlSheet){.width = partition->width,
                   .height = partition->height,
                   .line_width = MAX(line_share * MAX(partition->width, partition->height), 0.5)};
    sheet->numbers = MDL_NEW(MdlSheetNumber, partition->count, error);
    sheet->keys = MDL_NEW(MdlSheetKey, fills->count, error);
    if (!sheet->keys)
        return NULL;
    uint32_t dropped = drop_background ? fills->background : MDL_NO_FILL;
    place_numbers(sheet, outlines, fills, cores, dropped);
    place_keys(sheet, fills, dropped);
    return g_steal_pointer(&sheet);
}

void mdl_sheet_free(MdlSheet *sheet)
{
    if (!sheet)
        return;
    g_free(sheet->numbers);
    g_free(sheet->keys);
    g_free(sheet);
}
