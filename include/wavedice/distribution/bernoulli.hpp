#pragma once

#include "../detail/math/float_format.hpp"
#include "../detail/math/limits.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// True with probability p, rounded down to a multiple of 2^-32, or of 2^-64 for a double. As with
/// `u < p`, 0 is never true, and 1 or more always is. Valid if p >= 0.
template <class ProbabilityT = double>
class bernoulli_distribution
    : public fixed_cost_distribution<bernoulli_distribution<ProbabilityT>, bool,
                                     detail::words_in_one<ProbabilityT>> {
    static_assert(detail::is_real<ProbabilityT>, "a probability is a half, a float or a double");
    using real_type = detail::wide_type<ProbabilityT>;
    using word = detail::word_for<ProbabilityT>;

public:
    using simd_type = word;
    static constexpr bool has_simd_parameter = true;

    WAVEDICE_CONSTEXPR_FN bernoulli_distribution() : bernoulli_distribution(real_type(0.5)) {}
    WAVEDICE_CONSTEXPR_FN explicit bernoulli_distribution(detail::real_argument<real_type> p)
        : bernoulli_distribution(snapped{}, detail::snap_if_widened(p)) {}

    WAVEDICE_CONSTEXPR_FN real_type p() const { return p_; }
    WAVEDICE_FN bool(min)() const { return false; }
    WAVEDICE_FN bool(max)() const { return true; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::not_negative>("p", p_));
    }

    // p in units of 2^-32 or 2^-64. If p is 1 or more, this is 0 and is_certain() is true.
    WAVEDICE_FN word threshold() const { return threshold_; }
    WAVEDICE_FN bool is_certain() const { return certain_; }

    template <class WordT>
    WAVEDICE_FN array<detail::like<bool, WordT>, 1> transform(
        array<WordT, detail::words_in_one<ProbabilityT>> words) const {
        return {{is_success(detail::word_at<word>(words))}};
    }

    // Compares p with the top 24 bits. That is final unless they are within the rounding errors of
    // both.
    template <class WordT, class RealsT>
    WAVEDICE_FN static auto transform_fast(array<WordT, detail::words_in_one<ProbabilityT>> words,
                                           detail::split_real<RealsT> p) {
        using detail::absolute;
        const auto top = detail::word_at<word>(words) >> (detail::bit_width<word> - 24);
        const RealsT u =
            static_cast<RealsT>(static_cast<detail::like<int32_t, RealsT>>(top)) * 0x1p-24f;
        const auto is_valid =
            detail::bits_of(p.rounded) < detail::real_traits<RealsT>::infinity_bits;
        return detail::tentative<decltype(u < u)>{u < p.rounded,
                                                  is_valid && absolute(u - p.rounded) > 0x1p-22f};
    }

    template <class PointT>
    WAVEDICE_FN bool invert(PointT point) const {
        return is_success(~detail::resize_fraction<word>(point));
    }

private:
    struct snapped {};
    WAVEDICE_CONSTEXPR_FN bernoulli_distribution(snapped /*tag*/, real_type p)
        : p_(p),
          threshold_(this->valid() && p > 0 && p < 1
                         ? detail::truncated<word>(
                               detail::not_speculated(p) *
                               detail::power_of_two<real_type>(detail::bit_width<word>))
                         : 0),
          certain_(this->valid() && p >= 1) {}

    template <class WordT>
    WAVEDICE_FN auto is_success(WordT x) const {
        return x < threshold_ || certain_;
    }

    real_type p_;
    word threshold_;
    bool certain_;
};

template <class ValueT>
bernoulli_distribution(ValueT) -> bernoulli_distribution<detail::real_or_double<ValueT>>;

}  // namespace wavedice
