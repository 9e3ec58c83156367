/* Receives outlines. Coordinates are pixels from the picture's top left corner. */
#pragma once

typedef struct {
    double x, y;
} MdlPoint;

typedef struct {
    void (*move)(void *data, MdlPoint to);
    void (*line)(void *data, MdlPoint to);
    void (*curve)(void *data, MdlPoint first, MdlPoint second, MdlPoint to); /* a cubic */
    void (*close)(void *data); /* back to the last move, by a line unless already there */
    void *data;
} MdlPen;
