/* A strand is a run of 16-bit cells that fills a vector register. */
#pragma once

#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define MDL_STRAND 16
/* NOLINTNEXTLINE(bugprone-macro-parentheses): OpenMP wants the bare name. */
#define MDL_FOR_LANES(lane) _Pragma("omp simd") for (int lane = 0; lane < MDL_STRAND; lane++)

static const int16_t mdl_lane_bits[MDL_STRAND] = {
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, INT16_MIN};

/* A bit for each negative lane. Compilers do not find x86's instruction for this by themselves. */
static inline __attribute__((always_inline)) unsigned mdl_strand_bits(const int16_t *lanes)
{
#ifdef __SSE2__
    const __m128i *halves = (const __m128i *)lanes;
    return _mm_movemask_epi8(_mm_packs_epi16(_mm_loadu_si128(halves), _mm_loadu_si128(halves + 1)));
#else
    uint16_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int i = 0; i < MDL_STRAND; i++)
        bits |= mdl_lane_bits[i] & lanes[i] >> 15;
    return bits;
#endif
}
