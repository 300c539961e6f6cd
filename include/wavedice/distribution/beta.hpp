#pragma once

#include "../detail/math/float_format.hpp"
#include "detail/gamma_sampler.hpp"
#include "detail/rejecting.hpp"

namespace wavedice {

/// X / (X + Y) for gamma values X and Y, strictly inside (0, 1). Valid if a and b are finite, not
/// negative and not both 0; an a of 0 gives 0, and a b of 0 gives 1.
template <class ValueT = double, class MathT = hardware>
class beta_distribution
    : public detail::rejecting_distribution<beta_distribution<ValueT, MathT>, ValueT> {
public:
    using simd_type = ValueT;

    WAVEDICE_CONSTEXPR_FN beta_distribution() : beta_distribution(1, 1) {}
    WAVEDICE_CONSTEXPR_FN beta_distribution(detail::real_argument<ValueT> a,
                                            detail::real_argument<ValueT> b)
        : x_(detail::snap_if_widened(a)), y_(detail::snap_if_widened(b)) {}

    WAVEDICE_CONSTEXPR_FN ValueT a() const { return x_.shape(); }
    WAVEDICE_CONSTEXPR_FN ValueT b() const { return y_.shape(); }
    WAVEDICE_FN ValueT(min)() const { return 0; }
    WAVEDICE_FN ValueT(max)() const { return 1; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("a", a()),
                       parameter<must_be::finite_not_negative>("b", b()),
                       jointly{"a and b must not both be 0, or below 2^-100",
                               !(x_.is_zero() && y_.is_zero())});
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        const auto x = x_(engine);
        const auto y = y_(engine);
        using detail::at_most, detail::select;
        const auto odds = detail::saturated_positive(detail::scaled_exp2<MathT>(
            detail::quiet_quotient(x.body, y.body), x.exponent - y.exponent));
        // Compute the distance from the nearer of 0 and 1, so that both tails keep their precision.
        const auto smaller = MathT::divide(at_most(odds, ValueT(1)), 1 + odds);
        const auto value =
            detail::clamped(select(odds < 1, smaller, 1 - smaller), detail::least_normal<ValueT>(),
                            detail::next_below(ValueT(1)));
        return x_.is_zero() || y_.is_zero() ? ValueT(y_.is_zero() ? 1 : 0) : value;
    }

private:
    detail::gamma_sampler<ValueT, MathT> x_;
    detail::gamma_sampler<ValueT, MathT> y_;
};

template <class ValueT, class... RestT>
beta_distribution(ValueT, RestT...) -> beta_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
