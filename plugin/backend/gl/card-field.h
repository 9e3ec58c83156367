/* A field, or a window of one, on the card. */
#pragma once

#include "backend/gl/buffer.h"
#include "backend/gl/tiling.h"

/* Starts zeroed, and keeps its buffers from one upload to the next. */
typedef struct {
    int width, height, channels;
    size_t pixels;
    MdlGlBuffer planes;  /* samples, weight and toll, as in MdlField; field.glsl reads them */
    MdlGlBuffer relaxed; /* floats, in planes that hold `lanes` channels per pixel */
    int lanes;
    gboolean resumed;  /* the sweeps start from `relaxed`, not from the data */
    MdlGlBuffer spare; /* for any stage's own use */
} MdlCardField;

/* Where the weights start in `planes`. */
static inline size_t mdl_card_field_sample_bytes(const MdlCardField *card)
{
    return card->pixels * card->channels * sizeof(uint16_t);
}

gboolean mdl_card_field_upload(MdlGpu *gpu, MdlCardField *card, const MdlField *field,
                               MdlRect window, GError **error);

/* After an upload, fills card->relaxed from the same window of planes of the whole field. */
gboolean mdl_card_field_resume(MdlGpu *gpu, MdlCardField *card, const MdlField *field,
                               MdlRect window, const float *start, GError **error);

/* Copies the tile's core from card->relaxed to its place in the planes of the whole field. */
gboolean mdl_card_field_download(MdlGpu *gpu, const MdlCardField *card, const MdlField *field,
                                 MdlTile tile, float *relaxed, GError **error);
