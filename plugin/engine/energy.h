#pragma once

#include "base/picture.h"

/* The Potts energy of `result` as a rendering of `source`, from their pixels alone, weighted by
 * the source's coverage. Both have the same size and channels. */
double mdl_energy(const MdlPicture *source, const MdlPicture *result, double lambda);
