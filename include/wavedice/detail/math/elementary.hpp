// Natural logarithms and exponentials that keep their relative accuracy where the direct formulas
// would suffer cancellation.
#pragma once

#include "limits.hpp"
#include "policy.hpp"

namespace wavedice::detail {

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT clamped(RealT x, same<RealT> lowest, same<RealT> highest) {
    return at_most(at_least(x, lowest), highest);
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT within_ends(RealT x, RealT low, RealT high) {
    return at_most_end(at_least_end(x, low), high);
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT least_normal() {
    return power_of_two<RealT>(1 - real_traits<RealT>::bias);
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT saturated(RealT x) {
    return clamped(x, -largest<RealT>(), largest<RealT>());
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT saturated_positive(RealT x) {
    return clamped(x, least_normal<RealT>(), largest<RealT>());
}

template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT natural_log(RealT x) {
    return unfused_product(MathT::log2(x), ln_2<RealT>);
}

// A probability and its complement, each to full relative precision.
template <class RealT>
struct tails {
    RealT lower;
    RealT upper;

    template <class WordT>
    WAVEDICE_CONSTEXPR_FN static tails of(WordT word) {
        return {unit_midpoint<RealT>(word), unit_midpoint<RealT>(WordT{~word})};
    }
    WAVEDICE_CONSTEXPR_FN tails mirrored() const { return {upper, lower}; }
};

// -ln(p.lower), to full relative precision. Near 1, p.lower must be 1 - p.upper rounded; the second
// term adds back what that rounding lost. A hardware float log is only accurate in absolute terms
// there, so this uses the series under every math policy.
template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT minus_ln(tails<RealT> p) {
    const RealT x = as_rounded(at_least(p.lower, least_normal<RealT>()));
    return fma(log2_by_series<MathT>(x), -ln_2<RealT>,
               unfused_product(as_rounded(p.upper - as_rounded(1 - x)), 2 - x));
}

// 2^x, for any x that is not NaN. The result saturates near the smallest and the largest normal
// number.
template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT clamped_exp2(RealT x) {
    return MathT::exp2(
        clamped(x, RealT(2 - real_traits<RealT>::bias), RealT(real_traits<RealT>::bias)));
}

// scale * 2^x, even where 2^x alone would overflow or underflow.
template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT scaled_exp2(same<RealT> scale, RealT x) {
    const RealT root = as_rounded(clamped_exp2<MathT>(x * RealT(0.5)));
    const RealT halfway = as_rounded(quiet_product(as_rounded(scale), root));
    return as_rounded(quiet_fma(halfway, root, RealT(0)));
}

// 1 - exp(-x) and exp(-x), for x >= 0.
template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN tails<RealT> exponential_tails(RealT x) {
    const RealT exponent = quiet_fma(x, -log2_e<RealT>, RealT(0));
    const RealT upper = clamped_exp2<MathT>(exponent);
    RealT lower = 1 - upper;
    const auto cancels = exponent > RealT(-0.5);
    if (any_of(cancels)) {
        const RealT slight = not_speculated(exponent);
        lower = select(cancels, unfused_product(slight * RealT(-0.5), tables::exp2_ratio(slight)),
                       lower);
    }
    return {lower, upper};
}

}  // namespace wavedice::detail
