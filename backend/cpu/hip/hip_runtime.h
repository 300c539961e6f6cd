// Enough of HIP to run kernels on the CPU. Not installed.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

#include <wavedice/compat/dropin/plain_vectors.hpp>

#include "cpu_runner.h"

// NOLINTBEGIN(bugprone-reserved-identifier): HIP's own names
#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ static thread_local
inline void __syncthreads() { cpu_runner::block_runner::synchronise(); }
// NOLINTEND(bugprone-reserved-identifier)

enum hipError_t {
    hipSuccess = 0,
    hipErrorOutOfMemory = 2,
    hipErrorInvalidConfiguration = 9,
    hipErrorInvalidDevice = 101
};
enum hipMemcpyKind { hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost = 2 };
enum hipStreamCaptureMode { hipStreamCaptureModeGlobal };

// A graph is the launches that a stream recorded in the place of running them.
using hipGraph_t = std::vector<std::function<void()>>*;
using hipGraphExec_t = hipGraph_t;
struct ihipStream_t {
    hipGraph_t capture = nullptr;
};
using hipStream_t = ihipStream_t*;

struct hipDeviceProp_t {
    char name[256];
};

namespace cpu_runner {

inline thread_local hipError_t last_error = hipSuccess;

[[gnu::noinline]] inline void enqueue(dim3 blocks, dim3 threads, hipStream_t stream,
                                      const std::function<void()>& kernel) {
    if (volume(blocks) == 0 || volume(threads) == 0 || volume(threads) > 1024) {
        last_error = hipErrorInvalidConfiguration;
    } else if (stream != nullptr && stream->capture != nullptr) {
        stream->capture->emplace_back([=] { launch(blocks, threads, kernel); });
    } else {
        launch(blocks, threads, kernel);
    }
}

}  // namespace cpu_runner

#define HIP_KERNEL_NAME(...) __VA_ARGS__

template <class... Parameters, class... Arguments>
void hipLaunchKernelGGL(void (*kernel)(Parameters...), dim3 blocks, dim3 threads,
                        std::size_t /*shared_bytes*/, hipStream_t stream,
                        const Arguments&... arguments) {
    cpu_runner::enqueue(blocks, threads, stream, [=] { kernel(arguments...); });
}

inline hipError_t hipStreamCreate(hipStream_t* stream) {
    *stream = new ihipStream_t;
    return hipSuccess;
}
inline hipError_t hipStreamDestroy(hipStream_t stream) {
    delete stream;
    return hipSuccess;
}
inline hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) {
    stream->capture = new std::vector<std::function<void()>>;
    return hipSuccess;
}
inline hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    *graph = std::exchange(stream->capture, nullptr);
    return hipSuccess;
}
inline hipError_t hipGraphGetNodes(hipGraph_t graph, std::nullptr_t /*nodes*/, std::size_t* count) {
    *count = graph->size();
    return hipSuccess;
}
inline hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                               unsigned long long /*flags*/) {
    *executable = new std::vector<std::function<void()>>(*graph);
    return hipSuccess;
}
inline hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t /*stream*/) {
    for (const auto& launch : *executable) launch();
    return hipSuccess;
}
inline hipError_t hipGraphDestroy(hipGraph_t graph) {
    delete graph;
    return hipSuccess;
}
inline hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return hipGraphDestroy(executable);
}

inline const char* hipGetErrorString(hipError_t error) {
    if (error == hipSuccess) return "no error";
    if (error == hipErrorInvalidDevice) return "invalid device ordinal";
    return error == hipErrorOutOfMemory ? "out of memory" : "invalid configuration argument";
}
inline hipError_t hipGetLastError() { return std::exchange(cpu_runner::last_error, hipSuccess); }

inline hipError_t hipGetDeviceCount(int* count) {
    *count = 1;
    return hipSuccess;
}
inline hipError_t hipSetDevice(int device) {
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}
inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int /*device*/) {
    std::snprintf(properties->name, sizeof(properties->name), "CPU runner, %u threads",
                  cpu_runner::worker_count());
    return hipSuccess;
}
inline hipError_t hipDeviceReset() { return hipSuccess; }
inline hipError_t hipDeviceSynchronize() { return hipSuccess; }
inline hipError_t hipStreamSynchronize(hipStream_t /*stream*/) { return hipSuccess; }

template <class T>
hipError_t hipMalloc(T** memory, std::size_t bytes) {
    *memory = static_cast<T*>(bytes == 0 ? nullptr : std::malloc(bytes));
    return *memory != nullptr || bytes == 0 ? hipSuccess : hipErrorOutOfMemory;
}
inline hipError_t hipFree(void* memory) {
    std::free(memory);
    return hipSuccess;
}
inline hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind /*kind*/) {
    if (to != nullptr && from != nullptr) std::memcpy(to, from, bytes);
    return hipSuccess;
}
