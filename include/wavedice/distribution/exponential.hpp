#pragma once

#include "../detail/math/float_format.hpp"
#include "../detail/math/limits.hpp"
#include "../detail/math/policy.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// -ln(u) / lambda, which saturates. Valid if lambda >= 0. A lambda of 0 gives infinity, or the
/// largest value of a format that has none, and an infinite one gives 0.
template <class ValueT = double, class MathT = hardware>
class exponential_distribution
    : public fixed_cost_distribution<exponential_distribution<ValueT, MathT>, ValueT,
                                     detail::words_in_one<ValueT>> {
    static_assert(detail::is_real<ValueT>,
                  "exponential_distribution needs a signed floating-point type");
    using real_type = detail::wide_type<ValueT>;

public:
    using simd_type = real_type;
    static constexpr bool has_simd_inverse = true;

    WAVEDICE_CONSTEXPR_FN exponential_distribution() : exponential_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit exponential_distribution(detail::real_argument<real_type> lambda)
        : lambda_(detail::snapped_to_zero(lambda)),
          scale_(this->valid()
                     ? detail::quiet_quotient(
                           detail::ln_2<real_type>,
                           is_tiny() ? detail::not_speculated(lambda_) * real_type{tiny_scale}
                                     : lambda_)
                     : detail::not_a_number<real_type>()) {}

    WAVEDICE_CONSTEXPR_FN real_type lambda() const { return lambda_; }
    WAVEDICE_FN ValueT(min)() const { return detail::zeroed<ValueT>(); }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::not_negative>("lambda", lambda_));
    }

    template <class WordT>
    WAVEDICE_FN array<detail::real_like<ValueT, WordT>, 1> transform(
        array<WordT, detail::words_in_one<ValueT>> words) const {
        return {{from_upper_tail(detail::word_at<detail::word_for<ValueT>>(words))}};
    }

    template <class PointT>
    WAVEDICE_FN detail::real_like<ValueT, PointT> invert(PointT point) const {
        return from_upper_tail(PointT{~point});
    }

private:
    static constexpr float tiny_scale = sizeof(real_type) == 4 ? 0x1p32f : 0x1p64f;

    // Whether a value may overflow. If so, scale_ is stored divided by tiny_scale, and each value
    // is clamped before it is multiplied by tiny_scale again.
    WAVEDICE_CONSTEXPR_FN bool is_tiny() const {
        return this->valid() && lambda_ <= 64 / detail::real_traits<real_type>::largest;
    }

    // u can round to 1. The addend, an eighth of the spacing of u there, keeps the result above 0.
    template <class WordT>
    WAVEDICE_FN auto from_upper_tail(WordT word) const {
        using detail::absolute, detail::fma;
        const auto exponent =
            absolute(MathT::log2(detail::unit_midpoint<detail::like<real_type, WordT>>(word)));
        const real_type least =
            scale_ * detail::power_of_two<real_type>(-detail::real_traits<real_type>::digits - 3);
        if (WAVEDICE_USUALLY(!is_tiny()))
            return detail::saturate_to<ValueT>(
                fma(detail::not_speculated(exponent), scale_, least));
        using reals = detail::like<real_type, WordT>;
        if (lambda_ == 0) return detail::round_to<ValueT>(reals(detail::infinite<real_type>()));
        using detail::at_most;
        const real_type most = detail::largest<real_type>() / tiny_scale;
        return detail::saturate_to<ValueT>(
            at_most(detail::as_rounded(fma(detail::not_speculated(exponent), scale_, least)),
                    most) *
            tiny_scale);
    }

    real_type lambda_;
    real_type scale_;
};

template <class ValueT>
exponential_distribution(ValueT) -> exponential_distribution<detail::real_or_double<ValueT>>;

}  // namespace wavedice
