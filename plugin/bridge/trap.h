/* Finds the pixels within a radius of an ink, in a time that does not grow with the radius. */
#pragma once

#include <stdint.h>

/* Sets each pixel's distance along its column to the nearest one of `level`, up to 255. */
void mdl_trap_measure(const int16_t *levels, int width, int height, int level, uint8_t *gaps);

/* From one row's gaps, marks with 1 its pixels within `radius` of the ink. `radius` is below 255.
 */
void mdl_trap_reach(const uint8_t *gaps, int width, int radius, uint8_t *reached);
