// The exact Poisson quantile: the least n with P(N <= n) >= u, where u = (point + 1/2) / 2^64.
//
// A fast estimate in float, with a bound on its error, decides nearly every point. A point that is
// too near a step of the CDF goes to portable double arithmetic, which alone defines the result.
// The estimate may therefore use hardware instructions, and every platform still agrees. The
// approach is that of M. Giles, "Algorithm 955: approximation of the inverse Poisson cumulative
// distribution function" (2016).
#pragma once

#include "../../detail/math/limits.hpp"
#include "../../detail/math/policy.hpp"
#include "normal_quantile.hpp"
#include "tables/poisson_terms.hpp"

namespace wavedice::detail::poisson {

// The math policy of the estimate, which need not round reproducibly, even on a CPU.
struct approximate_math : hardware {
    static constexpr bool is_exact = false;
};

inline constexpr float search_limit = 10;
inline constexpr double refinement_limit = 512;
inline constexpr double summation_limit = 4096;
inline constexpr double estimate_limit = 0x1p30;

// What the Cornish-Fisher expansion adds to the normal approximation, at the normal quantile w and
// inverse_root = 1 / sqrt(rate): up to its third power in float, and its sixth in double.
template <class FloatsT>
WAVEDICE_FN FloatsT approximate_skew(FloatsT w, same<FloatsT> inverse_root) {
    const FloatsT terms[] = {
        horner<1>(w * w, tables::poisson_term(0)), horner<1>(w * w, tables::poisson_term(1)) * w,
        horner<2>(w * w, tables::poisson_term(2)), horner<2>(w * w, tables::poisson_term(3)) * w};
    return horner<3>(inverse_root, terms);
}
WAVEDICE_FN double skew(double w, double inverse_root) {
    double sum = 0;
    WAVEDICE_NO_UNROLL
    for (int k = 6; k >= 0; --k) {
        sum = fma(sum, inverse_root,
                  horner<4, unrolled::no>(w * w, tables::poisson_term(k)) * (k % 2 == 0 ? 1 : w));
    }
    return sum;
}

// The state of the search after the block of four terms that ends at n = last.
template <class FloatsT, class WordT>
struct search_state {
    FloatsT shortfall;  // (u - margin - P(N <= last)) exp(rate)
    FloatsT factor;     // rate^(last - 3) / last!
    FloatsT rounded_last;
    WordT last;
};

// The sum of rate^n / n! for n from kLast - 3 to kLast, over the block's factor. Without the
// barrier, AMD's compiler packs the blocks' arithmetic in pairs, and keeps their constants in 16
// registers.
template <int kLast, class RateT>
WAVEDICE_FN RateT sum_block(RateT rate) {
    constexpr float n = kLast;
    return opaque(((rate + n) * rate + n * (n - 1)) * rate + n * (n - 1) * (n - 2));
}

// Subtracts blocks, from the one that ends at kLast, until the shortfall is negative. Below
// search_limit, P(N > 27) is less than the margin.
template <int kLast, class RateT, class FloatsT, class WordT>
WAVEDICE_FN void subtract_blocks(search_state<FloatsT, WordT>& state, RateT rate,
                                 RateT fourth_power) {
    const auto is_open = state.shortfall >= 0;
    if (!any_of(is_open)) return;
    constexpr float ratio = 1.0f / (kLast * (kLast - 1) * (kLast - 2) * (kLast - 3));
    const FloatsT factor = state.factor * ratio * fourth_power;
    state = {select(is_open, state.shortfall - factor * sum_block<kLast>(rate), state.shortfall),
             select(is_open, factor, state.factor),
             select(is_open, FloatsT(kLast), state.rounded_last),
             select(is_open, WordT(kLast), state.last)};
    if constexpr (kLast < 27) subtract_blocks<kLast + 4>(state, rate, fourth_power);
}

// For rate < search_limit. Finds the least n at which (u - margin - P(N <= n)) exp(rate) is
// negative: first its block of four, and then its index in the block, by adding terms back. The
// count is final if that value would also be negative for u + margin.
//
// Rounding moves u - P(N <= n) by less than 3e-6, whether or not products are fused: 8e-7 from the
// exponential, 3.6e-7 for each block in the factors, of which the mean term has 2.4, and 1.3e-6
// from the rate, u and the sums.
template <class RateT, class WordT>
WAVEDICE_FN tentative<WordT> search_from_zero(RateT rate, WordT point) {
    using floats = like<float, WordT>;
    using integers = like<int32_t, WordT>;
    constexpr float margin = 0x1p-18f;
    const RateT scale = hardware::exp2(rate * log2_e<float>);
    const RateT square = rate * rate;
    const floats target = (static_cast<floats>(point) * 0x1p-32f - margin) * scale;
    search_state<floats, WordT> state{target - sum_block<3>(rate) * (1.0f / 6), 1.0f / 6, 3.0f, 3U};
    subtract_blocks<7>(state, rate, square * square);

    const floats second_factor = state.factor * state.rounded_last;
    const floats third_factor = second_factor * state.rounded_last - second_factor;
    const floats one_before = state.shortfall + state.factor * (square * rate);
    const floats two_before = one_before + second_factor * square;
    const floats three_before = two_before + third_factor * rate;
    // As integers, the least is the nearest to -0.
    const auto first_negative =
        at_most(at_most(bit_cast<integers>(state.shortfall), bit_cast<integers>(one_before)),
                at_most(bit_cast<integers>(two_before), bit_cast<integers>(three_before)));
    const WordT count = state.last - (bits_of(one_before) >> 31) - (bits_of(two_before) >> 31) -
                        (bits_of(three_before) >> 31);
    return {count, bit_cast<floats>(first_negative) < -2 * margin * scale};
}

// A bound on the terms that approximate_skew leaves out.
template <class FloatsT, class RateT>
WAVEDICE_FN FloatsT get_truncation_error(FloatsT w_squared, RateT inverse_root) {
    return fma(w_squared * w_squared, w_squared * 0.1f, 1.0f) *
           (inverse_root * inverse_root * inverse_root * inverse_root * 0.03f);
}

// For rate in [search_limit, estimate_limit): the expansion up to rate^-1.5. The margin
// covers the terms left out, and sqrt(rate) times the error of w. With the error of the root, that
// is below 1.2e-6 |w| + 2e-7, and the point's low word adds up to 2^-33 over the density at w.
// The rate is whole + fraction, and approximate_rate is that rounded.
template <class RateT, class WordT>
WAVEDICE_FN tentative<WordT> expand_approximately(RateT approximate_rate,
                                                  like<int32_t, RateT> whole, RateT fraction,
                                                  WordT point) {
    using floats = like<float, WordT>;
    RateT inverse_root;
    if constexpr (is_lanes<RateT>) {
        inverse_root = 1 / sqrt(approximate_rate);
    } else {
        inverse_root = instruction::inverse_sqrt(approximate_rate);
    }
    const RateT root = inverse_root * approximate_rate;

    const auto w = normal_at_point<floats, approximate_math>(point);
    const floats excess = fma(w, root, approximate_skew(w, inverse_root) + fraction);

    const floats w_squared = w * w;
    const floats margin =
        fma(fma(w_squared, 7e-7f, 1e-6f), root, get_truncation_error(w_squared, inverse_root));
    const auto nearest = nearest_integer(excess);
    const floats beyond = excess - static_cast<floats>(nearest);
    const auto count = whole + nearest + (bit_cast<like<int32_t, WordT>>(beyond) >> 31);
    return {static_cast<WordT>(count), absolute(beyond) > margin && count >= 0 && w_squared < 20};
}

// For rate in [refinement_limit, estimate_limit), where the error of a float w is what leaves
// expand_approximately undecided: the same expansion with w in double. The margin covers the
// rounding of the skew in float, and of the sum in double.
WAVEDICE_FN tentative<uint32_t> refine_estimate(double rate, uint64_t point) {
    const auto w = normal_at_point<double, hardware, unrolled::no>(point);
    const auto approximate_w = static_cast<float>(w);
    const float inverse_root = instruction::inverse_sqrt(static_cast<float>(rate));
    const double unrounded =
        fma(w, hardware::sqrt(rate), rate + double{approximate_skew(approximate_w, inverse_root)});
    const auto count = static_cast<int32_t>(unrounded);
    const float w_squared = approximate_w * approximate_w;
    const float margin =
        fma(w_squared, 1e-6f, 1e-6f) + get_truncation_error(w_squared, inverse_root);
    return {
        static_cast<uint32_t>(count),
        absolute(static_cast<float>(unrounded - count) - 0.5f) < 0.5f - margin && w_squared < 20};
}

// For rate < summation_limit. Weights proportional to the probabilities follow from
// p(n - 1) = p(n) n / rate. Beyond 12 standard deviations they add less than 1e-30. Each tail is
// summed from its far end, so that it keeps its relative accuracy.
WAVEDICE_FN uint64_t sum_exactly(double rate, uint64_t point) {
    if (rate < 0x1p-66) return 0;
    rate = not_speculated(rate);
    const double inverse = 1 / rate;
    const double root = portable::sqrt(rate);
    const auto top = static_cast<int32_t>(fma(root, 12.0, rate + 24));
    const auto bottom = at_least(static_cast<int32_t>(fma(root, -12.0, rate)), 0);

    // Adds weights from the top down until their sum passes `target`. They span up to 2^1700.
    int32_t n = 0;
    double weight = 0;
    const auto descend = [&](double target) {
        double sum = weight = 0x1p-900;
        WAVEDICE_NO_UNROLL
        for (n = top; n > bottom && sum <= target; --n) {
            const double ratio = n * inverse;
            sum = fma(weight, ratio, sum);
            weight *= ratio;
        }
        return sum;
    };
    const double total = descend(real_traits<double>::largest);
    if (point >= top_bit<uint64_t>) {
        descend(total * unit_midpoint<double>(~point));
    } else {
        // (u - P(N <= n)) / p(n)
        double shortfall = fma(unit_midpoint<double>(point), total / weight, -1.0);
        WAVEDICE_NO_UNROLL
        while (shortfall > 0 && n < top) shortfall = fma(shortfall, ++n * inverse, -1.0);
    }
    return static_cast<uint64_t>(n);
}

// For rate >= search_limit: the expansion up to rate^-3. From summation_limit on, those left out
// move the CDF by less than 1e-17, so the count is always final. The whole part of the rate stays
// an integer, so that the count is exact past 2^53. It saturates.
WAVEDICE_FN tentative<uint64_t> expand_finely(double rate, uint64_t point) {
    if (rate >= 0x1p65) return {integer_max<uint64_t>, true};
    rate = not_speculated(rate);
    const auto whole = truncated<uint64_t>(at_most(rate, next_below(0x1p64)));
    const double fraction = as_rounded(at_most(rate - static_cast<double>(whole), 0x1p62));
    const double root = portable::sqrt(rate);
    const double inverse_root = 1 / root;
    const auto w = normal_at_point<double, portable, unrolled::no>(point);
    const double excess = fma(w, root, skew(w, inverse_root) + fraction);
    const auto towards_zero = static_cast<int64_t>(excess);
    const double beyond = excess - static_cast<double>(towards_zero);
    const int64_t offset = towards_zero - (beyond < 0 ? 1 : 0);
    const uint64_t count = whole + static_cast<uint64_t>(offset);
    if (offset > 0 && count < whole) return {integer_max<uint64_t>, true};

    // The series converges as powers of w / sqrt(rate), and only while that is below sqrt(2).
    const double ratio_squared = fma(w, w, 4.0) * inverse_root * inverse_root;
    const double margin = fma(ratio_squared * ratio_squared * ratio_squared, 0.01, 1e-10);
    const bool clear =
        at_most(absolute(beyond), 1 - absolute(beyond)) > margin && ratio_squared < 1;
    return {count, clear || rate >= summation_limit};
}

// The rate is finite. One that is just below 0 gives 0.
WAVEDICE_LARGE_FN uint64_t portable_quantile(double rate, uint64_t point) {
    if (rate >= double{search_limit}) {
        const auto fine = expand_finely(rate, point);
        if (fine.is_final) return fine.value;
    }
    return sum_exactly(rate, point);
}

// The same, for a point that the estimate left undecided.
WAVEDICE_LARGE_FN uint64_t resolve_quantile(double rate, uint64_t point) {
    if (rate >= refinement_limit && rate < estimate_limit) {
        const auto refined = refine_estimate(not_speculated(rate), point);
        if (refined.is_final) return refined.value;
    }
    return portable_quantile(rate, point);
}

// The rate in float, or any value that is not in [0, estimate_limit) if the rate is not.
WAVEDICE_CONSTEXPR_FN float round_rate(double rate) {
    // The host must not narrow a rate that would overflow.
    if ((!is_device_code || WAVEDICE_AT_COMPILE_TIME) && bits_of(rate) >= bits_of(estimate_limit))
        return float{estimate_limit};
    return static_cast<float>(not_speculated(rate));
}

// Below rare_event_limit, nearly every count is 0 or 1, and bounds on the CDF tell which: P(N >= 1)
// is between rate - rate^2 / 2 and rate, and P(N >= 2) is below rate^2 / 2. Rounding and the
// point's low word move each comparison by less than 1e-7.
inline constexpr float rare_event_limit = 0.25;
inline constexpr float rare_event_margin = 0x1p-22f;

WAVEDICE_FN bool is_rare_event(float rate) {
    return testable(bits_of(rate)) < bits_of(float{rare_event_limit});
}
WAVEDICE_FN bool is_count_zero(float rate, uint32_t point) {
    return point < static_cast<uint32_t>(fma(rate, -0x1p32f, (1 - rare_event_margin) * 0x1p32f));
}
WAVEDICE_FN bool is_count_one(float rate, uint32_t point) {
    const float half_rate = rate * 0.5f;
    const float upper_tail = fma(static_cast<float>(point), -0x1p-32f, 1.0f);
    return absolute(upper_tail - half_rate) < fma(half_rate, 1 - rate, -rare_event_margin);
}

// Uses only the point's high word. It is never final for an invalid rate: comparing bits also
// excludes negative rates and NaNs.
template <class WordT>
WAVEDICE_FN tentative<WordT> estimate(double rate, float approximate_rate, WordT point) {
    const uint32_t bits = testable(bits_of(approximate_rate));
    if (bits < bits_of(float{search_limit}))
        return search_from_zero(unhoisted(not_speculated(approximate_rate)), point);
    if (bits >= bits_of(float{estimate_limit})) return {0, false};
    const auto whole = static_cast<int32_t>(not_speculated(rate));
    return expand_approximately(not_speculated(approximate_rate), whole,
                                as_rounded(static_cast<float>(rate - whole)), point);
}

template <class WordT>
WAVEDICE_FN tentative<WordT> estimate(double rate, WordT point) {
    return estimate(rate, round_rate(rate), point);
}

// The same with a rate for each SIMD lane.
template <class FloatsT, class WordT>
WAVEDICE_FN tentative<WordT> estimate_each(split_real<FloatsT> rate, WordT point) {
    const auto is_small = bits_of(rate.rounded) < bits_of(float{search_limit});
    const auto is_large = !is_small && bits_of(rate.rounded) < bits_of(float{estimate_limit});
    tentative<WordT> count{0, false};
    if (any_of(is_small)) {
        const auto searched = search_from_zero(select(is_small, rate.rounded, 0), point);
        count = {searched.value, searched.is_final && is_small};
    }
    if (any_of(is_large)) {
        const FloatsT rounded = select(is_large, rate.rounded, float{search_limit});
        const auto whole = static_cast<like<int32_t, FloatsT>>(rounded);
        const FloatsT fraction = as_rounded(rounded - static_cast<FloatsT>(whole)) + rate.residual;
        const auto expanded = expand_approximately(rounded, whole, as_rounded(fraction), point);
        count = {select(is_large, expanded.value, count.value),
                 count.is_final || (expanded.is_final && is_large)};
    }
    return count;
}

}  // namespace wavedice::detail::poisson
