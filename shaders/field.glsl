/* Reads the planes of an MdlField, as they lie in host memory, from a storage buffer. */

layout(std430, binding = BINDING_FIELD) restrict readonly buffer Field
{
    uint field_words[];
};
layout(location = UNIFORM_SIZE) uniform ivec2 size;

int pixel_count()
{
    return size.x * size.y;
}

bool is_inside(ivec2 at)
{
    return all(lessThan(uvec2(at), uvec2(size)));
}

/* The pixel itself, or the nearest one inside the picture. */
int pixel_index(ivec2 at)
{
    at = clamp(at, ivec2(0), size - 1);
    return at.y * size.x + at.x;
}

uint field_raw_sample(int pixel, int channel)
{
    int index = channel * pixel_count() + pixel;
    return bitfieldExtract(field_words[index >> 1], (index & 1) * 16, 16);
}

uint field_byte(int pixel, int plane)
{
    int index = (2 * CHANNELS + plane) * pixel_count() + pixel;
    return bitfieldExtract(field_words[index >> 2], (index & 3) * 8, 8);
}

uint field_raw_weight(int pixel)
{
    return field_byte(pixel, 0);
}

int field_raw_toll(ivec2 at)
{
    return int(field_byte(pixel_index(at), 1)) * int(is_inside(at));
}

float field_sample(int pixel, int channel)
{
    return float(field_raw_sample(pixel, channel)) * (1.0 / 65535.0);
}

float field_weight(int pixel)
{
    return float(field_raw_weight(pixel)) * (1.0 / 255.0);
}

float field_toll(ivec2 at)
{
    return float(field_raw_toll(at)) * (1.0 / 255.0);
}
