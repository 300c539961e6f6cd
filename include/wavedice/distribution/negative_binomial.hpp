#pragma once

#include "gamma.hpp"
#include "poisson.hpp"

namespace wavedice {

/// The failures before the k-th success, drawn as a Poisson count whose rate is a gamma value, so k
/// need not be an integer. Counts saturate at IntT's maximum. Valid if k is finite and not
/// negative, and p is in [0, 1].
template <class IntT = uint64_t>
class negative_binomial_distribution
    : public detail::rejecting_distribution<negative_binomial_distribution<IntT>, IntT> {
public:
    using simd_type = double;

    WAVEDICE_CONSTEXPR_FN negative_binomial_distribution() : negative_binomial_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit negative_binomial_distribution(detail::double_argument k,
                                                                  detail::double_argument p = 0.5)
        : p_(detail::unfused(detail::snapped_probability(p))),
          rate_(k, detail::saturated_positive(detail::quiet_quotient(1 - p_, p_))) {}

    WAVEDICE_CONSTEXPR_FN double k() const { return rate_.alpha(); }
    WAVEDICE_CONSTEXPR_FN double p() const { return p_; }
    WAVEDICE_FN IntT(min)() const { return 0; }
    WAVEDICE_FN IntT(max)() const { return detail::greatest_of<IntT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("k", k()),
                       parameter<must_be::a_probability>("p", p_));
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        if constexpr (detail::is_lanes<detail::word_of<EngineT>>) {
            return sample_in_simd(engine);
        } else {
            if (p_ == 0 && !rate_.is_zero()) return IntT{detail::integer_max<IntT>};
            return p_ == 1 ? IntT{0} : poisson_distribution<IntT>(rate_.sample(engine))(engine);
        }
    }

private:
    // The gamma's doubles go to Poisson's fast path, which works in floats.
    template <class EngineT>
    WAVEDICE_FN auto sample_in_simd(EngineT& engine) const {
        const auto rate = rate_.sample(engine);
        using doubles = decltype(rate_.sample(engine));
        using floats = detail::like<float, doubles>;
        const floats rounded(rate);
        const floats residual(rate - doubles(rounded));
        const auto word = in_full_registers(
            detail::like<uint32_t, doubles>(detail::next_words<2>(engine)[1].bits));
        const auto count = poisson_distribution<IntT>::transform_fast(
            array<decltype(word + word), 2>{{word, word}},
            detail::split_real<decltype(in_full_registers(rounded))>{in_full_registers(rounded),
                                                                     in_full_registers(residual)});
        const auto marked = detail::bit_cast<detail::like<int32_t, doubles>>(
            select(count.is_final, count.value, ~0U));
        should_retry(engine, marked < 0 || p_ == 0 || p_ == 1);
        return marked;
    }

    double p_;
    gamma_distribution<double, portable> rate_;
};

}  // namespace wavedice
