#pragma once

#include "gamma.hpp"
#include "normal.hpp"
#include "poisson.hpp"

namespace wavedice {

/// Noncentral chi-squared values. Valid if both parameters are finite and not negative. With 0
/// degrees of freedom, a value is 0 with probability exp(-lambda / 2).
template <class ValueT = double, class MathT = hardware>
class noncentral_chi_squared_distribution
    : public detail::rejecting_distribution<noncentral_chi_squared_distribution<ValueT, MathT>,
                                            ValueT> {
public:
    WAVEDICE_CONSTEXPR_FN noncentral_chi_squared_distribution()
        : noncentral_chi_squared_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit noncentral_chi_squared_distribution(
        detail::real_argument<ValueT> degrees, detail::real_argument<ValueT> lambda = 0)
        : degrees_(detail::unfused(detail::snapped_to_zero(degrees))),
          lambda_(detail::unfused(detail::snapped_to_zero(lambda))) {}

    WAVEDICE_CONSTEXPR_FN ValueT degrees() const { return degrees_; }
    WAVEDICE_CONSTEXPR_FN ValueT lambda() const { return lambda_; }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("degrees", degrees_),
                       parameter<must_be::finite_not_negative>("lambda", lambda_));
    }

    // One degree of freedom can carry all of lambda, as the square of a shifted normal. With less
    // than one, the law is a central one with twice a Poisson count of further degrees. From a
    // lambda of 2^60, whose count could saturate, a missing degree is far below the rounding error.
    template <class EngineT>
    WAVEDICE_FN ValueT sample(EngineT& engine) const {
        using namespace detail;
        ValueT shifted = 0;
        ValueT shape = unfused_product(at_least(degrees_ - 1, ValueT(0)), ValueT(0.5));
        if (degrees_ >= 1 || lambda_ > ValueT(0x1p60)) {
            const ValueT root = lambda_ < least_normal<ValueT>() ? 0 : MathT::sqrt(lambda_);
            shifted = unfused(root) + unfused(normal_distribution<ValueT, MathT>()(engine));
        } else {
            const auto count = poisson_distribution<>(0.5 * double{lambda_})(engine);
            shape = fma(degrees_, ValueT(0.5), static_cast<ValueT>(count));
        }
        const ValueT central = gamma_distribution<ValueT, MathT>(shape, 2).sample(engine);
        return saturated(quiet_fma(shifted, shifted, central));
    }

private:
    ValueT degrees_;
    ValueT lambda_;
};

template <class ValueT, class... RestT>
noncentral_chi_squared_distribution(ValueT, RestT...)
    -> noncentral_chi_squared_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
