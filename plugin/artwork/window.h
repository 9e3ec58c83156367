/* Explains a small window of artwork by as few inks as will do, each pixel being one of them or a
 * blend of two. */
#pragma once

#include "artwork/damage.h"
#include "artwork/swatch.h"
#include "base/params.h"

enum { MDL_WINDOW_SIDE = 8, MDL_WINDOW_AREA = 64, MDL_WINDOW_INKS = 5 };

/* Artwork's inks, in the levels of a swatch. */
typedef struct {
    MdlDamage damage;
    float strength; /* 1 at the default `simplify` */
    int count;
    float colors[MDL_MAX_INKS][3];
    float areas[MDL_MAX_INKS];   /* the flat pixels that each colour was taken from */
    float spreads[MDL_MAX_INKS]; /* how far uneven light takes each from its colour */
} MdlArt;

/* A swatch, and how far each of its pixels can be from a pure ink. */
typedef struct {
    MdlSwatch swatch;
    MdlPlane slack;    /* the distance that its place on a ramp accounts for */
    MdlPlane flatness; /* the weight of the rest: near 1 on a plateau, small on a thin stroke */
} MdlRelief;

typedef struct {
    float color[3][MDL_WINDOW_AREA];
    float weight[MDL_WINDOW_AREA], slack[MDL_WINDOW_AREA], flatness[MDL_WINDOW_AREA];
    float ink_cost; /* the misfit that a further ink must save */
} MdlWindow;

typedef struct {
    int count, inks[MDL_WINDOW_INKS];
    float misfit;
    float misfits[MDL_WINDOW_AREA];
} MdlFit;

/* The side of the block of pixels at a window's centre, for which the window speaks. */
static inline int mdl_block_side(const MdlArt *art)
{
    return art->damage.edge_radius > 2 ? 8 : 4;
}

/* The blocks of a picture. */
static inline MdlTiling mdl_block_tiling(const MdlArt *art, const MdlField *field)
{
    int side = mdl_block_side(art);
    return (MdlTiling){field->width, field->height, side, side, 0, 0};
}

/* The segment between two inks. */
typedef struct {
    float from[3], along[3], length; /* `along` has length 1 */
} MdlSegment;

MdlSegment mdl_segment(const float *from, const float *to);

MDL_INLINE float mdl_segment_place(const MdlSegment *segment, float y, float u, float v)
{
    return (y - segment->from[0]) * segment->along[0] + (u - segment->from[1]) * segment->along[1] +
           (v - segment->from[2]) * segment->along[2];
}

/* The cost of reading a colour as a blend on `segment`. */
MDL_INLINE float mdl_segment_misfit(const MdlSegment *segment, float y, float u, float v,
                                    float slack, float flatness)
{
    float place = mdl_segment_place(segment, y, u, v);
    place = CLAMP(place, 0, segment->length);
    y -= segment->from[0] + place * segment->along[0];
    u -= segment->from[1] + place * segment->along[1];
    v -= segment->from[2] + place * segment->along[2];
    float excess = MAX(MIN(place, segment->length - place) - slack, 0);
    return y * y + u * u + v * v + flatness * excess * excess;
}

/* `rect` holds whole blocks, or ends with the picture. */
void mdl_relief_load(MdlRelief *relief, const MdlArt *art, const MdlField *field, MdlRect rect);

/* The window around the block whose corner is `cell`. */
void mdl_window_load(MdlWindow *window, const MdlArt *art, const MdlRelief *relief, int cell);

void mdl_window_fit(const MdlWindow *window, const MdlArt *art, MdlFit *fit);

/* The misfit if `color` were among the fit's inks. `misfits` gets that of each pixel. */
float mdl_window_try(const MdlWindow *window, const MdlArt *art, const MdlFit *fit,
                     const float *color, float *misfits);
