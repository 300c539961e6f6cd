// Host code: which GPU runtime this file has, if any. WAVEDICE_RUNTIME(Free) names hipFree or
// cudaFree. HIP's headers count only if a platform has been chosen, since they do not compile
// without.
//
// A user defines WAVEDICE_HOST_KERNELS if <hip/hip_runtime.h> is an implementation of HIP that runs
// kernels as host code.
#pragma once

#include "compiler.hpp"

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#define WAVEDICE_HAS_HIP 1
#endif

#if defined(WAVEDICE_RTC)
#elif defined(__HIP__) || defined(WAVEDICE_HOST_KERNELS) || \
    (!defined(__CUDACC__) && (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)))
#include <hip/hip_runtime.h>
#define WAVEDICE_RUNTIME(name) hip##name
#elif defined(__CUDACC__) || __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#define WAVEDICE_RUNTIME(name) cuda##name
#define WAVEDICE_HAS_CUDA 1
#endif

#if defined(__HIP__) || defined(__CUDACC__) || defined(WAVEDICE_HOST_KERNELS)
#define WAVEDICE_LAUNCHES_KERNELS 1
#endif

#if defined(WAVEDICE_RUNTIME)
namespace wavedice::detail {

// Allocates device memory and fills it, or leaves nothing allocated.
inline WAVEDICE_RUNTIME(Error_t) upload(const void* host, size_t bytes, void** device) {
    auto status = WAVEDICE_RUNTIME(Malloc)(device, bytes);
    if (status != WAVEDICE_RUNTIME(Success)) return status;
    status = WAVEDICE_RUNTIME(Memcpy)(*device, host, bytes, WAVEDICE_RUNTIME(MemcpyHostToDevice));
    // From pageable memory, the copy may return before the data lands, and a kernel on a
    // non-blocking stream would not wait for it.
    if (status == WAVEDICE_RUNTIME(Success)) status = WAVEDICE_RUNTIME(StreamSynchronize)(nullptr);
    if (status != WAVEDICE_RUNTIME(Success)) static_cast<void>(WAVEDICE_RUNTIME(Free)(*device));
    return status;
}

}  // namespace wavedice::detail
#endif
