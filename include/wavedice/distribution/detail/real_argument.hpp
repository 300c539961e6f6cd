// A parameter's tolerance follows its argument's type. So a parameter that is a double records
// whether its argument was a float, which brings a float's rounding errors with it.
#pragma once

#include "../../detail/math/float_format.hpp"
#include "../../detail/math/limits.hpp"

namespace wavedice::detail {

// per_element wraps each argument, and names the type within.
template <class WrapperT>
using wrapped_type_of = typename WrapperT::wrapped_type;
template <class NumberT>
inline constexpr bool has_float_precision =
    is_same<wide_type<detected_or<NumberT, wrapped_type_of, NumberT>>, float>;

struct double_argument {
    double value;
    bool is_float;

    template <class NumberT, class = decltype(static_cast<double>(declval<const NumberT&>()))>
    WAVEDICE_CONSTEXPR_FN double_argument(const NumberT& number)
        : value(static_cast<double>(number)), is_float(has_float_precision<NumberT>) {}

    WAVEDICE_CONSTEXPR_FN float to_float() const {
        return static_cast<float>(not_speculated(value));
    }
};

// The type of a constructor's parameter that has a limit.
template <class RealT>
using real_argument = conditional<is_same<RealT, double>, double_argument, RealT>;

WAVEDICE_CONSTEXPR_FN float get_value(float x) { return x; }
WAVEDICE_CONSTEXPR_FN double get_value(double_argument x) { return x.value; }

// For a distribution that keeps a value that is just below 0, and so has no work in its
// constructor: only a float that becomes a double would fall outside the tolerance.
WAVEDICE_CONSTEXPR_FN float snap_if_widened(float x) { return x; }
WAVEDICE_CONSTEXPR_FN double snap_if_widened(double_argument x) {
    return x.is_float ? snapped_to_zero(x.to_float()) : x.value;
}

WAVEDICE_CONSTEXPR_FN double snapped_to_zero(double_argument x) {
    return x.is_float ? snapped_to_zero(x.to_float()) : snapped_to_zero(x.value);
}
WAVEDICE_CONSTEXPR_FN double snapped_probability(double_argument p) {
    return p.is_float ? snapped_probability(p.to_float()) : snapped_probability(p.value);
}
WAVEDICE_CONSTEXPR_FN double snapped_upper_end(double_argument low, double_argument high) {
    return snapped_upper_end<double>(
        low.value, high.value,
        low.is_float || high.is_float ? rounding_tolerance<float> : rounding_tolerance<double>);
}

}  // namespace wavedice::detail
