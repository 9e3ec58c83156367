#include "base/picture.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/simd.h"

#include <string.h>

gboolean mdl_picture_check_size(int width, int height, int channels, GError **error)
{
    double megapixels = (double)width * height / 1e6;
    if (width < 1 || height < 1 || channels < 1)
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_ARGUMENT, "The picture has no pixels");
    else if (megapixels > MDL_MAX_MEGAPIXELS)
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "The picture is too large: %d x %d pixels, and the limit is %d megapixels",
                    width, height, MDL_MAX_MEGAPIXELS);
    else if (channels > MDL_MAX_CHANNELS)
        g_set_error(error, MDL_ERROR, MDL_ERROR_ARGUMENT,
                    "The picture has %d channels, and the limit is %d", channels, MDL_MAX_CHANNELS);
    else
        return TRUE;
    return FALSE;
}

size_t mdl_sample_size(MdlSampleType type)
{
    return type == MDL_SAMPLE_U8 ? 1 : type == MDL_SAMPLE_U16 ? 2 : sizeof(float);
}

MdlPicture *mdl_picture_new(int width, int height, int channels, MdlSampleType type, GError **error)
{
    if (!mdl_picture_check_size(width, height, channels, error))
        return NULL;
    void *samples = mdl_alloc((size_t)width * height, channels * mdl_sample_size(type), error);
    if (!samples)
        return NULL;
    MdlPicture *picture = g_new(MdlPicture, 1);
    *picture = (MdlPicture){
        .width = width, .height = height, .channels = channels, .type = type, .samples = samples};
    return picture;
}

void mdl_picture_free(MdlPicture *picture)
{
    if (!picture)
        return;
    g_free(picture->samples);
    g_free(picture->coverage);
    g_free(picture->detail);
    g_free(picture);
}

MDL_VECTORIZED
void mdl_picture_read(const MdlPicture *picture, size_t first, size_t count, float *pixels)
{
    size_t start = first * picture->channels, length = count * picture->channels;
    if (picture->type == MDL_SAMPLE_U8) {
        /* By way of 16 bits, so that both depths give the same floats for the same picture. */
        const uint8_t *samples = (const uint8_t *)picture->samples + start;
        for (size_t i = 0; i < length; i++)
            pixels[i] = (float)(samples[i] * 257) * (1.0f / 65535);
    } else if (picture->type == MDL_SAMPLE_U16) {
        const uint16_t *samples = (const uint16_t *)picture->samples + start;
        for (size_t i = 0; i < length; i++)
            pixels[i] = (float)samples[i] * (1.0f / 65535);
    } else {
        memcpy(pixels, (const float *)picture->samples + start, length * sizeof(float));
    }
}

MDL_INLINE int quantize(float value, float white)
{
    return (int)((value > 0 ? MIN(value, 1.0f) : 0.0f) * white + 0.5f);
}

MDL_VECTORIZED
void mdl_samples_from_floats(const float *values, size_t count, MdlSampleType type, void *samples)
{
    if (type == MDL_SAMPLE_U8) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)samples)[i] = (uint8_t)quantize(values[i], 255);
    } else if (type == MDL_SAMPLE_U16) {
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)samples)[i] = (uint16_t)quantize(values[i], 65535);
    } else {
        memcpy(samples, values, count * sizeof(float));
    }
}
