#pragma once

#include "inverse_cdf.hpp"

namespace wavedice {

/// Laplace values, with location a and scale b. Valid if both are finite and b is not negative.
template <class ValueT = double, class MathT = hardware>
class laplace_distribution
    : public detail::location_scale_distribution<laplace_distribution<ValueT, MathT>, ValueT> {
public:
    using detail::location_scale_distribution<laplace_distribution,
                                              ValueT>::location_scale_distribution;

    // ln(2 p) below the median, and its mirror image above.
    template <class RealsT>
    WAVEDICE_FN static RealsT standard_quantile(detail::tails<RealsT> p) {
        using detail::absolute, detail::at_most, detail::bits_of;
        const RealsT size = absolute(detail::natural_log<MathT>(2 * at_most(p.lower, p.upper)));
        const auto sign = bits_of(p.lower - p.upper) & detail::top_bit<detail::word_for<ValueT>>;
        return detail::bit_cast<RealsT>(bits_of(size) | sign);
    }
};

template <class ValueT, class... RestT>
laplace_distribution(ValueT, RestT...)
    -> laplace_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
