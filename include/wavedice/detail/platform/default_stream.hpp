// Whether a null stream is the calling thread's own default stream in this file, and not the legacy
// one. nvcc's --default-stream per-thread and Clang's -fgpu-default-stream define these macros.
#pragma once

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define WAVEDICE_PER_THREAD_STREAM true
#else
#define WAVEDICE_PER_THREAD_STREAM false
#endif
