// Which vendor's headers a file can use, in any version of C or C++.
#pragma once

#if (defined(__cplusplus) && __cplusplus >= 201703L) || \
    (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#include "../../../detail/platform/runtime.hpp"
#else

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#define WAVEDICE_HAS_HIP 1
#endif
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__)
#include <hip/hip_runtime.h>
#elif defined(__CUDACC__) || __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#define WAVEDICE_HAS_CUDA 1
#endif

#endif

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__) || \
    (defined(__CUDACC__) && !defined(__HIP__))
#define WAVEDICE_HIPRAND_ON_CURAND 1
#endif

// A run-time compiler gets the types alone.
#if !defined(WAVEDICE_RTC)
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#endif

#if defined(__cplusplus)
#define WAVEDICE_C_FUNCTION extern "C"
#else
#define WAVEDICE_C_FUNCTION
#endif
