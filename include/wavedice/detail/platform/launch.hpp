// Host code: launches a kernel.
#pragma once

#include "default_stream.hpp"
#include "device_memory.hpp"

#if defined(__NVCC__) && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700)
#define WAVEDICE_GRID_CONSTANT __grid_constant__
#else
#define WAVEDICE_GRID_CONSTANT
#endif

namespace wavedice::detail {

// The runtime has a second set of functions for files that have a per-thread default stream.
// kPerThread keeps the linker from merging this function with such a file's.
template <bool kPerThread = WAVEDICE_PER_THREAD_STREAM, class... ParametersT>
void launch(void (*kernel)(ParametersT...), unsigned blocks, unsigned threads,
            WAVEDICE_RUNTIME(Stream_t) stream, ParametersT... arguments) {
#if defined(__NVCC__)
    static_assert(
        (sizeof(ParametersT) + ...) <= 32764,
        "wavedice: the distribution exceeds the 32 KB that a kernel's arguments can have. "
        "Put it in device memory, and call wavedice::at in a kernel of your own");
#endif
#if defined(WAVEDICE_HOST_KERNELS)
    hipLaunchKernelGGL(kernel, dim3(blocks), dim3(threads), 0, stream, arguments...);
    const auto status = hipGetLastError();
#else
    // Unlike <<< >>>, this returns its own error, and leaves an earlier one for the caller to find.
    void* addresses[] = {&arguments...};
    const auto status = WAVEDICE_RUNTIME(LaunchKernel)(
        reinterpret_cast<const void*>(kernel), dim3(blocks), dim3(threads), addresses, 0, stream);
#endif
    check_runtime(status, "launching a fill");
}

}  // namespace wavedice::detail
