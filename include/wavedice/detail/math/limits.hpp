// Parameters at the limits of their ranges. A parameter that rounding has pushed just outside its
// range is treated as the limit: for example, 0.3 - 0.1 - 0.2 counts as a rate of 0.
#pragma once

#include "overflow.hpp"

namespace wavedice::detail {

// Eight times the machine epsilon: 2^-20 for a float, and 2^-49 for a double.
template <class RealT>
inline constexpr RealT rounding_tolerance = sizeof(RealT) == 4 ? 0x1p-20f : 0x1p-49f;

// Whether x is at least 0, to within the tolerance. It is true for +infinity, and false for NaN.
template <class RealT>
WAVEDICE_CONSTEXPR_FN bool counts_as_not_negative(RealT x) {
    return !is_nan(x) && x >= -rounding_tolerance<RealT>;
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN bool counts_as_finite_and_not_negative(RealT x) {
    return is_finite(x) && x >= -rounding_tolerance<RealT>;
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN bool counts_as_probability(RealT p) {
    return counts_as_finite_and_not_negative(p) && p <= 1 + rounding_tolerance<RealT>;
}

// These two move a value that is just outside its range to the nearest end. They compare bits, so
// that they leave a NaN alone even under fast math.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT snapped_to_zero(RealT x) {
    return bits_of(x) - bits_of(RealT(-0.0)) - 1 < bits_of(RealT{rounding_tolerance<RealT>}) ? 0
                                                                                             : x;
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT snapped_probability(RealT p) {
    const auto one = bits_of(RealT(1));
    return bits_of(p) - one <= bits_of(1 + rounding_tolerance<RealT>) - one ? 1
                                                                            : snapped_to_zero(p);
}

// Returns `low` if `high` is below it by no more than the tolerance, and otherwise `high`. The
// tolerance is relative to `low`. If that is 0 there is no scale, and `high` is a width.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT snapped_upper_end(RealT low, RealT high,
                                              RealT tolerance = rounding_tolerance<RealT>) {
    if (!(is_finite(low) && is_finite(high) && high < low)) return high;
    if (low != 0) tolerance *= absolute(low);
    // Half of a subnormal is not exact, so contraction would change the result.
    const RealT half_width = unfused_product(not_speculated(low), 0.5) - unfused_product(high, 0.5);
    return half_width <= tolerance * RealT(0.5) ? low : high;
}

// Whether the least of some weights is 0 or more, to within the rounding error of their sum. Tables
// take only doubles, so a double that is exactly a float has a float's tolerance.
template <class RealT>
WAVEDICE_CONSTEXPR_FN bool is_weight(RealT least, double positive_sum) {
    const bool is_float = sizeof(RealT) == 4 || (bits_of(least) & ((1U << 29) - 1)) == 0;
    return least >= 0 || -double{least} <= positive_sum * (is_float ? rounding_tolerance<float>
                                                                    : rounding_tolerance<double>);
}

// Adds a weight to the sum that is_weight takes, which saturates.
WAVEDICE_CONSTEXPR_FN double add_weight(double positive_sum, double weight) {
    return at_most(quiet_sum(positive_sum, at_least(weight, 0.0)), largest<double>());
}

// The samplers divide a logarithm by the shape parameter, and the quotient must be a finite float.
// A shape below this bound is treated as 0.
inline constexpr float least_shape = 0x1p-100f;

}  // namespace wavedice::detail
