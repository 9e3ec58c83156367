/* What the user wants partitioned, in the precision it came in. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define MDL_MAX_CHANNELS 48
#define MDL_MAX_MEGAPIXELS 250

typedef enum { MDL_SAMPLE_U8, MDL_SAMPLE_U16, MDL_SAMPLE_FLOAT } MdlSampleType;

/* Converts `count` float pixels. Must be safe to call from several threads. */
typedef void (*MdlConvertFunc)(const float *from, float *to, size_t count, const void *data);

/* Ties a picture's one or three channels to linear sRGB, which always has three and may lie
 * outside 0..1. A zeroed value means that the picture is sRGB, or sRGB grey. */
typedef struct {
    MdlConvertFunc to_linear, from_linear;
    const void *data;
} MdlColorSpace;

typedef struct {
    int width, height;
    int channels; /* without alpha */
    MdlSampleType type;
    void *samples;     /* interleaved and gamma-encoded; floats may hold anything, NaN included */
    uint8_t *coverage; /* alpha times selection, 0 only where nothing shows; NULL means opaque */
    uint8_t *detail;   /* 255 keeps the most detail; NULL means 0 everywhere */
    MdlColorSpace space;
} MdlPicture;

/* Fails with MDL_ERROR_ARGUMENT for an empty picture or one past the limits above. */
gboolean mdl_picture_check_size(int width, int height, int channels, GError **error);

/* Checks the size and allocates the samples. The picture frees `coverage` and `detail` too. */
MdlPicture *mdl_picture_new(int width, int height, int channels, MdlSampleType type,
                            GError **error);
void mdl_picture_free(MdlPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlPicture, mdl_picture_free)

size_t mdl_sample_size(MdlSampleType type);

/* Copies `count` pixels from pixel index `first` as interleaved floats, with 1 for white. */
void mdl_picture_read(const MdlPicture *picture, size_t first, size_t count, float *pixels);

/* Converts floats to `type`, rounding and clamping where that is an integer type. */
void mdl_samples_from_floats(const float *values, size_t count, MdlSampleType type, void *samples);
