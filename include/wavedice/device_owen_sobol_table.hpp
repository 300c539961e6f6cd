// Host code that needs the HIP or CUDA runtime.
#pragma once

#include "detail/platform/device_memory.hpp"
#include "owen_sobol_table.hpp"

namespace wavedice {

/// Owns a copy of an owen_sobol_table on the current device. It can be moved, not copied.
class device_owen_sobol_table {
public:
    /// Throws std::runtime_error with the runtime's own text if the copy fails.
    explicit device_owen_sobol_table(const owen_sobol_table& table)
        : rows_(detail::copy_to_device(table.points().rows, table.points().dimensions)),
          dimensions_(table.points().dimensions),
          seed_(table.points().seed) {}

    /// A stream to pass to kernels by value. It points into this table.
    owen_table_stream<device_memory> points() const& {
        return {rows_.get(), rows_ ? dimensions_ : 0, seed_, 0};
    }
    owen_table_stream<device_memory> points() const&& = delete;

private:
    detail::device_pointer<detail::owen_table_row> rows_;
    std::uint32_t dimensions_;
    std::uint64_t seed_;
};

}  // namespace wavedice
