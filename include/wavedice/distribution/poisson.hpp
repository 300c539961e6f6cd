#pragma once

#include "detail/poisson_quantile.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// Poisson counts by exact inversion of 64 random bits, on every engine and at every rate. The
/// functor is only its rate, so building one for each draw costs nothing. Counts saturate at IntT's
/// maximum. Valid if the mean is finite and not negative.
template <class IntT = uint64_t>
class poisson_distribution : public fixed_cost_distribution<poisson_distribution<IntT>, IntT, 2> {
    static_assert(detail::is_integer<IntT>, "poisson_distribution needs an integer type");

public:
    using simd_type = float;
    static constexpr bool has_fast_path = true;
    static constexpr bool has_simd_parameter = true;
    static constexpr bool has_long_code = true;

    WAVEDICE_CONSTEXPR_FN poisson_distribution() : poisson_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit poisson_distribution(detail::double_argument mean)
        : mean_(detail::unfused(detail::snap_if_widened(mean))),
          approximate_mean_(mean.is_float ? mean.to_float() : detail::poisson::round_rate(mean_)) {}

    WAVEDICE_CONSTEXPR_FN double mean() const { return mean_; }
    WAVEDICE_FN IntT(min)() const { return 0; }
    WAVEDICE_FN IntT(max)() const { return detail::greatest_of<IntT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::finite_not_negative>("mean", mean_));
    }

    WAVEDICE_FN array<IntT, 1> transform(array<uint32_t, 2> words) const {
        return {{find_count(words[0], words[1])}};
    }

    // A count is final if the estimate in float is far enough from a step of the CDF.
    template <class WordT>
    WAVEDICE_FN detail::tentative<WordT> transform_fast(array<WordT, 2> words) const {
        return saturated(detail::poisson::estimate(mean_, approximate_mean_, words[1]));
    }
    template <class WordT, class FloatsT>
    WAVEDICE_FN static detail::tentative<WordT> transform_fast(array<WordT, 2> words,
                                                               detail::split_real<FloatsT> mean) {
        return saturated(detail::poisson::estimate_each(mean, words[1]));
    }

    template <class PointT>
    WAVEDICE_FN IntT invert(PointT point) const {
        const auto bits = detail::resize_fraction<uint64_t>(point);
        return find_count(detail::low(bits), detail::high(bits));
    }

private:
    // The words stay apart, so that only the rare path computes the low one.
    WAVEDICE_FN IntT find_count(uint32_t low_word, uint32_t high_word) const {
        using namespace detail;
        constexpr auto most = static_cast<uint64_t>(integer_max<IntT>);
        if (poisson::is_rare_event(approximate_mean_)) {
            const float rate = not_speculated(approximate_mean_);
            if (poisson::is_count_zero(rate, high_word)) return 0;
            if (poisson::is_count_one(rate, high_word)) return 1;
        }
        // If `fast` is const, GCC 12 spills it.
        auto fast = saturated(poisson::estimate(mean_, approximate_mean_, high_word));
        if (fast.is_final) return static_cast<IntT>(fast.value);
        if (!this->valid()) return static_cast<IntT>(most);
        const uint64_t count =
            poisson::resolve_quantile(unhoisted(mean_), join(low_word, high_word));
        return static_cast<IntT>(at_most(count, most));
    }

    template <class WordT>
    WAVEDICE_FN static detail::tentative<WordT> saturated(detail::tentative<WordT> count) {
        using detail::at_most;
        constexpr auto most = static_cast<uint32_t>(detail::integer_max<IntT>);
        return {at_most(count.value, most), count.is_final};
    }

    double mean_;
    float approximate_mean_;  // with it, a float argument is widened only on the paths that need a
                              // double
};

}  // namespace wavedice
