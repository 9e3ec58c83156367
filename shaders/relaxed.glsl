/* The two buffers of float planes that the compute sweeps go back and forth between. */
#include "dispatch.glsl"
#include "field.glsl"
#include "sweep.glsl"

layout(std430, binding = BINDING_PREVIOUS) restrict readonly buffer Previous
{
    float previous[];
};
layout(std430, binding = BINDING_NEXT) restrict writeonly buffer Next
{
    float next[];
};
layout(location = UNIFORM_FROM_DATA) uniform bool from_data; /* there is no previous sweep yet */
layout(location = UNIFORM_SWEEPS) uniform vec2 sweeps[FUSED_MAX_DEPTH];

Color load_datum(int pixel)
{
    Color datum;
    for (int c = 0; c < CHANNELS; c++)
        datum.channel[c] = field_sample(pixel, c);
    return datum;
}

Color load_previous(int pixel)
{
    if (from_data)
        return load_datum(pixel);
    Color color;
    for (int c = 0; c < CHANNELS; c++)
        color.channel[c] = previous[c * pixel_count() + pixel];
    return color;
}

void store_next(int pixel, Color color)
{
    for (int c = 0; c < CHANNELS; c++)
        next[c * pixel_count() + pixel] = color.channel[c];
}
