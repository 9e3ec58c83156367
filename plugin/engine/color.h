/* Between a picture's encoding, linear sRGB and a perceptual space. */
#pragma once

#include "base/picture.h"

/* `channels` is 1 or 3; linear pixels always have three. */
void mdl_color_to_linear(const MdlColorSpace *space, int channels, const float *pixels,
                         size_t count, float *linear);

/* Oklab (Ottosson 2020) with two changes: a toe, so that noise near black does not loom large,
 * and doubled chroma, which Oklab underrates against lightness. Black to white is about 1.
 * Writes lightness alone for one channel. */
void mdl_color_to_perceptual(const float *linear, size_t count, int channels, float *perceptual);
