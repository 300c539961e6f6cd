#pragma once

#include "bits.hpp"
#include "detail/interval_map.hpp"
#include "detail/narrow_interval.hpp"
#include "interval.hpp"

namespace wavedice {

/// Reals between a and b; IntervalT says which ends are included. A float has 24 random bits and a
/// double 53. A narrow float lies on an even grid. Valid if a and b are within ValueT's range and
/// the interval holds a value of ValueT, or a equals b, which gives that value. The bits are the
/// same on every platform.
template <class ValueT = double, class IntervalT = closed_open>
class uniform_real_distribution
    : public fixed_cost_distribution<uniform_real_distribution<ValueT, IntervalT>, ValueT,
                                     detail::words_in_one<ValueT>> {
    static_assert(detail::is_real<ValueT>,
                  "uniform_real_distribution needs a signed floating-point type");
    static_assert(detail::is_one_of<IntervalT, closed_open, open_closed, open_open, closed_closed>,
                  "the second argument is the interval; uniforms are always portable");
    using real_type = detail::wide_type<ValueT>;
    using map = detail::interval_map<ValueT, IntervalT>;
    using bits = bits_distribution<detail::word_for<ValueT>>;

public:
    using simd_type = real_type;
    static constexpr bool has_simd_inverse = true;

    WAVEDICE_CONSTEXPR_FN uniform_real_distribution() : uniform_real_distribution(0) {}
    WAVEDICE_CONSTEXPR_FN explicit uniform_real_distribution(detail::real_argument<real_type> a,
                                                             detail::real_argument<real_type> b = 1)
        : a_(detail::get_value(a)),
          b_(detail::snapped_upper_end(a, b)),
          map_(detail::unfused(a_), detail::unfused(b_)) {}

    WAVEDICE_CONSTEXPR_FN real_type a() const { return a_; }
    WAVEDICE_CONSTEXPR_FN real_type b() const { return b_; }
    WAVEDICE_FN ValueT(min)() const { return detail::round_inwards<ValueT>(a_, b_); }
    WAVEDICE_FN ValueT(max)() const { return detail::round_inwards<ValueT>(b_, a_); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        double most = real_traits<real_type>::largest;
        if constexpr (is_narrow_float<ValueT>) most = format<ValueT>::largest();
        return list_of(
            implied(parameter<must_be::finite>("a", a_), most),
            implied(parameter<must_be::finite>("b", b_), most),
            jointly{"a must not be above b, and the interval must hold a value of the type",
                    map_.valid()});
    }

    template <class WordT>
    WAVEDICE_FN array<detail::real_like<ValueT, WordT>, 1> transform(
        array<WordT, bits::words_in> words) const {
        return {{from_bits(detail::word_at<ValueT>(words))}};
    }

    template <class PointT>
    WAVEDICE_FN detail::real_like<ValueT, PointT> invert(PointT point) const {
        if constexpr (detail::is_lanes<PointT>) {
            return from_bits(point);
        } else {
            return from_bits(bits().invert(point));
        }
    }

    WAVEDICE_FN bool is_unit_interval() const {
        if constexpr (detail::is_narrow_float<ValueT>) {
            return false;
        } else {
            return map_.is_unit();
        }
    }

    // The value for 32 uniform bits, or 64 for a double.
    template <class WordT>
    WAVEDICE_FN detail::real_like<ValueT, WordT> from_bits(WordT word) const {
        static_assert(detail::bit_width<WordT> == 32 * bits::words_in);
        return map_(word);
    }

private:
    real_type a_;
    real_type b_;
    map map_;
};

template <class ValueT, class... SecondT>
uniform_real_distribution(ValueT, SecondT...)
    -> uniform_real_distribution<detail::real_or_double<ValueT, SecondT...>>;

}  // namespace wavedice
