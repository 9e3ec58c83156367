/* Numbers that the shaders and the C code that runs them must agree on. */

#define GROUP_THREADS 256

/* A group sweeps a square of this side in shared memory, of which OpenGL 4.3 promises 32 KiB. */
#define FUSED_SIDE 32
#define FUSED_MAX_CHANNELS 6
/* Deeper saves memory traffic but leaves a smaller core; see docs/gpu.md. */
#define FUSED_MAX_DEPTH 3

/* A group surveys a block of this side, a thread to a pixel. No more pixels fit a 32-bit sum. */
#define BLOCK_SIDE 16
/* The same as MDL_SEED_TILE. */
#define SEED_SIDE 8
/* A group moves boundaries in a patch of this side, within a fixed rim of one pixel. */
#define PATCH_SIDE 32
/* A group ranks this many members of the forest, and leaves this many words about them. */
#define RANK_SPAN 1024
#define RANK_WORDS (2 * RANK_SPAN / 32 + 1)

/* OpenGL 4.3 promises eight bindings, so the shaders that merge reuse those of the pixels. */
#define BINDING_FIELD 0
#define BINDING_PREVIOUS 1
#define BINDING_NEXT 2
#define BINDING_LABELS 3
#define BINDING_FOREST 4
#define BINDING_COLORS 5
#define BINDING_SUMS 6
#define BINDING_LEDGER 7
#define BINDING_CHOICES BINDING_FIELD
#define BINDING_EDGES BINDING_PREVIOUS
#define BINDING_NEW_EDGES BINDING_NEXT
#define BINDING_TABLE BINDING_LABELS

/* The ledger starts with these counters. */
#define COUNTER_EDGES 0 /* one for each of the two lists */
#define COUNTER_ROOTS 2
#define COUNTER_PENDING 3 /* not 0 if work is left */
#define COUNTER_STEPS 4
#define COUNTERS 5

#define UNIFORM_FIRST_GROUP 0
#define UNIFORM_SIZE 1
#define UNIFORM_FROM_DATA 2
#define UNIFORM_DEPTH 3
#define UNIFORM_PHASE 4
#define UNIFORM_COUNT 5
#define UNIFORM_ROUND 6
#define UNIFORM_LAMBDA 7
#define UNIFORM_REGION_COST 8
#define UNIFORM_TOLERANCE 9
#define UNIFORM_TABLE_SIZE 10
#define UNIFORM_SHIFT 11
#define UNIFORM_REACH 12
#define UNIFORM_DESCENDING 13
#define UNIFORM_BUDGET 14
#define UNIFORM_SWEEPS 15 /* an array, so it comes last */

/* A shader's phases share its code and run as separate calls. */
#define PIECES_SEEDS 0
#define PIECES_LABELS 1

#define FOREST_SEAMS 0
#define FOREST_MARK 1
#define FOREST_SCAN 2
#define FOREST_COLORS 3
#define FOREST_RELABEL 4

#define TALLY_SUMS 0
#define TALLY_EDGES 1

#define MERGE_GATHER 0
#define MERGE_FUSE 1
#define MERGE_PRICE 2
#define MERGE_CHOOSE 3
#define MERGE_JOIN 4

/* OpenGL 3.3 promises this many colour attachments. */
#define FRAGMENT_MAX_OUTPUTS 8
#define FRAGMENT_LAYERS(channels) (((channels) + 3) / 4)
