/* One GNC sweep, with neighbours read from global, shared or texture memory.
 *
 * A warp walks down a strip of the picture. Each thread works out the pulls to its right and below,
 * and gets the other four from the row before and from the lanes beside it, so the outer two lanes
 * only serve their neighbours. */
#pragma once

#define RULE static __device__ __forceinline__
#include "rule.h"

constexpr int LANES = 32, STRIP_WIDTH = LANES - 2;
constexpr int MOST_WARPS = 4;           /* per block */
constexpr int BLOCKS_PER_PROCESSOR = 5; /* caps the registers; the fastest of 4 to 10 on an H200 */
constexpr int TILE_WIDTH = LANES + 2;   /* the columns that a warp reads */

/* Planes of one size, with a frame of toll 0 that spares the kernels any test of the border.
 * Pixel (x, y) is at (y + FRAME_TOP) * pitch + x + FRAME_LEFT. */
constexpr int FRAME_LEFT = 2, FRAME_TOP = 1;

struct Planes {
    int channels, strips;
    int pitch;
    size_t plane;
    const uint16_t *samples;
    const uint8_t *weight, *toll;
    const float *values;
    float *next;
    bool backwards; /* in every other sweep, to start with what the last one left in the cache */
    const cudaTextureObject_t *textures; /* `values`, a plane each */
};

/* A channel count of 0 is known only at run time. Such stacks get short strips, to fit shared
 * memory. */
__host__ __device__ constexpr int strip_height(int channels)
{
    return channels ? 12 : 4;
}

/* Each of these reads a value by its offset from the thread's first pixel. */

struct GlobalMemory {
    const float *first;
    int pitch;
    size_t plane;

    __device__ GlobalMemory(const Planes &planes, size_t pixel, int, int)
        : first(planes.values + pixel), pitch(planes.pitch), plane(planes.plane)
    {
    }
    __device__ float operator()(int channel, int dx, int dy) const
    {
        return __ldg(first + channel * plane + dy * pitch + dx);
    }
};

struct TextureMemory {
    const cudaTextureObject_t *textures;
    int first, pitch;

    __device__ TextureMemory(const Planes &planes, size_t pixel, int, int)
        : textures(planes.textures), first((int)pixel), pitch(planes.pitch)
    {
    }
    __device__ float operator()(int channel, int dx, int dy) const
    {
        return tex1Dfetch<float>(__ldg(textures + channel), first + dy * pitch + dx);
    }
};

struct SharedMemory {
    const float *first;
    int plane;

    /* Each warp copies what it will read, so the warps need not wait for one another. */
    __device__ __forceinline__ SharedMemory(const Planes &planes, size_t pixel, int channels,
                                            int rows)
        : plane((rows + 2) * TILE_WIDTH)
    {
        extern __shared__ float tiles[];
        float *tile = tiles + threadIdx.y * channels * plane;
        const float *corner = planes.values + pixel - threadIdx.x - planes.pitch - 1;
        for (int c = 0; c < channels; c++) {
#pragma unroll
            for (int i = threadIdx.x; i < plane + (int)threadIdx.x; i += LANES)
                if (i < plane)
                    tile[c * plane + i] = __ldg(corner + c * planes.plane +
                                                i / TILE_WIDTH * planes.pitch + i % TILE_WIDTH);
        }
        __syncwarp();
        first = tile + TILE_WIDTH + 1 + threadIdx.x;
    }
    __device__ float operator()(int channel, int dx, int dy) const
    {
        return first[channel * plane + dy * TILE_WIDTH + dx];
    }
};

struct Tolls {
    const uint8_t *first;
    int pitch;

    __device__ float operator()(int, int dx, int dy) const
    {
        return __ldg(first + dy * pitch + dx);
    }
};

/* Keeps three rows of a thread's neighbours in registers, so that each is read once. */
template <class Memory, int CHANNELS> struct Window {
    Memory memory;
    float rows[3][3][CHANNELS ? CHANNELS : 1];

    __device__ __forceinline__ void read_row(int dy)
    {
        for (int c = 0; c < CHANNELS; c++)
            for (int dx = -1; dx <= 1; dx++)
                rows[(dy + 1) % 3][dx + 1][c] = memory(c, dx, dy);
    }
    __device__ __forceinline__ float operator()(int channel, int dx, int dy) const
    {
        return CHANNELS ? rows[(dy + 1) % 3][dx + 1][channel] : memory(channel, dx, dy);
    }
};

struct Pulls {
    float east, south_west, south, south_east;
};

/* Moves the windows down, to centre on row y. */
template <class Values>
RULE Pulls pulls_in_row(Values &value, Window<Tolls, 1> &toll, int channels, int y, MdlSweep sweep)
{
    value.read_row(y + 1);
    toll.read_row(y + 1);
    auto pull = [&](int dx, int dy, float length) {
        float distance2 = 0;
        for (int c = 0; c < channels; c++) {
            float difference = value(c, 0, y) - value(c, dx, y + dy);
            distance2 += difference * difference;
        }
        float pair_toll = rule_pair_toll(toll(0, 0, y), toll(0, dx, y + dy));
        return rule_pull(distance2, sweep.sharpness, sweep.stiffness * length * MDL_WEIGHT_UNIT,
                         pair_toll);
    };
    return {pull(1, 0, RULE_AXIAL), pull(-1, 1, RULE_DIAGONAL), pull(0, 1, RULE_AXIAL),
            pull(1, 1, RULE_DIAGONAL)};
}

RULE void prefetch(const void *place)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(place));
}

/* Asks for the whole strip at once, a row per lane. Registers could not hold that many loads. */
RULE void prefetch_strip(const Planes &planes, size_t pixel, int channels, int rows)
{
    if (threadIdx.x >= rows)
        return;
    pixel += threadIdx.x * (planes.pitch - 1) + LANES / 2;
    prefetch(planes.weight + pixel);
    prefetch(planes.toll + pixel);
    for (int c = 0; c < channels; c++, pixel += planes.plane) {
        prefetch(planes.values + pixel);
        prefetch(planes.samples + pixel);
    }
}

template <class Memory, int CHANNELS>
__global__ void __launch_bounds__(LANES *MOST_WARPS, BLOCKS_PER_PROCESSOR)
    sweep_strips(const Planes planes, const MdlSweep sweep)
{
    constexpr int ROWS = strip_height(CHANNELS);
    constexpr unsigned WARP = 0xffffffff;
    const int channels = CHANNELS ? CHANNELS : planes.channels;
    unsigned strip =
        (planes.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x) * blockDim.y + threadIdx.y;
    size_t pixel = (FRAME_TOP + (size_t)(strip / planes.strips) * ROWS) * planes.pitch +
                   FRAME_LEFT - 1 + strip % planes.strips * STRIP_WIDTH + threadIdx.x;
    prefetch_strip(planes, pixel, channels, ROWS);
    Window<Tolls, 1> toll = {{planes.toll + pixel, planes.pitch}};
    Window<Memory, CHANNELS> value = {Memory(planes, pixel, channels, ROWS)};
    toll.read_row(-1);
    value.read_row(-1);
    bool inner = threadIdx.x > 0 && threadIdx.x < LANES - 1;

    Pulls above = pulls_in_row(value, toll, channels, -1, sweep);
#pragma unroll
    for (int y = 0; y < ROWS; y++, pixel += planes.pitch) {
        Pulls here = pulls_in_row(value, toll, channels, y, sweep);
        float west = __shfl_up_sync(WARP, here.east, 1);
        float north_west = __shfl_up_sync(WARP, above.south_east, 1);
        float north_east = __shfl_down_sync(WARP, above.south_west, 1);
        float weight = __ldg(planes.weight + pixel) * MDL_WEIGHT_UNIT;
        float compliance =
            rule_compliance(weight, north_west + above.south + north_east + west + here.east +
                                        here.south_west + here.south + here.south_east);
        for (int c = 0; c < channels; c++) {
            float pulled = north_west * value(c, -1, y - 1) + above.south * value(c, 0, y - 1) +
                           north_east * value(c, 1, y - 1) + west * value(c, -1, y) +
                           here.east * value(c, 1, y) + here.south_west * value(c, -1, y + 1) +
                           here.south * value(c, 0, y + 1) + here.south_east * value(c, 1, y + 1);
            float datum = __ldg(planes.samples + c * planes.plane + pixel) * MDL_SAMPLE_UNIT;
            float next = rule_update(weight, datum, pulled, compliance);
            if (inner)
                planes.next[c * planes.plane + pixel] = next;
        }
        above = here;
    }
}

__global__ void start_from_data(const uint16_t *samples, size_t count, float *values)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = samples[i] * MDL_SAMPLE_UNIT;
}
