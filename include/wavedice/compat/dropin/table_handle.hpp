// What a discrete distribution's handle points to, in device memory.
#pragma once

#include "../../detail/platform/runtime.hpp"
#include "../../distribution/discrete.hpp"

// The files of one program may have different runtimes, so code that calls one has its own symbols.
#if defined(WAVEDICE_RUNTIME)
#define WAVEDICE_PER_RUNTIME WAVEDICE_RUNTIME(_dropin)
#else
#define WAVEDICE_PER_RUNTIME host_dropin
#endif

namespace wavedice::compat {

struct table_header {
    // The vendors' own tables start with a size or a pointer, so one of those is never misread.
    static constexpr uint64_t ours = 0xD1CE'7AB1'E000'0000;

    uint64_t mark;
    detail::discrete_layout layout;
    table_header* host_copy;
    // The table's words follow.
};

inline namespace WAVEDICE_PER_RUNTIME {

// The header, where host code can read it. Without a runtime, all memory is the host's.
#if !defined(WAVEDICE_RTC)
inline table_header read_header(const void* handle) {
    table_header header{};
#if defined(WAVEDICE_RUNTIME)
    static_cast<void>(WAVEDICE_RUNTIME(Memcpy)(&header, handle, sizeof(header),
                                               WAVEDICE_RUNTIME(MemcpyDeviceToHost)));
#else
    header = *static_cast<const table_header*>(handle);
#endif
    return header;
}
#endif

// Invalid for a null handle, or one that the vendor's library made.
WAVEDICE_FN auto distribution_of(const void* handle) {
    using functor = discrete_distribution<device_memory>;
    if (handle == nullptr) return functor();
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(WAVEDICE_RTC)
    const auto* table = static_cast<const table_header*>(handle);
    const table_header header = *table;
#else
    const table_header header = read_header(handle);
    const table_header* table = header.host_copy;
#endif
    if (header.mark != table_header::ours) return functor();
    return functor(reinterpret_cast<const uint64_t*>(table + 1), header.layout);
}

}  // namespace WAVEDICE_PER_RUNTIME

}  // namespace wavedice::compat
