/* Scenes with a known answer and Gaussian noise. Sizes of noise and colour are in 8-bit levels. */
#pragma once

#include "base/partition.h"

typedef struct {
    int width, height, channels, cells;
    double contrast;    /* colours lie this far either side of mid grey */
    double slope;       /* the most that a colour changes per pixel */
    double own, shared; /* noise in each channel alone, and in all at once */
    guint32 seed;
} NoisySpec;

/* Both pictures are float, neither rounded nor clipped. */
typedef struct {
    MdlPicture *truth, *picture;
} NoisyScene;

NoisyScene noisy_scene_new(NoisySpec spec);
void noisy_scene_clear(NoisyScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NoisyScene, noisy_scene_clear)

/* Of the painted partition against a picture, over the pixels in regions; at most 200 dB. */
double noisy_scene_psnr(const MdlPicture *truth, const MdlPartition *partition);
