/* A rectangle of artwork and its surroundings, as planes of luma and chroma in levels: 255 of
 * them lie between black and white. Grey pictures have no chroma. */
#pragma once

#include "base/field.h"
#include "base/simd.h"
#include "base/tiles.h"

/* The levels in one unit of the artwork's field. */
#define MDL_LEVELS 510.0f
/* The level of black in luma, and of grey in chroma. */
#define MDL_ZERO_LEVEL 127.5f

/* JPEG's luma and chroma. Chroma counts less, since it is damaged more. */
#define MDL_LUMA_RED 0.299f
#define MDL_LUMA_GREEN 0.587f
#define MDL_LUMA_BLUE 0.114f
#define MDL_BLUE_SCALE (0.7f / 1.772f)
#define MDL_RED_SCALE (0.7f / 1.402f)

/* What a chroma adds to luma in red, green and blue. */
MDL_INLINE void mdl_chroma_offsets(float u, float v, float *rgb)
{
    rgb[0] = v * (1 / MDL_RED_SCALE);
    rgb[2] = u * (1 / MDL_BLUE_SCALE);
    rgb[1] = (MDL_LUMA_RED * rgb[0] + MDL_LUMA_BLUE * rgb[2]) * (-1 / MDL_LUMA_GREEN);
}

enum {
    MDL_SWATCH_SIZE = 64,
    MDL_SWATCH_MARGIN = 8,
    MDL_SWATCH_PITCH = MDL_SWATCH_SIZE + 2 * MDL_SWATCH_MARGIN,
    MDL_SWATCH_CELLS = MDL_SWATCH_PITCH * MDL_SWATCH_PITCH,
};

typedef float MdlPlane[MDL_SWATCH_CELLS];

typedef struct {
    MdlRect rect;
    MdlPlane color[3];
    MdlPlane weight; /* 0 to 1; 0 beyond the picture */
} MdlSwatch;

/* From a cell to its neighbours along the four lines through it. */
static const int mdl_swatch_lines[4] = {1, MDL_SWATCH_PITCH, MDL_SWATCH_PITCH + 1,
                                        MDL_SWATCH_PITCH - 1};

/* The cell at an offset from the rectangle's corner. */
static inline int mdl_swatch_cell(int x, int y)
{
    return (y + MDL_SWATCH_MARGIN) * MDL_SWATCH_PITCH + x + MDL_SWATCH_MARGIN;
}

/* Visits each cell of a swatch's rectangle, and those up to `beyond` cells around it. */
#define MDL_FOR_CELLS(cell, swatch, beyond)                                                        \
    for (int row_ = -(beyond), rows_ = (swatch)->rect.height + (beyond),                           \
             columns_ = (swatch)->rect.width + 2 * (beyond);                                       \
         row_ < rows_; row_++)                                                                     \
    _Pragma("omp simd") for (int(cell) = mdl_swatch_cell(-(beyond), row_);                         \
                             (cell) < mdl_swatch_cell(-(beyond), row_) + columns_; (cell)++)

MDL_INLINE float mdl_swatch_distance2(const MdlPlane *color, int a, int b)
{
    float y = color[0][a] - color[0][b], u = color[1][a] - color[1][b];
    float v = color[2][a] - color[2][b];
    return y * y + u * u + v * v;
}

static inline MdlTiling mdl_swatch_tiling(const MdlField *field)
{
    return (MdlTiling){field->width, field->height, MDL_SWATCH_SIZE, MDL_SWATCH_SIZE, 0, 0};
}

/* `rect` starts inside the picture and is at most MDL_SWATCH_SIZE each way. Cells that are
 * transparent or beyond the picture get the colour of one nearby, so that they make no edge. */
void mdl_swatch_load(MdlSwatch *swatch, const MdlField *field, MdlRect rect);

/* Blurs a plane the size of the swatch in place. Each pass adds 1/2 to the blur's variance. */
void mdl_swatch_blur(const MdlSwatch *swatch, float *plane, int passes);

static inline uint16_t mdl_levels_to_sample(float levels)
{
    return (uint16_t)(int)CLAMP(levels * (65535 / MDL_LEVELS) + 0.5f, 0, 65535.0f);
}
