/* What is known of each region: its forest of merges, its exact sums and its colour. */
#define RULE
#include "rule.h"
#include "moves.h"

layout(std430, binding = BINDING_FOREST) restrict buffer Forest
{
    uint forest[];
};
/* Per region, each channel times the weight and then the weight, as a low and a high word. */
layout(std430, binding = BINDING_SUMS) restrict buffer Sums
{
    uvec2 sums[];
};
/* As in MdlRegions. */
layout(std430, binding = BINDING_COLORS) restrict buffer Colors
{
    float colors[];
};
#include "union-find.glsl"

const uint RECORD = CHANNELS + 1;

void add_to_sum(uint index, uvec2 amount)
{
    uint before = atomicAdd(sums[index].x, amount.x);
    uint high = amount.y + uint(before + amount.x < before);
    if (high != 0)
        atomicAdd(sums[index].y, high);
}

float sum_value(uint index)
{
    uvec2 sum = sums[index];
    return float(sum.y) * 4294967296.0 + float(sum.x);
}

void color_from_sums(uint label, uint region)
{
    float weight = sum_value(region * RECORD + CHANNELS);
    for (uint c = 0; c < CHANNELS; c++)
        colors[label * RECORD + c] = sum_value(region * RECORD + c) / (max(weight, 1.0) * 65535.0);
    colors[label * RECORD + CHANNELS] = weight * (1.0 / 255.0);
}
