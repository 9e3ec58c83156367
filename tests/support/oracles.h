/* Slow, plain answers in double precision that share no code with the product. */
#pragma once

#include "base/field.h"

/* The energy of field.h. `colors` has channels + 1 floats per label, or is NULL for the means. */
double oracle_energy(const MdlField *field, const uint32_t *labels, const float *colors,
                     double lambda);

/* The least energy of a field of one row, by dynamic programming. */
double oracle_row_optimum(const MdlField *field, double lambda);

/* The least energy over every partition of a field of about ten pixels. */
double oracle_grid_optimum(const MdlField *field, double lambda);

/* Numbers the 8-connected areas of each label but 0, from 1 in raster order, by flood fill. */
uint32_t *oracle_components(const uint32_t *labels, int width, int height, uint32_t *count);

/* The area of the smallest of labels 1..count. */
size_t oracle_smallest_area(const uint32_t *labels, size_t pixels, uint32_t count);

/* The maximum flow from node 0 to node 1 by shortest augmenting paths. `capacity` is a
 * nodes x nodes matrix and becomes the residue; `reaches_sink` gets a flag per node. */
int64_t oracle_max_flow(int *capacity, int nodes, gboolean *reaches_sink);
