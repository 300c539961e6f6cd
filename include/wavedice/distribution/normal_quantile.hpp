#pragma once

#include "detail/normal_quantile.hpp"
#include "detail/normal_tail.hpp"

namespace wavedice {

/// The z at which the standard normal CDF is p. It is -infinity at 0, +infinity at 1, and NaN for a
/// p that is not a probability. A small p keeps its precision, so for an upper tail q, take
/// -normal_quantile(q).
template <class RealT, class MathT = hardware>
WAVEDICE_FN RealT normal_quantile(RealT p) {
    using namespace detail;
    static_assert(is_one_of<RealT, float, double>, "normal_quantile needs a float or a double");
    if (!counts_as_probability(p)) return not_a_number<RealT>();
    p = unfused(p);
    if (p <= 0) return -infinite<RealT>();
    if (p >= 1) return infinite<RealT>();
    p = not_speculated(p);
    if (p >= RealT(0x1p-64))
        return unfused_product(fma(p, RealT(2), RealT(-1)),
                               quantile_ratio<MathT>(4 * p * as_rounded(1 - p)));
    // The scaling makes a subnormal p normal.
    const RealT log2_twice_p = MathT::log2(p * RealT(0x1p64)) - 63;
    return -normal_tail<RealT, MathT>(0).offset_at(unfused_product(log2_twice_p, -ln_2<RealT>));
}

}  // namespace wavedice
