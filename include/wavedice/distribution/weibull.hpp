#pragma once

#include "../detail/math/float_format.hpp"
#include "inverse_cdf.hpp"

namespace wavedice {

/// b (-ln(1 - u))^(1 / a). Valid if the shape a is at least 2^-100, and the scale b is finite and
/// not negative. An infinite a gives b, and a b of 0 gives 0.
template <class ValueT = double, class MathT = hardware>
class weibull_distribution
    : public detail::inverse_cdf_distribution<weibull_distribution<ValueT, MathT>, ValueT> {
public:
    WAVEDICE_CONSTEXPR_FN weibull_distribution() : weibull_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit weibull_distribution(ValueT a,
                                                        detail::real_argument<ValueT> b = 1)
        : a_(a), b_(detail::snapped_to_zero(b)) {}

    WAVEDICE_CONSTEXPR_FN ValueT a() const { return a_; }
    WAVEDICE_CONSTEXPR_FN ValueT b() const { return b_; }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::a_positive_shape>("a", a_),
                       parameter<must_be::finite_not_negative>("b", b_));
    }

    template <class RealsT>
    WAVEDICE_FN RealsT quantile(detail::tails<RealsT> p) const {
        const RealsT exponent = MathT::log2(detail::minus_ln<MathT>(p.mirrored())) * (1 / a_);
        const ValueT least = b_ == 0 ? 0 : detail::least_normal<ValueT>();
        RealsT value = detail::scaled_exp2<MathT>(b_, exponent);
        if constexpr (sizeof(ValueT) == 4) {
            if (!WAVEDICE_USUALLY(a_ < 16)) value = limit_error(value, exponent);
        }
        return detail::clamped(value, least, detail::largest<ValueT>());
    }

private:
    // A large shape concentrates the values near b, where each unit in the last place is much
    // probability. There b + b (2^x - 1) is nearly exact, and replaces a value that is more than
    // 1.4 epsilon from it.
    template <class RealsT>
    WAVEDICE_FN RealsT limit_error(RealsT value, RealsT exponent) const {
        using detail::absolute, detail::as_rounded, detail::fma, detail::select;
        const RealsT x = detail::clamped(exponent, RealsT(-0.5f), RealsT(0.5f));
        const RealsT growth = detail::unfused_product(x * 0.5f, detail::tables::exp2_ratio(x));
        const RealsT error = fma(growth, -b_, as_rounded(detail::saturated(value) - b_));
        return select(absolute(exponent) < 0.5f && absolute(error) > b_ * 0x1.66p-23f,
                      detail::quiet_fma(growth, b_, b_), value);
    }

    ValueT a_;
    ValueT b_;
};

template <class ValueT, class... RestT>
weibull_distribution(ValueT, RestT...)
    -> weibull_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
