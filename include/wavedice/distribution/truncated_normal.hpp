#pragma once

#include "detail/rejecting.hpp"
#include "truncated_gaussian.hpp"

namespace wavedice {

namespace detail {

// An inverse CDF whose values are held to those of ValueT within the interval.
template <class ValueT, class MathT>
class bounded_inverse {
    using real_type = wide_type<ValueT>;

public:
    WAVEDICE_CONSTEXPR_FN bounded_inverse(const truncated_gaussian<real_type>& law, bool is_valid) {
        if (!is_valid) return;
        lowest_ = narrow_ceiling<ValueT>(law.low);
        highest_ = 0 - narrow_ceiling<ValueT>(-law.high);
        is_valid_ = !is_narrow_float<ValueT> || law.low == law.high ||
                    (law.low <= lowest_ && lowest_ <= law.high);
        if (law.low == law.high && lowest_ > highest_) lowest_ = highest_ = law.low;
        inverse_ = truncated_inverse<real_type, MathT>(law);
    }

    WAVEDICE_CONSTEXPR_FN bool valid() const { return is_valid_; }

    template <class PointT>
    WAVEDICE_FN ValueT operator()(PointT point) const {
        const real_type x = select(is_valid_, within_ends(inverse_(point), lowest_, highest_),
                                   not_a_number<real_type>());
        if constexpr (is_same<format<ValueT>, brain16>) {
            // Nothing can overflow, so rounding to the top half of a float needs only a carry.
            return bit_cast<ValueT>(
                static_cast<uint16_t>((bits_of(x) + 0x7fff + (bits_of(x) >> 16 & 1)) >> 16));
        } else {
            return saturate_to<ValueT>(x);
        }
    }

private:
    truncated_inverse<real_type, MathT> inverse_;
    real_type lowest_ = 0;
    real_type highest_ = 0;
    bool is_valid_ = false;
};

}  // namespace detail

/// A normal value, given that it lies in [low, high]. Either end may be infinite. A float or a
/// double is drawn by rejection, or by the inverse CDF on a quasi-random engine. A narrow float is
/// the inverse CDF of one word, computed in float and rounded to the nearest value in the interval.
///
/// Valid if stddev >= 0, low <= high, and the interval holds a value of ValueT. If the stddev is 0,
/// or so small that the distance to the interval in standard deviations overflows, every value is
/// the point nearest to the mean.
template <class ValueT = double, class MathT = hardware>
class truncated_normal_distribution
    : public detail::conditional<
          detail::is_narrow_float<ValueT>,
          fixed_cost_distribution<truncated_normal_distribution<ValueT, MathT>, ValueT, 1>,
          detail::rejecting_distribution<truncated_normal_distribution<ValueT, MathT>, ValueT>> {
    static_assert(detail::is_real<ValueT>,
                  "truncated_normal_distribution needs a signed floating-point type");
    using real_type = detail::wide_type<ValueT>;
    using inverse = detail::bounded_inverse<ValueT, MathT>;
    static constexpr bool is_narrow = detail::is_narrow_float<ValueT>;

public:
    static constexpr int proposal_words = is_narrow ? 0 : 3 * detail::words_in_one<real_type>;

    WAVEDICE_CONSTEXPR_FN truncated_normal_distribution()
        : truncated_normal_distribution(0, 1, -2, 2) {}
    WAVEDICE_CONSTEXPR_FN truncated_normal_distribution(real_type mean,
                                                        detail::real_argument<real_type> stddev,
                                                        detail::real_argument<real_type> low,
                                                        detail::real_argument<real_type> high)
        : law_{detail::unfused(mean), detail::snapped_to_zero(stddev),
               detail::unfused(detail::get_value(low)),
               detail::unfused(detail::snapped_upper_end(low, high))},
          sampler_(law_, detail::all_hold(rules(true))) {}

    WAVEDICE_CONSTEXPR_FN real_type mean() const { return law_.mean; }
    WAVEDICE_CONSTEXPR_FN real_type stddev() const { return law_.stddev; }
    WAVEDICE_CONSTEXPR_FN real_type low() const { return law_.low; }
    WAVEDICE_CONSTEXPR_FN real_type high() const { return law_.high; }
    WAVEDICE_FN ValueT(min)() const { return detail::round_inwards<ValueT>(law_.low, law_.high); }
    WAVEDICE_FN ValueT(max)() const { return detail::round_inwards<ValueT>(law_.high, law_.low); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        if constexpr (is_narrow) {
            return rules(sampler_.valid());
        } else {
            return rules(true);
        }
    }

    template <class EngineT>
    WAVEDICE_FN real_type sample(EngineT& engine) const {
        return sampler_(law_, engine);
    }

    WAVEDICE_FN bool uses_proposals() const { return sampler_.uses_proposals(); }
    template <int kWords>
    WAVEDICE_FN detail::tentative<real_type> try_proposal(array<uint32_t, kWords> words) const {
        return sampler_.try_proposal(law_, words);
    }

    WAVEDICE_FN array<ValueT, 1> transform(array<uint32_t, 1> words) const {
        return {{invert(words[0])}};
    }

    template <class PointT>
    WAVEDICE_FN ValueT invert(PointT point) const {
        return make_inverse()(point);
    }

    WAVEDICE_CONSTEXPR_FN inverse make_inverse() const {
        if constexpr (is_narrow) {
            return sampler_;
        } else {
            return inverse(law_, this->valid());
        }
    }

private:
    WAVEDICE_CONSTEXPR_FN auto rules(bool holds_a_value) const {
        using namespace detail;
        return list_of(
            parameter<must_be::finite>("mean", law_.mean),
            parameter<must_be::finite_not_negative>("stddev", law_.stddev),
            parameter<must_be::a_number>("low", law_.low),
            parameter<must_be::an_upper_end>("high", law_.high),
            jointly{"low must not be above high, and the interval must hold a finite value",
                    law_.low <= law_.high && is_finite(law_.origin()) && holds_a_value});
    }

    detail::truncated_gaussian<real_type> law_;
    // A float or a double seldom needs the inverse, so it does not carry one.
    detail::conditional<is_narrow, inverse, detail::truncated_rejection<real_type, MathT>> sampler_;
};

template <class ValueT, class... RestT>
truncated_normal_distribution(ValueT, RestT...)
    -> truncated_normal_distribution<detail::real_or_double<ValueT, RestT...>>;

}  // namespace wavedice
