#pragma once

/* For qsort, in rising order. */
static inline int mdl_compare_floats(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}
