#pragma once

#include "gamma.hpp"

namespace wavedice {

/// Chi-squared values with n degrees of freedom. Valid if n is finite and not negative; 0 gives 0.
template <class ValueT = double, class MathT = hardware>
class chi_squared_distribution
    : public detail::rejecting_distribution<chi_squared_distribution<ValueT, MathT>, ValueT> {
public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN chi_squared_distribution() : chi_squared_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit chi_squared_distribution(detail::real_argument<ValueT> n)
        : gamma_(detail::halved_degrees(detail::snap_if_widened(n)), 2) {}

    WAVEDICE_CONSTEXPR_FN ValueT n() const { return detail::doubled_shape(gamma_.alpha()); }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("n", n()));
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        return gamma_.sample(engine);
    }

private:
    gamma_distribution<ValueT, MathT> gamma_;
};

template <class ValueT, class... RestT>
chi_squared_distribution(ValueT, RestT...)
    -> chi_squared_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
