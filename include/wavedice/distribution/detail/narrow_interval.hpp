// The values of a narrow float that lie within an interval.
#pragma once

#include "../../detail/math/elementary.hpp"
#include "../../detail/math/float_format.hpp"

namespace wavedice::detail {

// The least value of ValueT from x up, or its largest if x is beyond that.
template <class ValueT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT narrow_ceiling(RealT x) {
    if constexpr (is_narrow_float<ValueT>) {
        x = clamped(x, -format<ValueT>::largest(), format<ValueT>::largest());
        const int exponent = static_cast<int>(bits_of(absolute(x)) >> 23) - 127;
        const auto step = power_of_two<double>(at_least(exponent, 1 - format<ValueT>::bias) -
                                               format<ValueT>::fraction_bits);
        const double cut = not_speculated(static_cast<int>(double{x} / step)) * step;
        return static_cast<float>(cut < double{x} ? cut + step : cut);
    } else {
        return at_least(x, -largest<RealT>());
    }
}

// The ValueT nearest to `end` within the interval from there to `other_end`. An infinite end, or
// the only point of the interval, is rounded to nearest.
template <class ValueT, class RealT>
WAVEDICE_FN ValueT round_inwards(RealT end, [[maybe_unused]] RealT other_end) {
    if constexpr (is_narrow_float<ValueT>) {
        if (is_finite(end) && end != other_end)
            end = end < other_end ? narrow_ceiling<ValueT>(end) : 0 - narrow_ceiling<ValueT>(-end);
    }
    return round_to<ValueT>(end);
}

}  // namespace wavedice::detail
