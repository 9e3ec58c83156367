/* Marks for the hot loops. */
#pragma once

/* Compiles a function once per instruction set; the loader picks one. */
#if defined(__x86_64__) && !defined(__clang__)
#define MDL_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define MDL_VECTORIZED
#endif

#define MDL_INLINE static inline __attribute__((always_inline))

/* Calls an MDL_INLINE function whose first parameter is the channel count, so that the compiler
 * unrolls the channel loops for grey and for colour. */
#define MDL_FOR_CHANNELS(channels, function, ...)                                                  \
    ((channels) == 3   ? function(3, __VA_ARGS__)                                                  \
     : (channels) == 1 ? function(1, __VA_ARGS__)                                                  \
                       : function(channels, __VA_ARGS__))
