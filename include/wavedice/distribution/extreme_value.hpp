#pragma once

#include "inverse_cdf.hpp"

namespace wavedice {

/// Gumbel values, with location a and scale b. Valid if both are finite and b is not negative.
template <class ValueT = double, class MathT = hardware>
class extreme_value_distribution
    : public detail::location_scale_distribution<extreme_value_distribution<ValueT, MathT>,
                                                 ValueT> {
public:
    using detail::location_scale_distribution<extreme_value_distribution,
                                              ValueT>::location_scale_distribution;

    // -ln(-ln p). The upper tail, which decides a Gumbel-max draw, uses every bit of the word.
    template <class RealsT>
    WAVEDICE_FN static RealsT standard_quantile(detail::tails<RealsT> p) {
        return -detail::natural_log<MathT>(detail::minus_ln<MathT>(p));
    }
};

template <class ValueT, class... RestT>
extreme_value_distribution(ValueT, RestT...)
    -> extreme_value_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
