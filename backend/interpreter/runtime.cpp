// The part of the CUDA or HIP runtime that the tests, examples and timings call, on the
// interpreter. A launch returns when its kernel has finished, and a kernel's fault aborts the
// program.
#include <cxxabi.h>

#include <chrono>
#include <cstdio>
#include <optional>
#include <print>
#include <utility>

#include "device_memory.hpp"
#include "launch.hpp"
#include "module.hpp"

#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>
#define API(name) hip##name
#define COMPILER_HOOK(name) __hip##name
using device_properties = hipDeviceProp_t;
constexpr const char* device_name = "Clang's AMD IR, interpreted on the CPU";
#else
#include <cuda_runtime_api.h>
#define API(name) cuda##name
#define COMPILER_HOOK(name) __cuda##name
using device_properties = cudaDeviceProp;
constexpr const char* device_name = "nvcc's PTX, interpreted on the CPU";
#endif

namespace {

using namespace interpreter;
using status = API(Error_t);
using stream_handle = API(Stream_t);

// What each source file registers, in both runtimes.
struct binary_wrapper {
    std::int32_t magic;
    std::int32_t version;
    const char* image;
};

std::string_view ptx_in(const char* image) {
#if !defined(__HIP_PLATFORM_AMD__)
    // A fat binary's 16-byte header ends with the size of the rest, where the PTX is plain text.
    std::uint64_t size = 0;
    std::memcpy(&size, image + 8, sizeof(size));
    const std::size_t start = std::string_view(image + 16, size).find("\n.version ");
    if (start == std::string_view::npos) throw fault("the program holds no uncompressed PTX");
    image += 16 + start;
#endif
    return image;
}

struct source_file {
    const char* image;
    std::optional<ptx_module> ptx;
};

struct registered_kernel {
    source_file* file;
    const char* name;
};

// By the address that stands for the kernel on the host.
auto& kernels() {
    static auto* const all = new std::map<const void*, registered_kernel>;
    return *all;
}

template <class Work>
auto aborting_on_fault(const char* kernel, Work work) try {
    return work();
} catch (const fault& error) {
    const char* readable = abi::__cxa_demangle(kernel, nullptr, nullptr, nullptr);
    std::println(stderr, "{}\n  in {}", error.what(), readable != nullptr ? readable : kernel);
    std::abort();
}

// A graph is the launches that a stream recorded in the place of running them.
using graph = std::vector<std::function<void()>>;
struct stream {
    graph* capture = nullptr;
};

stream& stream_of(stream_handle handle) { return *reinterpret_cast<stream*>(handle); }
graph& graph_of(void* handle) { return *static_cast<graph*>(handle); }

template <class Work>
void run_or_capture(stream_handle queue, const Work& work) {
    if (queue != nullptr && stream_of(queue).capture != nullptr) {
        stream_of(queue).capture->emplace_back(work);
    } else {
        work();
    }
}

struct configuration {
    dim3 blocks;
    dim3 threads;
    std::size_t shared_bytes;
    stream_handle queue;
};
thread_local configuration pending;
thread_local status last_error = API(Success);

status failure(status error) { return last_error = error; }

// Launches are synchronous, so an event is the host's time when it was recorded.
using event = std::chrono::steady_clock::time_point;

event& get_event(API(Event_t) handle) { return *reinterpret_cast<event*>(handle); }

bool is_on_device(const void* memory, std::size_t bytes) {
    return device_memory::instance().nearest(address_of(memory)).holds(address_of(memory), bytes);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers call these
extern "C" {

void* COMPILER_HOOK(RegisterFatBinary)(const binary_wrapper* wrapper) {
    return new source_file{.image = wrapper->image, .ptx = std::nullopt};
}
void COMPILER_HOOK(RegisterFunction)(source_file* file, const void* stub, const char* /*name*/,
                                     const char* name) {
    kernels()[stub] = {.file = file, .name = name};
}
void COMPILER_HOOK(RegisterVar)() {}
void COMPILER_HOOK(UnregisterFatBinary)() {}

status COMPILER_HOOK(PushCallConfiguration)(dim3 blocks, dim3 threads, std::size_t shared_bytes,
                                            stream_handle queue) {
    pending = {.blocks = blocks, .threads = threads, .shared_bytes = shared_bytes, .queue = queue};
    return API(Success);
}
status COMPILER_HOOK(PopCallConfiguration)(dim3* blocks, dim3* threads, std::size_t* shared_bytes,
                                           stream_handle* queue) {
    *blocks = pending.blocks;
    *threads = pending.threads;
    *shared_bytes = pending.shared_bytes;
    *queue = pending.queue;
    return API(Success);
}

#if !defined(__HIP_PLATFORM_AMD__)
void __cudaRegisterFatBinaryEnd() {}
char __cudaInitModule() { return 1; }
status __cudaGetKernel(const void** handle, const void* stub) {
    *handle = stub;
    return cudaSuccess;
}
status __cudaLaunchKernel(const void* handle, dim3 blocks, dim3 threads, void** arguments,
                          std::size_t shared_bytes, stream_handle queue) {
    return cudaLaunchKernel(handle, blocks, threads, arguments, shared_bytes, queue);
}
#endif

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

status API(LaunchKernel)(const void* stub, dim3 blocks, dim3 threads, void** arguments,
                         std::size_t /*shared_bytes*/, stream_handle queue) {
    const std::uint64_t block_size = std::uint64_t{threads.x} * threads.y * threads.z;
    if (block_size == 0 || block_size > 1024 || std::min({blocks.x, blocks.y, blocks.z}) == 0 ||
        std::max(blocks.y, blocks.z) > 65535)
        return failure(API(ErrorInvalidConfiguration));
    const registered_kernel kernel = kernels().at(stub);
    const launch grid = aborting_on_fault(kernel.name, [&] {
        static std::mutex decoding;
        const std::scoped_lock lock(decoding);
        auto& ptx = kernel.file->ptx;
        if (!ptx) ptx.emplace(ptx_in(kernel.file->image));
        return launch(ptx->function_named(kernel.name), {blocks.x, blocks.y, blocks.z},
                      {threads.x, threads.y, threads.z}, arguments);
    });
    run_or_capture(queue, [=] { aborting_on_fault(kernel.name, [&] { grid.run(); }); });
    return API(Success);
}

status API(Malloc)(void** memory, std::size_t bytes) {
    *memory = bytes == 0 ? nullptr : device_memory::instance().allocate(bytes);
    return *memory != nullptr || bytes == 0 ? API(Success) : failure(API(ErrorMemoryAllocation));
}
status API(Free)(void* memory) {
    return memory == nullptr || device_memory::instance().free(memory)
               ? API(Success)
               : failure(API(ErrorInvalidValue));
}
status API(Memcpy)(void* to, const void* from, std::size_t bytes, API(MemcpyKind) kind) {
    if (bytes == 0) return API(Success);
    const bool both = kind == API(MemcpyDeviceToDevice);
    if (((both || kind == API(MemcpyHostToDevice)) && !is_on_device(to, bytes)) ||
        ((both || kind == API(MemcpyDeviceToHost)) && !is_on_device(from, bytes)))
        return failure(API(ErrorInvalidValue));
    std::memcpy(to, from, bytes);
    return API(Success);
}
status API(MemsetAsync)(void* memory, int value, std::size_t bytes, stream_handle queue) {
    if (bytes == 0) return API(Success);
    if (!is_on_device(memory, bytes)) return failure(API(ErrorInvalidValue));
    run_or_capture(queue, [=] { std::memset(memory, value, bytes); });
    return API(Success);
}

status API(EventCreate)(API(Event_t) * handle) {
    *handle = reinterpret_cast<API(Event_t)>(new event);
    return API(Success);
}
status API(EventDestroy)(API(Event_t) handle) {
    delete &get_event(handle);
    return API(Success);
}
status API(EventRecord)(API(Event_t) handle, stream_handle queue) {
    run_or_capture(queue, [=] { get_event(handle) = event::clock::now(); });
    return API(Success);
}
status API(EventSynchronize)(API(Event_t) /*handle*/) { return API(Success); }
status API(EventElapsedTime)(float* milliseconds, API(Event_t) start, API(Event_t) stop) {
    *milliseconds =
        std::chrono::duration<float, std::milli>(get_event(stop) - get_event(start)).count();
    return API(Success);
}

status API(StreamCreate)(stream_handle* handle) {
    *handle = reinterpret_cast<stream_handle>(new stream);
    return API(Success);
}
status API(StreamDestroy)(stream_handle handle) {
    delete &stream_of(handle);
    return API(Success);
}
status API(StreamBeginCapture)(stream_handle handle, API(StreamCaptureMode) /*mode*/) {
    stream_of(handle).capture = new graph;
    return API(Success);
}
status API(StreamEndCapture)(stream_handle handle, API(Graph_t) * captured) {
    *captured = reinterpret_cast<API(Graph_t)>(std::exchange(stream_of(handle).capture, nullptr));
    return API(Success);
}
status API(GraphGetNodes)(API(Graph_t) handle, API(GraphNode_t) * /*nodes*/, std::size_t* count) {
    *count = graph_of(handle).size();
    return API(Success);
}
status API(GraphInstantiateWithFlags)(API(GraphExec_t) * executable, API(Graph_t) handle,
                                      unsigned long long /*flags*/) {
    *executable = reinterpret_cast<API(GraphExec_t)>(new graph(graph_of(handle)));
    return API(Success);
}
status API(GraphLaunch)(API(GraphExec_t) executable, stream_handle /*queue*/) {
    for (const auto& run : graph_of(executable)) run();
    return API(Success);
}
status API(GraphDestroy)(API(Graph_t) handle) {
    delete &graph_of(handle);
    return API(Success);
}
status API(GraphExecDestroy)(API(GraphExec_t) executable) {
    delete &graph_of(executable);
    return API(Success);
}

status API(GetLastError)() { return std::exchange(last_error, API(Success)); }
const char* API(GetErrorString)(status error) {
    if (error == API(Success)) return "no error";
    if (error == API(ErrorMemoryAllocation)) return "out of memory";
    if (error == API(ErrorInvalidDevice)) return "invalid device ordinal";
    return error == API(ErrorInvalidValue) ? "invalid argument" : "invalid configuration argument";
}

status API(GetDeviceCount)(int* count) {
    *count = 1;
    return API(Success);
}
status API(SetDevice)(int device) {
    return device == 0 ? API(Success) : failure(API(ErrorInvalidDevice));
}
status API(GetDeviceProperties)(device_properties* properties, int /*device*/) {
    std::snprintf(properties->name, sizeof(properties->name), "%s", device_name);
    return API(Success);
}
status API(DriverGetVersion)(int* version) {
    *version = 0;
    return API(Success);
}
// No machine code runs, so the register count and the other attributes are 0.
status API(FuncGetAttributes)(API(FuncAttributes) * attributes, const void* stub) {
    *attributes = {};
    return kernels().contains(stub) ? API(Success) : failure(API(ErrorInvalidValue));
}
status API(DeviceReset)() { return API(Success); }
status API(DeviceSynchronize)() { return API(Success); }
status API(StreamSynchronize)(stream_handle /*queue*/) { return API(Success); }
