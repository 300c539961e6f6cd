// Host code that needs the HIP or CUDA runtime.
#pragma once

#include "device_discrete_table.hpp"
#include "piecewise_table.hpp"

namespace wavedice {

/// Owns a copy of a piecewise_table on the current device. It can be moved, not copied.
template <class ValueT>
class device_piecewise_table {
public:
    /// Throws std::runtime_error with the runtime's own text if the copy fails.
    explicit device_piecewise_table(const piecewise_table<ValueT>& table)
        : pieces_(detail::copy_to_device(table.pieces_.data(), table.pieces_.size())),
          choice_(table.choice_) {}

    /// A functor to pass to kernels by value. It points into this table.
    piecewise_distribution<ValueT, device_memory> distribution() const& {
        return {choice_.distribution(), pieces_.get()};
    }
    piecewise_distribution<ValueT, device_memory> distribution() const&& = delete;

private:
    detail::device_pointer<detail::piece<ValueT>> pieces_;
    device_discrete_table choice_;
};

}  // namespace wavedice
