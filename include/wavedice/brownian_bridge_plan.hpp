// Host code: the weights of a Brownian bridge. device_brownian_bridge_plan.hpp copies them to a
// GPU.
#pragma once

#include "detail/platform/standard_library.hpp"
#include "fill/checks/parameters.hpp"
#include "quasi/detail/bridge_scheduler.hpp"
#include "stream/brownian_increments.hpp"

namespace wavedice {

/// Owns, in host memory, the weights of a Brownian bridge for several independent factors. Normal
/// number k * factor_count + f is number k of brownian_bridge for factor f, so the first dimensions
/// of a point give the factors' end points.
template <class RealT = double>
class brownian_bridge_plan {
    static_assert(detail::is_one_of<RealT, float, double>,
                  "brownian_bridge_plan: RealT must be float or double");

public:
    /// The limit of step_count * factor_count.
    static constexpr std::int64_t max_dimension_count = std::int64_t{1} << 24;

    template <class StepsT, class FactorsT = int, class = detail::if_any_is_real<StepsT, FactorsT>>
    brownian_bridge_plan(const RealT*, StepsT integer_step_count, FactorsT = 1) = delete;

    /// Step i ends at times[i], and step 0 starts at time 0. Throws std::invalid_argument unless
    /// both counts are positive, and the times are finite, not negative and not decreasing.
    brownian_bridge_plan(const RealT* times, std::int64_t step_count,
                         std::int64_t factor_count = 1) {
        check_count("step_count", step_count, max_dimension_count);
        check_count("factor_count", factor_count, max_dimension_count / step_count);
        check_times(times, static_cast<std::size_t>(step_count));
        factor_count_ = static_cast<int>(factor_count);
        const detail::bridge_scheduler<RealT> scheduler(times, static_cast<int>(step_count),
                                                        factor_count_);
        splits_ = scheduler.build_splits();
        steps_ = scheduler.build_steps();
    }

    /// The dimensions that a path takes: step_count * factor_count.
    std::uint32_t dimension_count() const { return motion().dimension_count(); }

    /// A functor for host code. It points into this plan.
    brownian_motion<RealT, host_memory> motion() const& {
        return brownian_motion<RealT, host_memory>(
            {splits_.data(), steps_.data(), static_cast<int>(steps_.size()), factor_count_});
    }
    brownian_motion<RealT, host_memory> motion() const&& = delete;

private:
    template <class>
    friend class device_brownian_bridge_plan;

    [[noreturn]] static void throw_invalid_argument(const std::string& message) {
        throw std::invalid_argument("wavedice::brownian_bridge_plan: " + message);
    }

    static void check_count(const std::string& name, std::int64_t count, std::int64_t max_count) {
        if (count < 1 || count > max_count)
            throw_invalid_argument(name + " is " + std::to_string(count) +
                                   ", but must be from 1 to " + std::to_string(max_count));
    }

    static void check_times(const RealT* times, std::size_t count) {
        if (times == nullptr) throw_invalid_argument("times is null");
        const auto describe_time = [&](std::size_t i) {
            return detail::describe(("times[" + std::to_string(i) + "]").c_str(), times[i]);
        };
        for (std::size_t i = 0; i < count; ++i) {
            if (!detail::is_finite(times[i]) || times[i] < 0)
                throw_invalid_argument(describe_time(i) + ", but must be finite and not negative");
            if (i > 0 && times[i] < times[i - 1])
                throw_invalid_argument(describe_time(i) + ", but " + describe_time(i - 1) +
                                       " and the times must not decrease");
        }
    }

    std::vector<detail::bridge_split<RealT>> splits_;
    std::vector<detail::bridge_step<RealT>> steps_;
    int factor_count_;
};

}  // namespace wavedice
