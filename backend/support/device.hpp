// Device memory and launches for the tests and benchmarks, on any back end.
#pragma once

#include <cstddef>
#include <vector>

#include <hip/hip_runtime.h>

#include <wavedice/detail/platform/device_memory.hpp>

namespace support {

inline void check(hipError_t status) { wavedice::detail::check_runtime(status, "runtime call"); }

inline bool has_device() {
    int count = 0;
    return hipGetDeviceCount(&count) == hipSuccess && count > 0;
}

template <class T>
class device_vector {
public:
    explicit device_vector(const std::vector<T>& values)
        : memory_(wavedice::detail::copy_to_device(values.data(), values.size())),
          size_(values.size()) {}
    explicit device_vector(std::size_t size) : device_vector(std::vector<T>(size)) {}

    T* data() const { return memory_.get(); }

    std::vector<T> to_host() const {
        std::vector<T> values(size_);
        check(hipMemcpy(values.data(), data(), size_ * sizeof(T), hipMemcpyDeviceToHost));
        return values;
    }

private:
    wavedice::detail::device_pointer<T> memory_;
    std::size_t size_;
};

// Starts a kernel on the default stream.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), unsigned blocks, unsigned threads,
            const Arguments&... arguments) {
    hipLaunchKernelGGL(kernel, dim3(blocks), dim3(threads), 0, nullptr,
                       static_cast<Parameters>(arguments)...);
    check(hipGetLastError());
}

__device__ inline unsigned thread_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

}  // namespace support
