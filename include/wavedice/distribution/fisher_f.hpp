#pragma once

#include "../detail/math/float_format.hpp"
#include "detail/gamma_sampler.hpp"
#include "detail/rejecting.hpp"

namespace wavedice {

/// (X / m) / (Y / n) for chi-squared X and Y. Valid if m and n are not negative and not both 0. An
/// m of 0 gives 0, an n of 0 gives infinity, and an infinite one makes its quotient 1.
template <class ValueT = double, class MathT = hardware>
class fisher_f_distribution
    : public detail::rejecting_distribution<fisher_f_distribution<ValueT, MathT>, ValueT> {
public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN fisher_f_distribution() : fisher_f_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit fisher_f_distribution(detail::real_argument<ValueT> m,
                                                         detail::real_argument<ValueT> n = 1)
        : x_(shape_for(detail::snap_if_widened(m))), y_(shape_for(detail::snap_if_widened(n))) {}

    WAVEDICE_CONSTEXPR_FN ValueT m() const { return detail::doubled_shape(x_.shape()); }
    WAVEDICE_CONSTEXPR_FN ValueT n() const { return detail::doubled_shape(y_.shape()); }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(
            parameter<must_be::not_negative>("m", m()), parameter<must_be::not_negative>("n", n()),
            jointly{"m and n must not both be 0, or below 2^-99", !(x_.is_zero() && y_.is_zero())});
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        const auto x = x_(engine);
        const auto y = y_(engine);
        const auto ratio = detail::quiet_quotient(detail::as_rounded(x.body / x_.divisor()),
                                                  detail::as_rounded(y.body / y_.divisor()));
        const auto value =
            detail::saturated_positive(detail::scaled_exp2<MathT>(ratio, x.exponent - y.exponent));
        return x_.is_zero() || y_.is_zero() ? (y_.is_zero() ? detail::infinite<ValueT>() : 0)
                                            : value;
    }

private:
    // At 2^110, X / m is 1 to a double's precision.
    WAVEDICE_CONSTEXPR_FN static ValueT shape_for(ValueT degrees) {
        const bool is_infinite =
            detail::bits_of(degrees) == detail::bits_of(detail::infinite<ValueT>());
        return is_infinite ? ValueT(0x1p110) : detail::halved_degrees(degrees);
    }

    detail::gamma_sampler<ValueT, MathT> x_;
    detail::gamma_sampler<ValueT, MathT> y_;
};

template <class ValueT, class... RestT>
fisher_f_distribution(ValueT, RestT...)
    -> fisher_f_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
