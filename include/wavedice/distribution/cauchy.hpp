#pragma once

#include "inverse_cdf.hpp"

namespace wavedice {

/// Cauchy values, with location a and scale b. Valid if both are finite and b is not negative.
template <class ValueT = double, class MathT = hardware>
class cauchy_distribution
    : public detail::location_scale_distribution<cauchy_distribution<ValueT, MathT>, ValueT> {
public:
    using detail::location_scale_distribution<cauchy_distribution,
                                              ValueT>::location_scale_distribution;

    // tan(pi (p - 1/2)), as a quotient of two sines, so that the divisor stays accurate in the
    // tails.
    template <class RealsT>
    WAVEDICE_FN static RealsT standard_quantile(detail::tails<RealsT> p) {
        using detail::at_most, detail::tables::sine_ratio;
        const RealsT above = p.lower - p.upper;
        const RealsT below = 2 * at_most(p.lower, p.upper);
        return MathT::divide(above * sine_ratio(above * above), below * sine_ratio(below * below));
    }
};

template <class ValueT, class... RestT>
cauchy_distribution(ValueT, RestT...)
    -> cauchy_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
