#pragma once

#include "gamma.hpp"

namespace wavedice {

/// The natural log of gamma_distribution's value, from the same words, with no underflow.
template <class ValueT = double, class MathT = hardware>
class log_gamma_distribution
    : public detail::rejecting_distribution<log_gamma_distribution<ValueT, MathT>, ValueT> {
public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN log_gamma_distribution() : log_gamma_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit log_gamma_distribution(detail::real_argument<ValueT> alpha,
                                                          detail::real_argument<ValueT> beta = 1)
        : gamma_(alpha, beta) {}

    WAVEDICE_CONSTEXPR_FN ValueT alpha() const { return gamma_.alpha(); }
    WAVEDICE_CONSTEXPR_FN ValueT beta() const { return gamma_.beta(); }
    WAVEDICE_FN ValueT(min)() const { return detail::least_of<ValueT>(); }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const { return gamma_.parameter_rules(); }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        return gamma_.sample_log(engine);
    }

private:
    gamma_distribution<ValueT, MathT> gamma_;
};

template <class ValueT, class... RestT>
log_gamma_distribution(ValueT, RestT...)
    -> log_gamma_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
