/* The problem as the solvers see it: planes in which squared distance is the cost of a misfit.
 *
 *   E = sum_i weight_i |z_i - u_i|^2 + lambda sum_i~j w_ij min(toll_i, toll_j) [u_i != u_j]
 *
 * with z = sample / 65535 and with weight and toll over 255. The planes are integers so that
 * region sums are exact in any order, which makes results independent of the thread count. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define MDL_SAMPLE_UNIT (1.0f / 65535)
#define MDL_WEIGHT_UNIT (1.0f / 255)

typedef struct {
    int width, height, channels;
    size_t pixels;
    uint16_t *samples; /* channel c starts at c * pixels */
    uint8_t *weight;   /* 0 puts the pixel outside every region */
    uint8_t *toll;     /* 0 exactly where the weight is 0; follows `weight` in one allocation */
} MdlField;

/* The planes are uninitialised. */
MdlField *mdl_field_new(int width, int height, int channels, GError **error);
void mdl_field_free(MdlField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlField, mdl_field_free)
