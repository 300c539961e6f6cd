// Host code that needs the HIP or CUDA runtime.
#pragma once

#include "detail/platform/device_memory.hpp"
#include "detail/platform/standard_library.hpp"
#include "discrete_table.hpp"

namespace wavedice {

/// Owns a copy of a discrete_table on the current device. It can be moved, not copied.
class device_discrete_table {
public:
    /// Throws std::runtime_error with the runtime's own text if the copy fails.
    explicit device_discrete_table(const discrete_table& table)
        : words_(detail::copy_to_device(table.words_.data(), table.words_.size())),
          layout_(table.layout_) {}

    /// A functor to pass to kernels by value. It points into this table.
    discrete_distribution<device_memory> distribution() const& { return {words_.get(), layout_}; }
    discrete_distribution<device_memory> distribution() const&& = delete;

private:
    detail::device_pointer<std::uint64_t> words_;
    detail::discrete_layout layout_;
};

}  // namespace wavedice
