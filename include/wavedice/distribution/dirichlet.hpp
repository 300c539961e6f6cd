#pragma once

#include "detail/gamma_sampler.hpp"
#include "detail/rejecting.hpp"

namespace wavedice {

/// kCount parts that sum to 1. Valid if each alpha is finite and not negative, and not all are 0. A
/// part is 0 exactly when its alpha is. Where the count is known only at run time, take the softmax
/// of log_gamma_distribution values.
template <class ValueT, int kCount, class MathT = hardware>
class dirichlet_distribution
    : public detail::rejecting_distribution<dirichlet_distribution<ValueT, kCount, MathT>,
                                            array<ValueT, kCount>> {
public:
    WAVEDICE_CONSTEXPR_FN explicit dirichlet_distribution(array<ValueT, kCount> alpha)
        : alpha_(alpha) {}

    /// Copies kCount values.
    WAVEDICE_CONSTEXPR_FN explicit dirichlet_distribution(const ValueT* alpha)
        : alpha_(detail::collect<kCount>([&](int i) { return alpha[i]; })) {}

    WAVEDICE_CONSTEXPR_FN array<ValueT, kCount> alpha() const { return alpha_; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::each<must_be::finite_not_negative>>("alpha", alpha_),
                       jointly{"the alphas must not all be 0, or below 2^-100", has_any_part()});
    }

    template <class EngineT>
    WAVEDICE_FN array<ValueT, kCount> sample(EngineT& engine) const {
        ValueT top = -detail::real_traits<ValueT>::largest;
        const auto gammas = detail::collect<kCount, true>([&](int i) {
            const detail::gamma_sampler<ValueT, MathT> sampler(
                detail::slice<1>(alpha_, static_cast<uint32_t>(i))[0]);
            auto x = sampler(engine);
            if (sampler.is_zero()) x.body = 0;
            if (!sampler.is_zero()) top = detail::at_least(top, x.exponent);
            return x;
        });
        ValueT sum = 0;
        const auto parts = detail::collect<kCount>([&](int i) {
            const ValueT part = detail::scaled_exp2<MathT>(gammas[i].body * (ValueT(0.5) / kCount),
                                                           gammas[i].exponent - top);
            sum += part;
            return part;
        });
        return detail::collect<kCount>(
            [&](int i) { return is_zero(i) ? 0 : detail::saturated_positive(parts[i] / sum); });
    }

private:
    WAVEDICE_CONSTEXPR_FN bool is_zero(int i) const { return alpha_[i] < detail::least_shape; }
    WAVEDICE_CONSTEXPR_FN bool has_any_part() const {
        bool any = false;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) any |= !is_zero(i);
        return any;
    }

    array<ValueT, kCount> alpha_;
};

}  // namespace wavedice
