#include "engine/color.h"

#include "base/simd.h"

#include <math.h>
#include <string.h>

/* x^(-1/n) for x > 0: a guess from the float's exponent bits, then Newton steps. Unlike powf and
 * cbrtf, it vectorises. */
MDL_INLINE float inverse_root(float x, int n)
{
    const float bits_of_one = 0x3f7a3c00; /* lowered a little, which centres the error */
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = (int32_t)(bits_of_one + (bits_of_one - (float)bits) * (1.0f / (float)n));
    float y;
    memcpy(&y, &bits, sizeof y);
    for (int step = 0; step < 3; step++) {
        float residue = x;
        for (int i = 0; i < n; i++)
            residue *= y;
        y += y * (1 - residue) * (1.0f / (float)n);
    }
    return y;
}

MDL_INLINE float srgb_to_linear(float value)
{
    float base = (MAX(value, 0.04045f) + 0.055f) * (1 / 1.055f);
    float root = base * inverse_root(base, 5); /* to the power 0.8 */
    return value <= 0.04045f ? value * (1 / 12.92f) : root * root * root;
}

MDL_VECTORIZED
void mdl_color_to_linear(const MdlColorSpace *space, int channels, const float *pixels,
                         size_t count, float *linear)
{
    if (space->to_linear)
        space->to_linear(pixels, linear, count, space->data);
    else if (channels == 3)
        for (size_t i = 0; i < 3 * count; i++)
            linear[i] = srgb_to_linear(pixels[i]);
    else
        for (size_t i = 0; i < count; i++)
            linear[3 * i] = linear[3 * i + 1] = linear[3 * i + 2] = srgb_to_linear(pixels[i]);
}

MDL_INLINE float cone_response(float light)
{
    const float toe = 0.008f, at_black = 0.2f, range = 0.80266f;
    float lifted = CLAMP(light, 0, 1e6f) + toe, root = inverse_root(lifted, 3);
    return (lifted * root * root - at_black) * (1 / range);
}

MDL_INLINE void to_perceptual(int channels, const float *restrict linear, size_t count,
                              float *restrict perceptual)
{
    for (size_t i = 0; i < count; i++) {
        float r = linear[3 * i], g = linear[3 * i + 1], b = linear[3 * i + 2];
        float l = cone_response(0.41222147f * r + 0.53633254f * g + 0.05144599f * b);
        float m = cone_response(0.21190350f * r + 0.68069955f * g + 0.10739696f * b);
        float s = cone_response(0.08830246f * r + 0.28171884f * g + 0.62997870f * b);
        perceptual[channels * i] = 0.21045426f * l + 0.79361779f * m - 0.00407205f * s;
        if (channels == 3) {
            perceptual[3 * i + 1] = 2 * (1.97799850f * l - 2.42859221f * m + 0.45059371f * s);
            perceptual[3 * i + 2] = 2 * (0.02590404f * l + 0.78277177f * m - 0.80867577f * s);
        }
    }
}

MDL_VECTORIZED
void mdl_color_to_perceptual(const float *linear, size_t count, int channels, float *perceptual)
{
    if (channels == 3)
        to_perceptual(3, linear, count, perceptual);
    else
        to_perceptual(1, linear, count, perceptual);
}
