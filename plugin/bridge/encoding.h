/* How a drawable's pixels are handed to the engine: gamma-encoded, in the drawable's own space. */
#pragma once

#include "base/picture.h"

#include <babl/babl.h>

typedef struct {
    const Babl *stored; /* the drawable's own format */
    const char *model;  /* babl's name for the engine's channels, without alpha */
    int channels;
    gboolean linear;    /* whether the stored values are linear light */
    MdlSampleType type; /* the smallest that loses nothing */
    const Babl *to_linear, *from_linear;
} MdlEncoding;

MdlEncoding mdl_encoding_for(const Babl *stored);

const Babl *mdl_encoding_format(const MdlEncoding *encoding, MdlSampleType type, gboolean alpha);

/* The result refers to `encoding`. */
MdlColorSpace mdl_encoding_color_space(const MdlEncoding *encoding);
