/* The CUDA back ends. They run the relaxation; the later stages stay on the CPU. */
#include <gmodule.h>

extern "C" {
#include "backend/module.h"
#include "base/error.h"
}

#include "backend/cuda/sweep.cuh"

#include <vector>

namespace
{

constexpr size_t SHARED_BYTES = 48 << 10; /* that any card gives a block */
constexpr int SWEEPS_PER_REPORT = 24;

/* Carries a failed call up to the back end's interface. */
void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw status;
}

size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* Zeroed memory on the card. */
template <class Item> struct DeviceArray {
    Item *items = nullptr;

    explicit DeviceArray(size_t count)
    {
        check(cudaMalloc(&items, count * sizeof(Item)));
        cudaMemset(items, 0, count * sizeof(Item)); /* an error shows at the next check */
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray()
    {
        cudaFree(items);
    }
};

struct Textures {
    std::vector<cudaTextureObject_t> handles;

    void add(float *plane, size_t length)
    {
        cudaResourceDesc resource = {cudaResourceTypeLinear};
        resource.res.linear = {plane, cudaCreateChannelDesc<float>(), length * sizeof(float)};
        cudaTextureDesc sampling = {};
        cudaTextureObject_t handle;
        check(cudaCreateTextureObject(&handle, &resource, &sampling, nullptr));
        handles.push_back(handle);
    }
    ~Textures()
    {
        for (cudaTextureObject_t handle : handles)
            cudaDestroyTextureObject(handle);
    }
};

using Kernel = void (*)(Planes, MdlSweep);

template <class Memory> Kernel kernel_for(int fixed_channels)
{
    return fixed_channels == 1   ? sweep_strips<Memory, 1>
           : fixed_channels == 3 ? sweep_strips<Memory, 3>
                                 : sweep_strips<Memory, 0>;
}

struct Launch {
    Kernel kernel;
    int warps;
    size_t blocks, shared_bytes;
    Planes planes; /* only the sizes are set */
};

Launch plan_launch(MdlBackendKind kind, const MdlField *field)
{
    int fixed_channels = field->channels == 1 || field->channels == 3 ? field->channels : 0;
    int rows = strip_height(fixed_channels);
    size_t tile_bytes = kind == MDL_BACKEND_CUDA_SHARED
                            ? sizeof(float) * field->channels * (rows + 2) * TILE_WIDTH
                            : 0;
    Launch launch = {kind == MDL_BACKEND_CUDA_SHARED    ? kernel_for<SharedMemory>(fixed_channels)
                     : kind == MDL_BACKEND_CUDA_TEXTURE ? kernel_for<TextureMemory>(fixed_channels)
                                                        : kernel_for<GlobalMemory>(fixed_channels)};
    launch.warps = (int)MIN(MOST_WARPS, SHARED_BYTES / MAX(tile_bytes, 1));
    launch.shared_bytes = launch.warps * tile_bytes;

    size_t strips = round_up(field->width, STRIP_WIDTH) / STRIP_WIDTH;
    launch.blocks =
        round_up(strips * round_up(field->height, rows) / rows, launch.warps) / launch.warps;
    size_t height = round_up(launch.blocks * launch.warps, strips) / strips * rows + 2 * FRAME_TOP;
    size_t pitch = round_up(strips * STRIP_WIDTH + 2 * FRAME_LEFT, LANES);
    /* A texture must start on a multiple of 512 bytes. */
    launch.planes = {field->channels, (int)strips, (int)pitch, round_up(pitch * height, 128)};
    return launch;
}

/* Copies `count` planes between the host's layout and the card's. */
template <class Item>
void transfer(const MdlField *field, const Planes &planes, int count, const Item *host, Item *card,
              cudaMemcpyKind direction)
{
    size_t row = field->width * sizeof(Item), pitch = planes.pitch * sizeof(Item);
    card += FRAME_TOP * planes.pitch + FRAME_LEFT;
    for (int i = 0; i < count; i++, host += field->pixels, card += planes.plane)
        check(direction == cudaMemcpyHostToDevice
                  ? cudaMemcpy2D(card, pitch, host, row, row, field->height, direction)
                  : cudaMemcpy2D((Item *)host, row, card, pitch, row, field->height, direction));
}

bool run_sweeps(MdlBackendKind kind, const MdlField *field, MdlRelaxation job, MdlProgress progress,
                GError **error)
{
    Launch launch = plan_launch(kind, field);
    Planes planes = launch.planes;
    int channels = field->channels;
    size_t length = planes.plane * channels;
    DeviceArray<uint16_t> samples(length);
    DeviceArray<uint8_t> weight_and_toll(2 * planes.plane);
    DeviceArray<float> values(2 * length);
    DeviceArray<cudaTextureObject_t> handles(2 * channels);
    Textures textures;
    for (int i = 0; i < 2 * channels && kind == MDL_BACKEND_CUDA_TEXTURE; i++)
        textures.add(values.items + i * planes.plane, planes.plane);
    check(cudaMemcpy(handles.items, textures.handles.data(),
                     textures.handles.size() * sizeof(cudaTextureObject_t),
                     cudaMemcpyHostToDevice));

    transfer(field, planes, channels, field->samples, samples.items, cudaMemcpyHostToDevice);
    transfer(field, planes, 2, field->weight, weight_and_toll.items, cudaMemcpyHostToDevice);
    if (job.start)
        transfer(field, planes, channels, job.start, values.items, cudaMemcpyHostToDevice);
    else
        start_from_data<<<round_up(length, 256) / 256, 256>>>(samples.items, length, values.items);

    planes.samples = samples.items;
    planes.weight = weight_and_toll.items;
    planes.toll = weight_and_toll.items + planes.plane;
    for (int done = 0; done < job.count;) {
        planes.values = values.items + done % 2 * length;
        planes.textures = handles.items + done % 2 * channels;
        planes.backwards = done % 2;
        planes.next = values.items + (done + 1) % 2 * length;
        launch.kernel<<<launch.blocks, dim3(LANES, launch.warps), launch.shared_bytes>>>(
            planes, job.sweeps[done]);
        check(cudaGetLastError());
        if (++done % SWEEPS_PER_REPORT && done < job.count)
            continue;
        check(cudaDeviceSynchronize());
        if (!mdl_progress_report(progress, (double)done / job.count, error))
            return false;
    }
    transfer(field, planes, channels, job.relaxed, planes.next, cudaMemcpyDeviceToHost);
    return true;
}

gboolean relax(MdlBackend *backend, const MdlField *field, MdlRelaxation job, MdlProgress progress,
               GError **error)
{
    try {
        return run_sweeps(backend->kind, field, job, progress, error);
    } catch (cudaError_t status) {
        cudaGetLastError(); /* or the next job would find it */
        g_set_error(error, MDL_ERROR, MDL_ERROR_DEVICE, "CUDA failed: %s",
                    cudaGetErrorString(status));
        return FALSE;
    }
}

} // namespace

MdlBackend *mdl_module_open(MdlBackendKind kind, MdlRenderers, GError **error)
{
    cudaError_t status = cudaFree(nullptr); /* the usual way to make the context now */
    if (status != cudaSuccess) {
        g_set_error_literal(error, MDL_ERROR, MDL_ERROR_UNAVAILABLE, cudaGetErrorString(status));
        return nullptr;
    }
    MdlBackend *backend = g_new(MdlBackend, 1);
    *backend = {kind, relax, nullptr, [](MdlBackend *self) { g_free(self); }};
    return backend;
}
