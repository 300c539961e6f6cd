// The half and the four-word vector of rocRAND's and hipRAND's functions: the runtime's types where
// it has them, and otherwise structs that are passed in the same way.
#pragma once

#include "platform.h"

// NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is C, and the arguments are types
#if defined(__cplusplus) && defined(WAVEDICE_HAS_CUDA)
#include <cuda_fp16.h>
typedef __half wavedice_half;
#elif defined(__cplusplus) && (defined(WAVEDICE_HAS_HIP) || defined(WAVEDICE_HOST_KERNELS))
#include <hip/hip_fp16.h>
typedef __half wavedice_half;
#if defined(WAVEDICE_HAS_HIP)
typedef __half half;
#endif
#else
typedef struct wavedice_half {
    unsigned short bits;
} wavedice_half;
#endif

#if defined(WAVEDICE_HAS_CUDA) || defined(WAVEDICE_HAS_HIP) || defined(WAVEDICE_HOST_KERNELS)
typedef uint4 wavedice_uint4;
#else
typedef struct wavedice_uint4 {
    unsigned x, y, z, w;
} wavedice_uint4;
#endif
// NOLINTEND(modernize-*, bugprone-macro-parentheses)
