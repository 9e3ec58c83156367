#include "engine/energy.h"

#include "base/rules.h"

#include <string.h>

static double coverage_at(const MdlPicture *picture, size_t pixel)
{
    return picture->coverage ? picture->coverage[pixel] / 255.0 : 1;
}

static double boundary_between(const MdlPicture *source, const MdlPicture *result, size_t a,
                               size_t b)
{
    size_t size = result->channels * mdl_sample_size(result->type);
    const char *samples = result->samples;
    if (memcmp(samples + a * size, samples + b * size, size) == 0)
        return 0;
    return MIN(coverage_at(source, a), coverage_at(source, b));
}

static double row_energy(const MdlPicture *source, const MdlPicture *result, double lambda, int y)
{
    size_t width = source->width;
    double misfit = 0, axial = 0, diagonal = 0;
    for (size_t x = 0, pixel = y * width; x < width; x++, pixel++) {
        float datum[MDL_MAX_CHANNELS], value[MDL_MAX_CHANNELS];
        mdl_picture_read(source, pixel, 1, datum);
        mdl_picture_read(result, pixel, 1, value);
        for (int c = 0; c < source->channels; c++)
            misfit += coverage_at(source, pixel) * (datum[c] - value[c]) * (datum[c] - value[c]);
        if (x > 0)
            axial += boundary_between(source, result, pixel, pixel - 1);
        if (y > 0)
            axial += boundary_between(source, result, pixel, pixel - width);
        if (y > 0 && x > 0)
            diagonal += boundary_between(source, result, pixel, pixel - width - 1) +
                        boundary_between(source, result, pixel - 1, pixel - width);
    }
    return misfit + lambda * (axial * RULE_AXIAL + diagonal * RULE_DIAGONAL);
}

double mdl_energy(const MdlPicture *source, const MdlPicture *result, double lambda)
{
    double energy = 0;
#pragma omp parallel for ordered schedule(static, 1)
    for (int y = 0; y < source->height; y++) {
        double row = row_energy(source, result, lambda, y);
#pragma omp ordered
        energy += row;
    }
    return energy;
}
