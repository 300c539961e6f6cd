// Host code: reads memory that may be the host's or a device's.
#pragma once

#include "standard_library.hpp"

// A file that has device pointers has included its runtime's header. Any other file must not need
// the runtime's library.
#if defined(__HIP__) || defined(__CUDACC__) || defined(CUDART_VERSION) || \
    (defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H) && defined(__HIP_PLATFORM_AMD__))
#include "runtime.hpp"
#define WAVEDICE_MAY_READ_DEVICE 1
#define WAVEDICE_READER_NAMESPACE device_reader
#else
#define WAVEDICE_READER_NAMESPACE host_reader
#endif

namespace wavedice::detail {

// This function and all of its callers are in this namespace, so that the linker does not merge the
// two forms.
inline namespace WAVEDICE_READER_NAMESPACE {

inline void read_memory(void* to, const void* from, std::size_t byte_count) {
#if defined(WAVEDICE_MAY_READ_DEVICE)
    // The runtime tells the two kinds of pointer apart. If there is no GPU, there is only one kind.
    if (WAVEDICE_RUNTIME(Memcpy)(to, from, byte_count, WAVEDICE_RUNTIME(MemcpyDefault)) ==
        WAVEDICE_RUNTIME(Success))
        return;
    static_cast<void>(WAVEDICE_RUNTIME(GetLastError)());
#endif
    std::memcpy(to, from, byte_count);
}

}  // namespace WAVEDICE_READER_NAMESPACE
}  // namespace wavedice::detail
