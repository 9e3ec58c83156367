/* Compiles the formulas in shaders/ as C. */
#pragma once

#include <stdbool.h>

#define RULE static inline __attribute__((always_inline))
/* Comparisons, because fminf and fmaxf stop the vectoriser. */
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include "moves.h"
#include "rule.h"

#undef min
#undef max
