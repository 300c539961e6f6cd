// Builds a Brownian path from coarse to fine, so that the first dimensions of a quasi-random point,
// which are the most evenly distributed, carry most of the variance: B. Moskowitz and R. Caflisch
// (1996).
#pragma once

#include "../detail/array.hpp"
#include "../detail/checks.hpp"
#include "../detail/math/elementary.hpp"
#include "../detail/overlap.hpp"
#include "../detail/registers.hpp"

namespace wavedice {

namespace detail {

// portable::sqrt needs a normal number, which the scaling makes of a subnormal one.
template <class RealT>
WAVEDICE_FN RealT sqrt_of_any(RealT x) {
    const bool is_tiny = x < least_normal<RealT>();
    return unfused_product(portable::sqrt(unfused_product(x, is_tiny ? RealT(0x1p64) : 1)),
                           is_tiny ? RealT(0x1p-32) : 1);
}

// For i >= 1, point i is path[i - 1], at time(i). Point 0 is the value 0. The end point is built
// first, and then each level halves the stride. Conditional on its two neighbours, a point is
// normally distributed, with its mean on the line between them.
template <class RealT, class TimeT>
class bridge_builder {
public:
    WAVEDICE_FN bridge_builder(int count, TimeT time, RealT normal, RealT* path)
        : steps_(count), time_(time), path_(path) {
        path[count - 1] = unfused_product(sqrt_of_any(time(count)), normal);
        WAVEDICE_UNROLL
        for (int bit = 0; bit < 30; ++bit) stride_ = 2 * stride_ < count ? 2 * stride_ : stride_;
        point_ = stride_;
    }

    WAVEDICE_FN void add(RealT normal) {
        const int left = point_ - stride_;
        const int right = at_most(point_ + stride_, steps_);
        const RealT start_time = left == 0 ? 0 : time_(left);
        const RealT start = left == 0 ? 0 : path_[at_least(left - 1, 0)];
        const RealT span = time_(right) - start_time;
        const RealT before = time_(point_) - start_time;
        const RealT after = time_(right) - time_(point_);
        const RealT share = span == 0 ? 0 : before / not_speculated(span);
        RealT spread = portable::sqrt(share * after);
        // The variance is before * after / span. Its factors may underflow where its root does not.
        if (span != 0 && at_most(share, share * after) < least_normal<RealT>())
            spread = unfused_product(sqrt_of_any(at_most(before, after)),
                                     sqrt_of_any(at_least(before, after) / not_speculated(span)));
        path_[point_ - 1] = fma(spread, normal, fma(share, path_[right - 1] - start, start));
        if (steps_ - point_ > 2 * stride_) {
            point_ += 2 * stride_;
        } else {
            point_ = stride_ /= 2;
        }
    }

private:
    int steps_;
    TimeT time_;
    RealT* path_;
    int stride_ = 1;
    int point_;
};

}  // namespace detail

/// Standard Brownian motion at kSteps equal steps up to `duration`, from standard normals in order
/// of importance. Up to 64 steps, both arrays stay in registers if the caller's loops over them are
/// unrolled. A negative or non-finite duration gives NaN.
template <class RealT, int kSteps>
WAVEDICE_FN array<RealT, kSteps> brownian_bridge(
    array<RealT, kSteps> normals, typename array<RealT, kSteps>::value_type duration = 1) {
    const auto time = [](int i) { return static_cast<RealT>(i); };
    array<RealT, kSteps> path{};
    detail::bridge_builder<RealT, decltype(time)> builder(kSteps, time, normals[0], path.data());
    detail::repeat<kSteps - 1, (kSteps > 64)>(
        [&](int k) WAVEDICE_INLINE_LAMBDA { builder.add(normals[k + 1]); });
    const bool valid = detail::counts_as_finite_and_not_negative(duration);
    WAVEDICE_CHECK(valid, "a Brownian bridge whose duration is negative or not finite");
    duration = valid ? detail::snapped_to_zero(duration) : 0;
    RealT scale = duration / kSteps < detail::least_normal<RealT>()
                      ? detail::sqrt_of_any(duration) / portable::sqrt(RealT{kSteps})
                      : portable::sqrt(duration / kSteps);
    if (!valid) scale = detail::not_a_number<RealT>();
    detail::repeat<kSteps, (kSteps > 64)>(
        [&](int i) WAVEDICE_INLINE_LAMBDA { path[i] = detail::unfused_product(path[i], scale); });
    return path;
}

/// The same at any `count` times, up to 2^30 of them. path[i] is the value at times[i]; the
/// starting point at time 0 is not included. The path is NaN if a time is not finite, is negative
/// or is out of order, or if `path` overlaps either input.
template <class RealT>
WAVEDICE_FN void brownian_bridge(const RealT* normals, const RealT* times, int count, RealT* path) {
    if (count == 0) return;
    const auto size = static_cast<uint32_t>(count);
    bool valid = count >= 1 && count <= 1 << 30 &&
                 !detail::arrays_overlap(normals, size, path, size) &&
                 !detail::arrays_overlap(times, size, path, size);
    for (int i = 0; i < count; ++i) {
        valid &= detail::is_finite(times[i]) && times[i] >= (i == 0 ? 0 : times[i - 1]);
        path[i] = detail::not_a_number<RealT>();
    }
    WAVEDICE_CHECK(valid, "a Brownian bridge with bad times, or whose path overlaps an input");
    if (!valid) return;
    const auto time = [=](int i) { return times[i - 1]; };
    detail::bridge_builder<RealT, decltype(time)> builder(count, time, normals[0], path);
    for (int k = 1; k < count; ++k) builder.add(normals[k]);
}

}  // namespace wavedice
