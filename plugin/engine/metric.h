/* Turns a picture into a field, in which plain squared distance is the mode's measure of misfit. */
#pragma once

#include "base/field.h"
#include "engine/source.h"

typedef struct {
    /* Maps up to MDL_SPAN interleaved pixels in place. NULL keeps the stored values. */
    void (*transform)(const MdlPicture *picture, float *pixels, int count, const void *data);
    void *data; /* a draft frees it with g_free */
    /* Transformed values from low to low + span fill the field's 16 bits, so a cost in their
     * units is divided by span^2 for the solver. */
    float low, span;
} MdlMetric;

MdlMetric mdl_metric_stored(const MdlSource *source);

/* For pictures of one or three channels; others keep their stored values. */
MdlMetric mdl_metric_perceptual(const MdlSource *source);

/* Coverage sets the weights, and with the detail map the tolls. */
MdlField *mdl_metric_field(const MdlMetric *metric, const MdlSource *source, GError **error);
