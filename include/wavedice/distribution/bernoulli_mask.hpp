#pragma once

#include "bernoulli.hpp"

namespace wavedice {

/// A word of 32 independent Bernoulli trials, each with exactly bernoulli_distribution's
/// probability.
///
/// A trial compares a uniform number with p, one binary digit at a time: D. Knuth and A. Yao
/// (1976). One random word supplies a digit for all 32 trials, and decides half of those that are
/// still open. After six words one trial in 64 is left, and each of those compares a word of its
/// own with the remaining digits of p. That takes about 8 words in all, in place of 32 or 64.
template <class ProbabilityT = double>
class bernoulli_mask_distribution
    : public detail::distribution_base<bernoulli_mask_distribution<ProbabilityT>, uint32_t> {
    using word = detail::word_for<ProbabilityT>;

public:
    static constexpr bool has_long_code = true;

    WAVEDICE_CONSTEXPR_FN bernoulli_mask_distribution() : bernoulli_mask_distribution(0.5f) {}
    WAVEDICE_CONSTEXPR_FN explicit bernoulli_mask_distribution(
        detail::real_argument<detail::wide_type<ProbabilityT>> p)
        : single_(p) {}

    WAVEDICE_CONSTEXPR_FN auto p() const { return single_.p(); }
    WAVEDICE_FN uint32_t(min)() const { return 0; }
    WAVEDICE_FN uint32_t(max)() const { return ~0U; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const { return single_.parameter_rules(); }

    template <class EngineT>
    WAVEDICE_FN uint32_t operator()(EngineT&& engine) const& {
        static_assert(
            !detail::engine_traits<detail::remove_reference<EngineT>>::is_quasi_random,
            "a quasi-random engine needs one point for each value, but a mask has no inverse CDF");
        detail::check_draw<EngineT>(*this);
        trials state{single_.threshold()};
        const auto first = detail::next_words<4>(engine);
        WAVEDICE_UNROLL
        for (int k = 0; k < 4; ++k) state.walk(first[k]);
        // Once the rest of p is zero, every undecided trial fails.
        if (state.rest != 0) {
            const auto second = detail::next_words<4>(engine);
            state.walk(second[0]);
            state.walk(second[1]);
            state.settle(array<uint32_t, 2>{{second[2], second[3]}});
            WAVEDICE_NO_UNROLL
            while (state.open != 0) state.settle(detail::next_words<4>(engine));
        }
        return single_.is_certain() ? ~0U : state.mask & ~state.open;
    }

private:
    // `open` marks the undecided trials, whose bits in `mask` mean nothing. `rest` is the unused
    // digits of p.
    struct trials {
        word rest;
        uint32_t open = ~0U;
        uint32_t mask = 0;

        WAVEDICE_FN void walk(uint32_t stay_open) {
            const uint32_t digit = 0U - detail::low(rest >> (detail::bit_width<word> - 1));
            mask = (digit & open) | (mask & ~open);
            open &= stay_open;
            rest <<= 1;
        }

        template <int kCount>
        WAVEDICE_FN void settle(array<uint32_t, kCount> words) {
            mask &= ~open;
            WAVEDICE_UNROLL
            for (int k = 0; k < kCount; k += detail::words_in_one<ProbabilityT>) {
                const uint32_t others = open & (open - 1);
                if (detail::word_at<word>(words, k) < rest) mask |= open ^ others;
                open = others;
            }
        }
    };

    bernoulli_distribution<ProbabilityT> single_;
};

template <class ValueT>
bernoulli_mask_distribution(ValueT) -> bernoulli_mask_distribution<detail::real_or_double<ValueT>>;

}  // namespace wavedice
