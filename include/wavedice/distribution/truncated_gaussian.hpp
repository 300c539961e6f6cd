// A normal law on an interval. Both methods give a value as an offset from the origin, the point of
// the interval that is nearest to the mean, so it keeps its precision far out in a tail.
#pragma once

#include "detail/normal_quantile.hpp"
#include "detail/normal_tail.hpp"
#include "detail/rejection_loop.hpp"
#include "uniform_real.hpp"

namespace wavedice::detail {

template <class RealT>
struct truncated_gaussian {
    RealT mean;
    RealT stddev;
    RealT low;
    RealT high;

    WAVEDICE_CONSTEXPR_FN RealT origin() const { return within_ends(mean, low, high); }
    WAVEDICE_CONSTEXPR_FN RealT distance() const { return absolute(in_stddevs(mean, origin())); }
    WAVEDICE_CONSTEXPR_FN RealT in_stddevs(RealT from, RealT to) const {
        const RealT width = quiet_sum(to, -from);
        const RealT unit = not_speculated(stddev);
        return is_finite(width)
                   ? quiet_quotient(width, unit)
                   : quiet_quotient(fma(to, RealT(0.5), from * RealT(-0.5)), unit * RealT(0.5));
    }
};

// Rejection from a two-sided truncated exponential, centred on the origin, with the rate of C.
// Robert, "Simulation of truncated normal variables" (1995). It accepts over 70% of proposals on
// every interval.
template <class RealT, class MathT>
class truncated_rejection {
public:
    WAVEDICE_CONSTEXPR_FN truncated_rejection(const truncated_gaussian<RealT>& law, bool is_valid) {
        if (!is_valid || law.stddev == 0) return;
        const RealT m = law.distance();
        if (!is_finite(m)) return;
        // The rate exceeds m by less than 1 / m. For a large m, an error of one unit in the root's
        // last place is far more than that, and in either direction nearly every proposal would be
        // rejected.
        rate_ = m;
        if (m <= RealT(0x1p30)) {
            const RealT computed =
                unfused_product(m + MathT::sqrt(fma(not_speculated(m), m, RealT(4))), RealT(0.5));
            if (m < 8 || (computed > m && computed - m <= RealT(0.25))) rate_ = computed;
        }
        const RealT left = law.in_stddevs(law.low, law.origin());
        const RealT right = law.in_stddevs(law.origin(), law.high);
        // On so narrow an interval the density is flat, and the width in standard deviations may
        // underflow.
        method_ = method::uniform;
        if (quiet_product(quiet_sum(left, right), rate_) < RealT(0x1p-60)) return;
        method_ = method::rejection;
        left_mass_ = exponential_tails<MathT>(quiet_product(left, rate_));
        right_mass_ = exponential_tails<MathT>(quiet_product(right, rate_));
        // The ratio of the target density to the proposal's is a standard normal curve centred on
        // peak_. If that lies outside the interval by `gap`, the ratio's bound is its value at the
        // end.
        peak_ = rate_ - m;
        const RealT gap = at_least(peak_ - at_least(left, right), RealT(0));
        minus_gap_squared_ = unfused_product(-gap, gap);
    }

    // `law` is the one that the constructor was given.
    template <class EngineT>
    WAVEDICE_FN RealT operator()(const truncated_gaussian<RealT>& law, EngineT& engine) const {
        if (method_ == method::constant) return law.origin();
        if (method_ == method::uniform)
            return uniform_real_distribution<RealT, closed_closed>(law.low, law.high)(engine);
        RealT offset = 0;
        repeat_until_accepted<3 * width>(
            engine, [&](array<uint32_t, 3 * width> words)
                        WAVEDICE_INLINE_LAMBDA { return attempt(words, offset); });
        return get_value(law, offset);
    }

    WAVEDICE_FN bool uses_proposals() const { return method_ == method::rejection; }
    WAVEDICE_FN tentative<RealT> try_proposal(
        const truncated_gaussian<RealT>& law,
        array<uint32_t, 3 * words_in_one<RealT>> words) const {
        RealT offset = 0;
        const bool is_accepted = attempt(words, offset);
        return {get_value(law, offset), is_accepted};
    }

private:
    enum class method : uint32_t { constant, uniform, rejection };
    static constexpr int width = words_in_one<RealT>;

    WAVEDICE_FN static RealT get_value(const truncated_gaussian<RealT>& law, RealT offset) {
        return saturated(
            within_ends(quiet_fma(offset, law.stddev, law.origin()), law.low, law.high));
    }

    // Sets `offset` to a proposal, and returns whether it is accepted.
    WAVEDICE_FN bool attempt(array<uint32_t, 3 * width> words, RealT& offset) const {
        const auto uniform = [&](int i) {
            return tails<RealT>::of(word_at<RealT>(words, i * width));
        };
        const bool leftward =
            uniform(0).lower * (left_mass_.lower + right_mass_.lower) <= left_mass_.lower;
        const tails<RealT> side_mass = select(leftward, left_mass_, right_mass_);
        const RealT within = unfused_product(uniform(1).lower, side_mass.lower);
        const tails<RealT> beyond{within < RealT(0.5)
                                      ? 1 - within
                                      : fma(uniform(1).upper, side_mass.lower, side_mass.upper),
                                  within};
        const RealT size = minus_ln<MathT>(beyond) / rate_;
        offset = leftward ? -size : size;
        return fma(size - peak_, size - peak_, minus_gap_squared_) <=
               -2 * natural_log<MathT>(uniform(2).lower);
    }

    tails<RealT> left_mass_{0, 1};
    tails<RealT> right_mass_{0, 1};
    RealT rate_ = 1;
    RealT peak_ = 0;
    RealT minus_gap_squared_ = 0;
    method method_ = method::constant;
};

// The inverse CDF. Masses are in units of all that lies beyond the origin on one side.
template <class RealT, class MathT>
class truncated_inverse {
public:
    WAVEDICE_CONSTEXPR_FN truncated_inverse() : tail_(0) {}

    // The parameters must be valid.
    WAVEDICE_CONSTEXPR_FN explicit truncated_inverse(const truncated_gaussian<RealT>& law)
        : tail_(0), origin_(law.origin()) {
        if (law.stddev == 0 || !is_finite(law.distance())) return;
        // From this far out the law is exponential, so moving it in changes only its scale.
        const RealT m = at_most(law.distance(), RealT(0x1p30));
        const RealT shrinking = m < law.distance() ? m / not_speculated(law.distance()) : 1;
        const RealT left = quiet_quotient(law.in_stddevs(law.low, origin_), shrinking);
        const RealT right = quiet_quotient(law.in_stddevs(origin_, law.high), shrinking);
        // On so narrow an interval the density is flat, and so it is with a smaller stddev.
        const bool is_flat = at_least(left, right) < RealT(0x1p-60);
        unit_ =
            is_flat ? (not_speculated(law.high) - law.low) * RealT(0x1p30) : law.stddev * shrinking;
        if (unit_ == 0) return;
        is_central_ = is_flat || m == 0;
        tail_ = normal_tail<RealT, MathT>(is_flat ? 0 : m);
        left_ = tail_.mass_within(is_flat ? (origin_ - law.low) / unit_ : left);
        right_ = tail_.mass_within(is_flat ? (law.high - origin_) / unit_ : right);
        // So that 4p (1 - p) is at least 1/16, for ends within 2.14 standard deviations.
        is_in_core_ = is_central_ && at_most(left_.upper, right_.upper) > RealT(0.032);
    }

    // The value may be past an end by its rounding error.
    template <class PointT>
    WAVEDICE_FN RealT operator()(PointT point) const {
        const auto p = tails<RealT>::of(point);
        const RealT total = left_.lower + right_.lower;
        const RealT from_origin = fma(p.lower, right_.lower, -p.upper * left_.lower);
        const RealT below = fma(p.lower, total, left_.upper);
        const RealT above = fma(p.upper, total, right_.upper);
        RealT offset = 0;
        if (sizeof(RealT) == 4 && is_in_core_) {
            const auto product = static_cast<float>(below * above);
            offset = from_origin * tables::normal_core(absolute(MathT::log2(product)));
        } else if (is_central_) {
            offset = from_origin * quantile_ratio<MathT>(below * above);
        } else {
            const tails<RealT> beyond{from_origin < 0 ? below : above, absolute(from_origin)};
            const RealT size = tail_.offset_at(minus_ln<MathT>(tails<RealT>{
                beyond.upper < RealT(0.5) ? 1 - beyond.upper : beyond.lower, beyond.upper}));
            offset = from_origin < 0 ? -size : size;
        }
        return quiet_fma(offset, unit_, origin_);
    }

private:
    normal_tail<RealT, MathT> tail_;
    tails<RealT> left_{0, 1};
    tails<RealT> right_{0, 1};
    RealT origin_ = 0;
    RealT unit_ = 0;
    bool is_central_ = true;  // the origin is the mean
    bool is_in_core_ = false;
};

}  // namespace wavedice::detail
