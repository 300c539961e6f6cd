#pragma once

#include "../detail/math/float_format.hpp"
#include "../detail/math/policy.hpp"
#include "detail/gaussian.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// exp(m + s z) for the z of normal_distribution. Values saturate at both ends, so they are
/// positive and finite. Valid if s >= 0 and (|m| + 10 s) / ln 2 is finite.
template <class ValueT = double, class MathT = hardware>
class lognormal_distribution
    : public fixed_cost_distribution<lognormal_distribution<ValueT, MathT>, ValueT,
                                     2 * detail::words_in_one<ValueT>, 2> {
    static_assert(detail::is_real<ValueT>,
                  "lognormal_distribution needs a signed floating-point type");
    using real_type = detail::wide_type<ValueT>;
    using gaussian = detail::gaussian<real_type, MathT>;

public:
    using simd_type = real_type;
    static constexpr bool has_simd_inverse = true;

    WAVEDICE_CONSTEXPR_FN lognormal_distribution() : lognormal_distribution(0) {}
    WAVEDICE_CONSTEXPR_FN explicit lognormal_distribution(real_type m,
                                                          detail::real_argument<real_type> s = 1)
        : m_(m), s_(detail::snapped_to_zero(s)) {}

    WAVEDICE_CONSTEXPR_FN real_type m() const { return m_; }
    WAVEDICE_CONSTEXPR_FN real_type s() const { return s_; }
    WAVEDICE_FN ValueT(min)() const { return detail::zeroed<ValueT>(); }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        constexpr double most = real_traits<real_type>::largest * ln_2<double>;
        return list_of(
            implied(parameter<must_be::finite>("m", m_), most),
            implied(parameter<must_be::finite_not_negative>("s", s_), most / gaussian_reach),
            jointly{"(|m| + 10 s) / ln 2 must be finite", base_2().valid()});
    }

    template <class WordT>
    WAVEDICE_FN array<detail::real_like<ValueT, WordT>, 2> transform(
        array<WordT, gaussian::words_in> words) const {
        const auto pair = base_2().poisoned_if_invalid().box_muller(words);
        return {{exponentiate(pair[0]), exponentiate(pair[1])}};
    }

    template <class PointT>
    WAVEDICE_FN detail::real_like<ValueT, PointT> invert(PointT point) const {
        return exponentiate(base_2().poisoned_if_invalid().quantile(point));
    }

    // The value at a standard normal z, for |z| <= 10.
    WAVEDICE_FN ValueT from_standard(real_type z) const {
        const gaussian law = base_2().poisoned_if_invalid();
        return exponentiate(detail::fma(z, law.stddev, law.mean));
    }

private:
    WAVEDICE_CONSTEXPR_FN gaussian base_2() const {
        return {m_ * detail::log2_e<real_type>, s_ * detail::log2_e<real_type>};
    }

    // The range of MathT::exp2, or the part of it that a narrow ValueT can hold.
    WAVEDICE_FN static real_type lowest_exponent() {
        if constexpr (detail::is_narrow_float<ValueT>) {
            return static_cast<real_type>(detail::at_least(
                1 - detail::format<ValueT>::bias - detail::format<ValueT>::fraction_bits, -125));
        } else {
            return 2 - detail::real_traits<real_type>::bias;
        }
    }
    WAVEDICE_FN static real_type highest_exponent() {
        return detail::next_below(real_type{detail::real_traits<real_type>::bias + 1});
    }

    // With ordinary parameters the test is false for the whole loop, and the clamp costs nothing.
    // The test's bound allows for any rounding, so it uses no fma, which nvcc would not fold to a
    // constant.
    template <class RealsT>
    WAVEDICE_FN auto exponentiate(RealsT exponent) const {
        using detail::at_least, detail::at_most;
        const gaussian law = base_2();
        if (law.get_absolute_mean() + detail::gaussian_reach * law.stddev > -lowest_exponent() &&
            this->valid()) {
            exponent = at_most(at_least(exponent, lowest_exponent()), highest_exponent());
        }
        return detail::saturate_to<ValueT>(MathT::exp2(exponent));
    }

    real_type m_;
    real_type s_;
};

template <class ValueT, class... SecondT>
lognormal_distribution(ValueT, SecondT...)
    -> lognormal_distribution<detail::real_or_double<ValueT, SecondT...>>;

}  // namespace wavedice
