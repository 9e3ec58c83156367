#version 430 core
/* One sweep straight from memory, a thread per pixel. Suits any shape and any channel count. */
#include "relaxed.glsl"

Color current_color(ivec2 at)
{
    return load_previous(pixel_index(at));
}

float current_toll(ivec2 at)
{
    return field_toll(at);
}

void main()
{
    int pixel = int(thread_index());
    if (pixel >= pixel_count())
        return;
    ivec2 at = ivec2(pixel % size.x, pixel / size.x);
    store_next(pixel, swept_color(at, load_datum(pixel), field_weight(pixel), sweeps[0]));
}
