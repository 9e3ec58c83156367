#include "bridge/encoding.h"

#include <math.h>

/* Below half an 8-bit step, and above the rounding in an ICC profile. */
#define SAME_COLOR_TOLERANCE 1.5e-3f

static const Babl *format_in(const char *model, const char *suffix, const Babl *space)
{
    g_autofree char *name = g_strconcat(model, suffix, NULL);
    return babl_format_with_space(name, space);
}

static gboolean same_values(const Babl *first, const Babl *second)
{
    static const float probes[] = {0.8f, 0.1f, 0.3f, 0.2f, 0.9f, 0.5f, 0.4f, 0.05f, 0.7f};
    float converted[G_N_ELEMENTS(probes)];
    long pixels = (long)G_N_ELEMENTS(probes) / babl_format_get_n_components(first);
    babl_process(babl_fish(first, second), probes, converted, pixels);
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++)
        if (!(fabsf(converted[i] - probes[i]) < SAME_COLOR_TOLERANCE))
            return FALSE;
    return TRUE;
}

static MdlSampleType stored_type(const Babl *stored)
{
    const Babl *type = babl_format_get_type(stored, 0);
    return type == babl_type("u8")    ? MDL_SAMPLE_U8
           : type == babl_type("u16") ? MDL_SAMPLE_U16
                                      : MDL_SAMPLE_FLOAT;
}

MdlEncoding mdl_encoding_for(const Babl *stored)
{
    static const struct {
        const char *linear, *own_curve, *srgb_curve;
    } models[] = {{"RGB", "R'G'B'", "R~G~B~"}, {"Y", "Y'", "Y~"}};

    BablModelFlag flags = babl_get_model_flags(stored);
    const Babl *space = babl_format_get_space(stored);
    gboolean grey = (flags & BABL_MODEL_FLAG_GRAY) != 0;
    gboolean linear_profile = same_values(format_in(models[grey].own_curve, " float", space),
                                          format_in(models[grey].linear, " float", space));
    gboolean perceptual = (flags & BABL_MODEL_FLAG_PERCEPTUAL) != 0;
    gboolean linear_values = (flags & BABL_MODEL_FLAG_LINEAR) || (linear_profile && !perceptual);

    MdlEncoding encoding = {
        .stored = stored,
        .model = linear_profile || perceptual ? models[grey].srgb_curve : models[grey].own_curve,
        .channels = grey ? 1 : 3,
        .linear = linear_values,
        /* Linear integers do not map one to one onto gamma-encoded ones. */
        .type = linear_values ? MDL_SAMPLE_FLOAT : stored_type(stored),
    };
    const Babl *floats = mdl_encoding_format(&encoding, MDL_SAMPLE_FLOAT, FALSE);
    if (!same_values(floats, format_in(models[grey].own_curve, " float", NULL))) {
        encoding.to_linear = babl_fish(floats, babl_format("RGB float"));
        encoding.from_linear = babl_fish(babl_format("RGB float"), floats);
    }
    return encoding;
}

const Babl *mdl_encoding_format(const MdlEncoding *encoding, MdlSampleType type, gboolean alpha)
{
    static const char *const suffixes[][2] = {[MDL_SAMPLE_U8] = {" u8", "A u8"},
                                              [MDL_SAMPLE_U16] = {" u16", "A u16"},
                                              [MDL_SAMPLE_FLOAT] = {" float", "A float"}};
    return format_in(encoding->model, suffixes[type][alpha ? 1 : 0],
                     babl_format_get_space(encoding->stored));
}

static void to_linear(const float *from, float *to, size_t count, const void *encoding)
{
    babl_process(((const MdlEncoding *)encoding)->to_linear, from, to, (long)count);
}

static void from_linear(const float *from, float *to, size_t count, const void *encoding)
{
    babl_process(((const MdlEncoding *)encoding)->from_linear, from, to, (long)count);
}

MdlColorSpace mdl_encoding_color_space(const MdlEncoding *encoding)
{
    return encoding->to_linear ? (MdlColorSpace){to_linear, from_linear, encoding}
                               : (MdlColorSpace){0};
}
