/* The code that a partition's length is measured in; docs/method.md derives it. */
#pragma once

#include "base/partition.h"
#include "science/noise.h"

/* The whitened squared misfit that costs one bit: 2 ln 2. */
#define MDL_MISFIT_PER_BIT (2 * G_LN2)

/* For one pixel's length of boundary. */
#define MDL_BOUNDARY_BITS 3.0

/* A smooth boundary is cheap on average because each swerve is dear, so cuts charge this many
 * times as much. It gave the least error on scenes like those of the benchmark. */
#define MDL_SWERVE_FACTOR 1.7f

/* For one region's place and colour. A ramp costs as much again. */
double mdl_description_region_bits(const MdlNoise *noise, const MdlField *field);

/* Sets the partition's bits. `field` gives the weights and tolls. */
gboolean mdl_description_measure(const MdlNoise *noise, const MdlSource *source,
                                 const MdlField *field, MdlPartition *partition, GError **error);
