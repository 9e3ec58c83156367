/* The layout of a paint-by-number sheet, in the picture's pixels. */
#pragma once

#include "outline/fills.h"

/* The room that a digit may take, over the font size. Common sans-serif faces need less. */
#define MDL_DIGIT_WIDTH 0.64
#define MDL_DIGIT_HEIGHT 0.74

typedef struct {
    MdlPoint center; /* of the digits; their baseline is MDL_DIGIT_HEIGHT / 2 * size lower */
    double size;     /* of the font */
    uint32_t fill;   /* the number to print is this plus 1 */
} MdlSheetNumber;

/* An entry of the legend: a square of the fill's colour, then "NUMBER #rrggbb". */
typedef struct {
    MdlPoint corner; /* the square's top left */
    MdlPoint text;   /* the left end of the baseline */
    uint32_t fill;
} MdlSheetKey;

typedef struct {
    int width, height; /* the picture lies at the top left, and the legend below it */
    double line_width;
    MdlSheetNumber *numbers; /* one for each region that is to be painted */
    size_t number_count;
    MdlSheetKey *keys; /* one for each fill that is used */
    size_t key_count;
    double key_side, key_font_size;
} MdlSheet;

/* With `drop_background`, the background gets no numbers and no key. */
MdlSheet *mdl_sheet_new(const MdlPartition *partition, const MdlOutlines *outlines,
                        const MdlFills *fills, gboolean drop_background, GError **error);
void mdl_sheet_free(MdlSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlSheet, mdl_sheet_free)
