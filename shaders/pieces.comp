#version 430 core
/* Starts a forest of pixels, with a tree for each seed or each piece of a region in a block. */
#include "labels.glsl"

layout(std430, binding = BINDING_PREVIOUS) restrict readonly buffer Relaxed
{
    float relaxed[];
};
layout(std430, binding = BINDING_FOREST) restrict writeonly buffer Parents
{
    uint parents[];
};
layout(location = UNIFORM_PHASE) uniform int phase;
layout(location = UNIFORM_TOLERANCE) uniform float tolerance;

shared uint forest[GROUP_THREADS];
#include "union-find.glsl"

bool has_weight(ivec2 at)
{
    return is_inside(at) && field_raw_weight(pixel_index(at)) != 0;
}

bool is_alike(ivec2 at, ivec2 other)
{
    float distance2 = 0.0;
    for (int c = 0; c < CHANNELS; c++) {
        float difference = relaxed[c * pixel_count() + pixel_index(at)] -
                           relaxed[c * pixel_count() + pixel_index(other)];
        distance2 += difference * difference;
    }
    return has_weight(other) && distance2 <= tolerance * tolerance;
}

bvec4 seed_links(ivec2 at)
{
    bvec4 links = bvec4(false);
    for (int d = 0; d < 2; d++)
        links[d] = at[d] % SEED_SIDE != 0 && has_weight(at) && is_alike(at, at + EARLIER[d]);
    return links;
}

void main()
{
    ivec2 cell = block_cell(), at = block_pixel();
    uint self = gl_LocalInvocationIndex;
    bvec4 links = phase == PIECES_SEEDS ? seed_links(at) : label_links(at);
    forest[self] = self - uint(links.x && cell.x > 0);
    sync_group();
    for (int d = 1; d < 4; d++) {
        ivec2 other = cell + EARLIER[d];
        if (links[d] && is_in_block(other))
            unite(self, other.y * BLOCK_SIDE + other.x);
    }
    sync_group();
    if (!is_inside(at))
        return;
    uint root = root_of(self);
    ivec2 first = at - cell + ivec2(root % BLOCK_SIDE, root / BLOCK_SIDE);
    parents[pixel_index(at)] = has_weight(at) ? uint(pixel_index(first)) : NO_PARENT;
}
