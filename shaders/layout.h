/* Numbers that the shaders and the C code that runs them must agree on. */

#define GROUP_THREADS 256

/* A group sweeps a square of this side in shared memory, of which OpenGL 4.3 promises 32 KiB. */
#define FUSED_SIDE 32
#define FUSED_MAX_CHANNELS 6
/* Deeper saves memory traffic but leaves a smaller core; see docs/performance.md. */
#define FUSED_MAX_DEPTH 3

#define BINDING_FIELD 0
#define BINDING_PREVIOUS 1
#define BINDING_NEXT 2

#define UNIFORM_FIRST_GROUP 0
#define UNIFORM_SIZE 1
#define UNIFORM_FROM_DATA 2
#define UNIFORM_DEPTH 3
#define UNIFORM_SWEEPS 4 /* an array, so it comes last */

/* OpenGL 3.3 promises this many colour attachments. */
#define FRAGMENT_MAX_OUTPUTS 8
#define FRAGMENT_LAYERS(channels) (((channels) + 3) / 4)
