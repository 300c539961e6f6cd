// Host code that needs the HIP or CUDA runtime.
#pragma once

#include "brownian_bridge_plan.hpp"
#include "detail/platform/device_memory.hpp"

namespace wavedice {

/// Owns a copy of a brownian_bridge_plan on the current device. It can be moved, not copied.
template <class RealT = double>
class device_brownian_bridge_plan {
public:
    /// Throws std::runtime_error with the runtime's own text if the copy fails.
    explicit device_brownian_bridge_plan(const brownian_bridge_plan<RealT>& plan)
        : splits_(detail::copy_to_device(plan.splits_.data(), plan.splits_.size())),
          steps_(detail::copy_to_device(plan.steps_.data(), plan.steps_.size())),
          step_count_(plan.motion().step_count()),
          factor_count_(plan.motion().factor_count()) {}

    /// The dimensions that a path takes: step_count * factor_count.
    std::uint32_t dimension_count() const { return motion().dimension_count(); }

    /// A functor to pass to kernels by value. It points into this plan.
    brownian_motion<RealT, device_memory> motion() const& {
        return brownian_motion<RealT, device_memory>(
            {splits_.get(), steps_.get(), steps_ ? step_count_ : 0, factor_count_});
    }
    brownian_motion<RealT, device_memory> motion() const&& = delete;

private:
    detail::device_pointer<detail::bridge_split<RealT>> splits_;
    detail::device_pointer<detail::bridge_step<RealT>> steps_;
    int step_count_;
    int factor_count_;
};

}  // namespace wavedice
