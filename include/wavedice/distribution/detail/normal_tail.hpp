#pragma once

#include "../../detail/math/elementary.hpp"

namespace wavedice::detail {

// The offset t of a standard normal from a start m >= 0, given that it is beyond m. Its cumulative
// hazard is H(t) = -ln P(offset > t). Nothing here cancels or underflows, however far out m is.
template <class RealT, class MathT>
class normal_tail {
public:
    WAVEDICE_CONSTEXPR_FN explicit normal_tail(RealT m) : m_(m), scale_(mills_ratio(m)) {}

    // P(offset <= t) and its complement, for any t >= 0.
    WAVEDICE_CONSTEXPR_FN tails<RealT> mass_within(RealT t) const {
        t = at_most(t, 200 * scale_);
        return exponential_tails<MathT>(hazard(t, mills_ratio(m_ + t)));
    }

    // The t at which H is `target`, by Newton's method. H' = 1 / mills_ratio(m + t), and H'' is
    // between 2 / pi and 1, so a parabola gives a start that is within 12%.
    WAVEDICE_FN RealT offset_at(RealT target) const {
        const RealT straight = unfused_product(target, scale_);
        RealT t = unfused(MathT::divide(
            2 * straight, 1 + unfused(MathT::sqrt(fma(RealT(1.6) * straight, scale_, RealT(1))))));
        WAVEDICE_NO_UNROLL
        for (int step = 0; step < (sizeof(RealT) == 4 ? 3 : 4); ++step) {
            const RealT ratio = mills_ratio(m_ + t);
            t = fma(target - hazard(t, ratio), ratio, t);
        }
        return t;
    }

private:
    // P(Z > z) over the density at z.
    WAVEDICE_CONSTEXPR_FN static RealT mills_ratio(RealT z) {
        const RealT inverse = MathT::divide(RealT(1), z + 4);
        return unfused_product(tables::mills_fit(fma(inverse, RealT(-8), RealT(1))), inverse);
    }

    // H(t), given Mills' ratio at m + t. For a small t the log of the two ratios would cancel. The
    // mass is then the integral of exp(-s (m + s / 2)), whose Taylor terms follow Hermite's
    // recurrence.
    WAVEDICE_CONSTEXPR_FN RealT hazard(RealT t, RealT ratio) const {
        const RealT slope = unfused_product(m_, t);
        const RealT curve = unfused_product(t, t);
        if (slope + curve > RealT(0.25))
            return fma(curve, RealT(0.5), slope) + natural_log<MathT>(MathT::divide(scale_, ratio));
        RealT before = 0;
        RealT term = 1;
        RealT sum = 1;
        WAVEDICE_UNROLL
        for (int k = 1; k < (sizeof(RealT) == 4 ? 11 : 21); ++k) {
            const RealT next = fma(slope, term, curve * before) * (-1 / static_cast<RealT>(k));
            before = term;
            term = next;
            sum = fma(term, 1 / static_cast<RealT>(k + 1), sum);
        }
        const RealT within = unfused(MathT::divide(t * sum, scale_));
        return minus_ln<MathT>(tails<RealT>{1 - within, within});
    }

    RealT m_;
    RealT scale_;  // Mills' ratio at m
};

}  // namespace wavedice::detail
