// Host code: device memory that frees itself, and runtime errors as exceptions.
#pragma once

#include "runtime.hpp"
#include "standard_library.hpp"

#if !defined(WAVEDICE_RUNTIME)
#error "no GPU runtime: use hipcc or nvcc, define __HIP_PLATFORM_AMD__, or add CUDA's include path"
#endif

namespace wavedice::detail {

[[noreturn]] inline void report(WAVEDICE_RUNTIME(Error_t) status, const char* action) {
    throw std::runtime_error(std::string("wavedice: ") + action + ": " +
                             WAVEDICE_RUNTIME(GetErrorString)(status));
}

inline void check_runtime(WAVEDICE_RUNTIME(Error_t) status, const char* action) {
    if (status != WAVEDICE_RUNTIME(Success)) report(status, action);
}

struct device_deleter {
    // A destructor cannot report failure, and after a device reset there is nothing left to free.
    void operator()(void* memory) const { static_cast<void>(WAVEDICE_RUNTIME(Free)(memory)); }
};

template <class ValueT>
using device_pointer = std::unique_ptr<ValueT, device_deleter>;

template <class ValueT>
device_pointer<ValueT> copy_to_device(const ValueT* host, size_t count) {
    void* memory = nullptr;
    check_runtime(upload(host, count * sizeof(ValueT), &memory), "copying to the device");
    return device_pointer<ValueT>(static_cast<ValueT*>(memory));
}

}  // namespace wavedice::detail
