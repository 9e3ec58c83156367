#version 430 core
/* Several sweeps of one square in shared memory. Each sweep spoils one more ring of the square,
 * so the squares overlap and only their cores are stored. A thread keeps a short column. */
#include "relaxed.glsl"

layout(location = UNIFORM_DEPTH) uniform int depth;

const int COLUMN = FUSED_SIDE * FUSED_SIDE / GROUP_THREADS;
/* Lets the outer ring read past the square unchecked: its results are spoilt in any case. */
const int MARGIN = FUSED_SIDE + 1;
const int CELLS = FUSED_SIDE * FUSED_SIDE + 2 * MARGIN;

shared float colors[CHANNELS * CELLS];
shared float tolls[CELLS];

int cell_index(ivec2 cell)
{
    return MARGIN + cell.y * FUSED_SIDE + cell.x;
}

Color current_color(ivec2 cell)
{
    Color color;
    for (int c = 0; c < CHANNELS; c++)
        color.channel[c] = colors[c * CELLS + cell_index(cell)];
    return color;
}

float current_toll(ivec2 cell)
{
    return tolls[cell_index(cell)];
}

void share_color(ivec2 cell, Color color)
{
    for (int c = 0; c < CHANNELS; c++)
        colors[c * CELLS + cell_index(cell)] = color.channel[c];
}

void main()
{
    int core = FUSED_SIDE - 2 * depth;
    int squares_across = (size.x + core - 1) / core;
    ivec2 origin =
        ivec2(group_index() % squares_across, group_index() / squares_across) * core - depth;
    ivec2 top =
        ivec2(gl_LocalInvocationIndex % FUSED_SIDE, gl_LocalInvocationIndex / FUSED_SIDE * COLUMN);

    Color data[COLUMN], own[COLUMN];
    float weights[COLUMN];
    for (int i = 0; i < COLUMN; i++) {
        ivec2 cell = top + ivec2(0, i);
        int pixel = pixel_index(origin + cell);
        data[i] = load_datum(pixel);
        own[i] = load_previous(pixel);
        weights[i] = field_weight(pixel);
        tolls[cell_index(cell)] = field_toll(origin + cell);
    }

    for (int sweep = 0; sweep < depth; sweep++) {
        for (int i = 0; i < COLUMN; i++)
            share_color(top + ivec2(0, i), own[i]);
        sync_group();
        for (int i = 0; i < COLUMN; i++)
            own[i] = swept_color(top + ivec2(0, i), data[i], weights[i], sweeps[sweep]);
        barrier();
    }

    for (int i = 0; i < COLUMN; i++) {
        ivec2 cell = top + ivec2(0, i);
        if (all(lessThan(uvec2(cell - depth), uvec2(core))) && is_inside(origin + cell))
            store_next(pixel_index(origin + cell), own[i]);
    }
}
