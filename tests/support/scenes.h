/* Seeded pictures and fields for tests. */
#pragma once

#include "base/field.h"
#include "base/partition.h"

/* Flat cells around `cells` random points, plus uniform noise of up to +-`noise`, in 8 bits. */
MdlPicture *scene_cells(GRand *random, int width, int height, int channels, int cells,
                        double noise);

/* Adds random coverage: opaque, transparent and faint patches. */
void scene_add_coverage(GRand *random, MdlPicture *picture);

/* The same picture in another precision. */
MdlPicture *scene_convert(const MdlPicture *picture, MdlSampleType type);

/* The field of the picture's stored values. */
MdlField *scene_field(const MdlPicture *picture);

/* Default settings, then "name=value" words. */
MdlParams scene_params(const char *settings);

/* Partitions on the CPU; any error fails the test. */
MdlPartition *scene_partition(const MdlPicture *picture, const char *settings);

/* The partition as a picture. */
MdlPicture *scene_paint(const MdlPartition *partition, MdlSampleType type);
