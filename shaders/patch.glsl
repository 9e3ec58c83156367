/* A square in which one group moves boundaries. Its rim stays fixed, and neighbouring patches share
 * only rims, so all patches move at once. */
#include "labels.glsl"
#define RULE
#include "moves.h"

layout(std430, binding = BINDING_COLORS) restrict readonly buffer Colors
{
    float colors[];
};
layout(location = UNIFORM_SHIFT) uniform ivec2 shift;
layout(location = UNIFORM_LAMBDA) uniform float lambda;

const int PITCH = PATCH_SIDE + 2, CELLS = PITCH * PITCH, INNER_CELLS = PATCH_SIDE * PATCH_SIDE;

/* From a cell to its neighbours. Direction 7 - d is the reverse of d. */
const ivec2 AROUND[8] = ivec2[](ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1), ivec2(-1, 0),
                                ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1));

shared uint cell_labels[CELLS];
shared bool ballots[3];

ivec2 origin; /* the pixel of cell 0 */
int thread, votes;

int neighbor(int cell, int direction)
{
    return cell + AROUND[direction].y * PITCH + AROUND[direction].x;
}

int inner_cell(int x, int y)
{
    return (y + 1) * PITCH + x + 1;
}

ivec2 pixel_of(int cell)
{
    return origin + ivec2(uint(cell) % PITCH, uint(cell) / PITCH);
}

/* A vote, which also synchronises the group. With three ballots, one can be cleared while
 * another is still read. */
bool anyone(bool claim)
{
    int ballot = votes++ % 3;
    if (claim)
        ballots[ballot] = true;
    if (thread == 0)
        ballots[votes % 3] = false;
    sync_group();
    return ballots[ballot];
}

void load_patch()
{
    origin = grid_corner(PATCH_SIDE + 1, shift) - 1;
    thread = int(gl_LocalInvocationIndex);
    votes = 0;
    ballots[0] = false;
    for (int cell = thread; cell < CELLS; cell += GROUP_THREADS)
        cell_labels[cell] = label_at(pixel_of(cell));
    sync_group();
}

void move_cell(int cell, uint label)
{
    labels[pixel_index(pixel_of(cell))] = cell_labels[cell] = label;
}

/* Half the cost of parting a cell from each of its neighbours. */
void pair_halves(int cell, out int halves[8])
{
    ivec2 at = pixel_of(cell);
    int toll = field_raw_toll(at);
    for (int d = 0; d < 8; d++)
        halves[d] =
            rule_pair_half(AROUND[d].x * AROUND[d].y == 0 ? RULE_AXIAL_HALF : RULE_DIAGONAL_HALF,
                           toll, field_raw_toll(at + AROUND[d]));
}

/* The extra misfit of giving a cell another label, in cut units. */
int misfit_of(int cell, uint label)
{
    int pixel = pixel_index(pixel_of(cell));
    uvec2 records = uvec2(cell_labels[cell], label) * (CHANNELS + 1);
    vec2 distance2 = vec2(0.0);
    for (int c = 0; c < CHANNELS; c++) {
        vec2 miss = field_sample(pixel, c) - vec2(colors[records.x + c], colors[records.y + c]);
        distance2 += miss * miss;
    }
    return int(roundEven(rule_move_misfit(field_weight(pixel), distance2.x, distance2.y,
                                          RULE_LAMBDA_UNITS / lambda)));
}
