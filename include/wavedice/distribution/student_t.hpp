#pragma once

#include "../detail/math/elementary.hpp"
#include "../detail/math/float_format.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// Student's t, as cos(angle) sqrt(n (u^(-2 / n) - 1)): R. Bailey, "Polar generation of random
/// variates with the t-distribution" (1994). It never rejects. Valid if n >= 0. An infinite n gives
/// the normal, and an n of 0 gives plus or minus infinity.
template <class ValueT = double, class MathT = hardware>
class student_t_distribution
    : public fixed_cost_distribution<student_t_distribution<ValueT, MathT>, ValueT,
                                     2 * detail::words_in_one<ValueT>> {
    static_assert(detail::is_one_of<ValueT, float, double>,
                  "this distribution needs float or double");

public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN student_t_distribution() : student_t_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit student_t_distribution(detail::real_argument<ValueT> n)
        : n_(detail::snap_if_widened(n)) {}

    WAVEDICE_CONSTEXPR_FN ValueT n() const { return n_; }
    WAVEDICE_FN ValueT(min)() const { return detail::least_of<ValueT>(); }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::not_negative>("n", n_));
    }

    // With y = -2 ln(u) / n, the root is sqrt(n (1 - exp(-y))) exp(y / 2), whose parts cannot
    // overflow.
    template <class WordT>
    WAVEDICE_FN array<detail::like<ValueT, WordT>, 1> transform(
        array<WordT, 2 * detail::words_in_one<ValueT>> words) const {
        using reals = detail::like<ValueT, WordT>;
        if (!this->valid()) return {{detail::not_a_number<ValueT>()}};
        // Beyond 2^60, the law differs from the normal by less than a double's precision.
        const ValueT n =
            detail::not_speculated(detail::clamped(n_, detail::least_shape, ValueT(0x1p60)));
        const reals y =
            detail::minus_ln<MathT>(detail::tails<reals>::of(detail::word_at<ValueT>(words))) *
            (2 / n);
        const reals root = MathT::sqrt(n * detail::exponential_tails<MathT>(y).lower);
        const reals cosine =
            MathT::sincos(detail::word_at<ValueT>(words, detail::words_in_one<ValueT>)).cosine;
        const reals value = detail::saturated(
            detail::scaled_exp2<MathT>(root * cosine, y * (detail::log2_e<ValueT> / 2)));
        return {{n_ < detail::least_shape ? detail::infinity_with_sign_of(cosine) : value}};
    }

private:
    ValueT n_;
};

template <class ValueT, class... RestT>
student_t_distribution(ValueT, RestT...)
    -> student_t_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
