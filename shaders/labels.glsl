/* A label per pixel, and the block of pixels that a group surveys. */
#include "dispatch.glsl"
#include "field.glsl"

layout(std430, binding = BINDING_LABELS) restrict buffer Labels
{
    uint labels[];
};

uint label_at(ivec2 at)
{
    return is_inside(at) ? labels[pixel_index(at)] : 0;
}

/* Where this group's square starts, on a grid of squares that starts `shift` before the picture. */
ivec2 grid_corner(int pitch, ivec2 shift)
{
    int across = (size.x + shift.x + pitch - 1) / pitch;
    return ivec2(group_index() % across, group_index() / across) * pitch - shift;
}

ivec2 block_cell()
{
    return ivec2(gl_LocalInvocationIndex % BLOCK_SIDE, gl_LocalInvocationIndex / BLOCK_SIDE);
}

ivec2 block_pixel()
{
    return grid_corner(BLOCK_SIDE, ivec2(0)) + block_cell();
}

bool is_in_block(ivec2 cell)
{
    return all(lessThan(uvec2(cell), uvec2(BLOCK_SIDE)));
}

/* The neighbours that come earlier in raster order: west, north, north-west and north-east. */
const ivec2 EARLIER[4] = ivec2[](ivec2(-1, 0), ivec2(0, -1), ivec2(-1, -1), ivec2(1, -1));

/* Which of them a pixel must be linked to, leaving out those that other links connect it with. */
bvec4 label_links(ivec2 at)
{
    uint own = label_at(at);
    bvec4 same;
    for (int d = 0; d < 4; d++)
        same[d] = own != 0 && label_at(at + EARLIER[d]) == own;
    return bvec4(same.x, same.y && !(same.x && same.z), same.z && !same.x && !same.y,
                 same.w && !same.y);
}
