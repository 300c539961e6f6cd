#pragma once

#include "../detail/math/float_format.hpp"
#include "detail/gamma_sampler.hpp"
#include "detail/rejecting.hpp"

namespace wavedice {

/// Gamma values with shape alpha and scale beta. They saturate at the least normal number, so for a
/// tiny shape use log_gamma_distribution. Valid if both are finite and not negative; either at 0
/// gives 0.
template <class ValueT = double, class MathT = hardware>
class gamma_distribution
    : public detail::rejecting_distribution<gamma_distribution<ValueT, MathT>, ValueT> {
public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN gamma_distribution() : gamma_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit gamma_distribution(detail::real_argument<ValueT> alpha,
                                                      detail::real_argument<ValueT> beta = 1)
        : sampler_(detail::snap_if_widened(alpha)), beta_(detail::snapped_to_zero(beta)) {}

    WAVEDICE_CONSTEXPR_FN ValueT alpha() const { return sampler_.shape(); }
    WAVEDICE_CONSTEXPR_FN ValueT beta() const { return beta_; }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("alpha", alpha()),
                       parameter<must_be::finite_not_negative>("beta", beta_));
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        const auto x = sampler_(engine);
        decltype(x.body) scale = beta_;
        if (sampler_.has_exponent()) scale = detail::scaled_exp2<MathT>(beta_, x.exponent);
        const auto value = detail::saturated_positive(detail::quiet_product(x.body, scale));
        return is_zero() ? 0 : value;
    }

    // The natural log of what `sample` would give, with no underflow.
    template <class EngineT>
    WAVEDICE_FN auto sample_log(EngineT& engine) const {
        const auto x = sampler_(engine);
        const bool subnormal = beta_ < detail::least_normal<ValueT>();
        const ValueT scale =
            MathT::log2(subnormal ? detail::not_speculated(beta_) * ValueT(0x1p64) : beta_) -
            (subnormal ? ValueT(64) : ValueT(0));
        const auto value =
            detail::unfused_product(MathT::log2(x.body) + x.exponent + scale, detail::ln_2<ValueT>);
        return is_zero() ? -detail::infinite<ValueT>() : value;
    }

    // Whether every value is 0.
    WAVEDICE_CONSTEXPR_FN bool is_zero() const { return sampler_.is_zero() || beta_ == 0; }

private:
    detail::gamma_sampler<ValueT, MathT> sampler_;
    ValueT beta_;
};

template <class ValueT, class... RestT>
gamma_distribution(ValueT, RestT...)
    -> gamma_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
