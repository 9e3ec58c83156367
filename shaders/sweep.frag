#version 330 core
/* One sweep, from one array texture into the layers of another. */
#include "layout.h"
#include "sweep.glsl"

const int LAYERS = FRAGMENT_LAYERS(CHANNELS);
const int OUTPUTS = min(LAYERS, FRAGMENT_MAX_OUTPUTS);

uniform sampler2DArray samples;         /* a layer per channel */
uniform sampler2DArray weight_and_toll; /* a layer each */
uniform sampler2DArray previous;        /* four channels per layer */
uniform ivec2 size;
uniform bool from_data; /* the first sweep has no previous one */
uniform vec2 strength;
uniform int first_layer;

layout(location = 0) out vec4 outputs[OUTPUTS];

ivec2 nearest_inside(ivec2 at)
{
    return clamp(at, ivec2(0), size - 1);
}

Color datum_at(ivec2 at)
{
    Color datum;
    for (int c = 0; c < CHANNELS; c++)
        datum.channel[c] = texelFetch(samples, ivec3(at, c), 0).r;
    return datum;
}

Color current_color(ivec2 at)
{
    at = nearest_inside(at);
    if (from_data)
        return datum_at(at);
    Color color;
    for (int c = 0; c < CHANNELS; c++)
        color.channel[c] = texelFetch(previous, ivec3(at, c / 4), 0)[c % 4];
    return color;
}

float current_toll(ivec2 at)
{
    ivec2 inside = nearest_inside(at);
    return texelFetch(weight_and_toll, ivec3(inside, 1), 0).r * float(at == inside);
}

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    float weight = texelFetch(weight_and_toll, ivec3(at, 0), 0).r;
    Color next = swept_color(at, datum_at(at), weight, strength);
    /* A constant where one draw writes every layer, which keeps `next` in registers. */
    int first = LAYERS > OUTPUTS ? first_layer : 0;
    for (int i = 0; i < OUTPUTS; i++) {
        ivec4 c = min(4 * (first + i) + ivec4(0, 1, 2, 3), CHANNELS - 1);
        outputs[i] =
            vec4(next.channel[c.x], next.channel[c.y], next.channel[c.z], next.channel[c.w]);
    }
}
