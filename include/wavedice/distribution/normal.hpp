#pragma once

#include "../detail/math/float_format.hpp"
#include "../detail/math/policy.hpp"
#include "detail/gaussian.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// Normal values, two at a time by Box-Muller, or by the inverse CDF on a quasi-random engine.
/// A half is a float rounded once, and saturates. Valid if stddev >= 0 and |mean| + 10 stddev is
/// finite.
template <class ValueT = double, class MathT = hardware>
class normal_distribution
    : public fixed_cost_distribution<normal_distribution<ValueT, MathT>, ValueT,
                                     2 * detail::words_in_one<ValueT>, 2> {
    static_assert(detail::is_real<ValueT>,
                  "normal_distribution needs a signed floating-point type");
    using real_type = detail::wide_type<ValueT>;
    using gaussian = detail::gaussian<real_type, MathT>;

public:
    using simd_type = real_type;
    static constexpr bool has_simd_inverse = true;

    WAVEDICE_CONSTEXPR_FN normal_distribution() : normal_distribution(0) {}
    WAVEDICE_CONSTEXPR_FN explicit normal_distribution(real_type mean,
                                                       detail::real_argument<real_type> stddev = 1)
        : gaussian_{mean, detail::snapped_to_zero(stddev)} {}

    WAVEDICE_CONSTEXPR_FN real_type mean() const { return gaussian_.mean; }
    WAVEDICE_CONSTEXPR_FN real_type stddev() const { return gaussian_.stddev; }
    WAVEDICE_FN ValueT(min)() const { return detail::least_of<ValueT>(); }
    WAVEDICE_FN ValueT(max)() const { return detail::greatest_of<ValueT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        constexpr double most = real_traits<real_type>::largest;
        return list_of(implied(parameter<must_be::finite>("mean", mean())),
                       implied(parameter<must_be::finite_not_negative>("stddev", stddev()),
                               most / gaussian_reach),
                       jointly{"|mean| + 10 stddev must be finite", gaussian_.valid()});
    }

    template <class WordT>
    WAVEDICE_FN array<detail::real_like<ValueT, WordT>, 2> transform(
        array<WordT, gaussian::words_in> words) const {
        const auto pair = gaussian_.poisoned_if_invalid().box_muller(words);
        return {{detail::saturate_to<ValueT>(pair[0]), detail::saturate_to<ValueT>(pair[1])}};
    }

    template <class PointT>
    WAVEDICE_FN detail::real_like<ValueT, PointT> invert(PointT point) const {
        return detail::saturate_to<ValueT>(gaussian_.poisoned_if_invalid().quantile(point));
    }

private:
    gaussian gaussian_;
};

template <class ValueT, class... SecondT>
normal_distribution(ValueT, SecondT...)
    -> normal_distribution<detail::real_or_double<ValueT, SecondT...>>;

}  // namespace wavedice
