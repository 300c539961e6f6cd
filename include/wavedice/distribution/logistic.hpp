#pragma once

#include "inverse_cdf.hpp"

namespace wavedice {

/// Logistic values, with location a and scale b. Valid if both are finite and b is not negative.
template <class ValueT = double, class MathT = hardware>
class logistic_distribution
    : public detail::location_scale_distribution<logistic_distribution<ValueT, MathT>, ValueT> {
public:
    using detail::location_scale_distribution<logistic_distribution,
                                              ValueT>::location_scale_distribution;

    // ln(p / (1 - p))
    template <class RealsT>
    WAVEDICE_FN static RealsT standard_quantile(detail::tails<RealsT> p) {
        return detail::natural_log<MathT>(MathT::divide(p.lower, p.upper));
    }
};

template <class ValueT, class... RestT>
logistic_distribution(ValueT, RestT...)
    -> logistic_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
