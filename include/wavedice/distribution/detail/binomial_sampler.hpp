// Binomial counts for p <= 1/2, in portable double arithmetic. It uses inversion by sequential
// search for a mean below 10, and otherwise BTRS: W. Hoermann, "The generation of binomial random
// variates" (1993).
//
// A count is an integer offset from the mean's whole part, and its log-probability is in
// saddle-point form. So nothing cancels, even with 2^64 trials.
//
// Both methods first try cheap arithmetic with a bound on its error, which decides nearly every
// draw. Only the portable arithmetic defines the result, so every platform still agrees.
#pragma once

#include "rejection_loop.hpp"
#include "saddle_point.hpp"

namespace wavedice::detail {

class binomial_sampler {
public:
    // Computes n p without loss: each 32-bit half of n gives a rounded product, and an fma gives
    // its error.
    WAVEDICE_CONSTEXPR_FN binomial_sampler(uint64_t n, double p) : n_(n), p_(p) {
        const auto add_product = [&](double part) {
            const double rounded = as_rounded(unfused_product(part, p));
            const auto whole = truncated<uint64_t>(rounded);
            whole_ += whole;
            fraction_ += as_rounded(rounded - static_cast<double>(whole)) +
                         as_rounded(fma(part, p, -rounded));
        };
        add_product(static_cast<double>(join(0, high(n))));
        add_product(low(n));
        if (mean() < 10) {
            scale_ = exponential_tails<portable>(static_cast<double>(n) *
                                                 minus_ln<portable>(tails<double>{1 - p, p}))
                         .upper;
        } else {
            scale_ = portable::sqrt(mean() * (1 - p));
            set_approximate_constants();
        }
    }

    template <class EngineT>
    WAVEDICE_FN uint64_t operator()(EngineT& engine) const {
        if (mean() < 10) {
            const auto point = word_at<uint64_t>(next_words<2>(engine));
            const auto estimate = search_approximately(high(point));
            return estimate.is_final ? estimate.value
                                     : on_rare_path().search(unit_midpoint<double>(point));
        }
        int64_t offset = 0;
        repeat_until_accepted<4>(engine, [&](array<uint32_t, 4> words) WAVEDICE_INLINE_LAMBDA {
            return attempt(words, offset);
        });
        return whole_ + static_cast<uint64_t>(offset);
    }

    WAVEDICE_FN bool uses_proposals() const { return !(mean() < 10); }
    WAVEDICE_FN tentative<uint64_t> try_proposal(array<uint32_t, 4> words) const {
        int64_t offset = 0;
        const bool is_accepted = attempt(words, offset);
        return {whole_ + static_cast<uint64_t>(offset), is_accepted};
    }

    // A count for each lane of a SIMD engine, from at most two proposals. Lanes that need more, or
    // that the approximate test cannot decide, are left to scalar code.
    template <class EngineT>
    WAVEDICE_FN auto sample_in_simd(EngineT& engine) const {
        using doubles = like<double, word_of<EngineT>>;
        using counts = like<int32_t, doubles>;
        if (n_ >= 1U << 31) {
            should_retry(engine, like<bool, doubles>(true));
            return counts(0);
        }
        if (mean() < 10)
            return counts(search(unit_midpoint<doubles>(word_at<uint64_t>(next_words<2>(engine)))));
        const auto n = static_cast<double>(n_);
        const auto whole = static_cast<double>(whole_);
        doubles count = 0;
        like<bool, doubles> is_open = true;
        WAVEDICE_NO_UNROLL
        for (int round = 0; round < 2; ++round) {
            const auto words = next_words<4>(engine);
            const auto u = signed_midpoint<doubles>(word_at<uint64_t>(words)) * 0.5;
            const auto v = unit_midpoint<doubles>(word_at<uint64_t>(words, 2));
            const doubles unrounded = proposal(u);
            const doubles inside = clamped(unrounded, -whole, n - whole);
            const doubles nearest{counts(inside)};
            const doubles offset = select(nearest > inside, nearest - 1, nearest);
            const auto is_possible = unrounded >= -whole && unrounded < n - whole + 1;
            const auto test = test_approximately<doubles>(edge_of(u), v, offset);
            const auto squeezed = is_squeezed(edge_of(u), v);
            should_retry(engine, is_open && is_possible && !squeezed && !test.is_final);
            count = select(is_open, whole + offset, count);
            is_open = is_open && !(is_possible && (squeezed || test.value));
        }
        should_retry(engine, is_open);
        return counts(count);
    }

    // What try_proposal must give, from the portable arithmetic alone.
    WAVEDICE_FN tentative<uint64_t> try_proposal_exactly(array<uint32_t, 4> words) const {
        const double u = centre_point(word_at<uint64_t>(words));
        const int64_t offset = floor_of(proposal(u));
        if (!is_in_range(offset)) return {whole_, false};
        return {
            whole_ + static_cast<uint64_t>(offset),
            test_exactly(edge_of(u), unit_midpoint<double>(word_at<uint64_t>(words, 2)), offset)};
    }

    // ln P(whole + offset), up to a constant.
    WAVEDICE_FN double log_weight(int64_t offset) const {
        const uint64_t count = whole_ + static_cast<uint64_t>(offset);
        const double excess = static_cast<double>(offset) - fraction_ + fma(p_, -2.0, 1.0);
        double sum = 0;
        WAVEDICE_NO_UNROLL
        for (int side = 0; side < 2; ++side) {
            const binomial_sampler own = on_rare_path();
            sum += saddle_point_term(
                static_cast<double>(side == 0 ? count : own.n_ - count) + 1,
                unfused_product(static_cast<double>(own.n_) + 2, side == 0 ? own.p_ : 1 - own.p_),
                side == 0 ? excess : -excess);
        }
        return sum;
    }

private:
    // A copy, so that what a rare path derives from it is not kept in registers throughout the
    // caller's loop.
    WAVEDICE_FN binomial_sampler on_rare_path() const {
        binomial_sampler copy = *this;
        copy.n_ = unhoisted(n_);
        copy.p_ = unhoisted(p_);
        copy.whole_ = unhoisted(whole_);
        copy.fraction_ = unhoisted(fraction_);
        copy.scale_ = unhoisted(scale_);
        return copy;
    }

    // The constants of the paper's hat function.
    WAVEDICE_CONSTEXPR_FN double b() const { return fma(scale_, 2.53, 1.15); }
    WAVEDICE_CONSTEXPR_FN double a() const { return fma(b(), 0.0248, fma(p_, 0.01, -0.0873)); }

    template <class RealT>
    WAVEDICE_FN static RealT edge_of(RealT u) {
        return at_least(0.5 - absolute(u), 0x1p-60);
    }

    // The offset that u proposes is the floor of this.
    template <class RealT>
    WAVEDICE_FN RealT proposal(RealT u) const {
        return fma(2 * a() / edge_of(u) + b(), u, fraction_ + 0.5);
    }

    template <class RealT>
    WAVEDICE_FN like<bool, RealT> is_squeezed(RealT edge, RealT v) const {
        return edge >= 0.07 && 0.92 - 4.2 / b() >= v;
    }

    WAVEDICE_FN bool is_in_range(int64_t offset) const {
        const auto step = static_cast<uint64_t>(offset);
        return offset < 0 ? 0 - step <= whole_ : step <= n_ - whole_;
    }

    WAVEDICE_FN static double centre_point(uint64_t point) {
        return unfused_product(signed_midpoint<double>(point), 0.5);
    }

    // The floor of proposal(u), from floats. Rounding moves slope u by less than 6e-7 of itself.
    // The edge is within 4e-8, and u lacks the point's low word.
    WAVEDICE_FN tentative<float> propose_approximately(float u, float edge) const {
        constexpr float rounder = 0x1.8p23f;
        const float inverse_edge = hardware::divide(1.0f, edge);
        const float slope = fma(approximation_.twice_a, inverse_edge, approximation_.b);
        const float shifted = fma(slope, u, approximation_.fraction);  // 1/2 below the proposal
        // Under fast math, the rounder must not join the sums before or after this one.
        const float offset = as_rounded(as_rounded(as_rounded(shifted) + rounder) - rounder);
        const float error =
            fma(slope, fma(absolute(u), fma(inverse_edge, 4e-8f, 6e-7f), 0x1p-31f), 1e-6f);
        return {offset, absolute(shifted - offset) + error < 0.5f};
    }

    // Makes one proposal and returns whether it is accepted. The words give u in [-1/2, 1/2] and v
    // in (0, 1]. It sets the offset if the proposal is in range.
    WAVEDICE_FN bool attempt(array<uint32_t, 4> words, int64_t& offset) const {
        const auto u_point = word_at<uint64_t>(words);
        const auto v_point = word_at<uint64_t>(words, 2);
        const float u =
            as_rounded(fma(static_cast<float>(static_cast<int32_t>(words[1])), 0x1p-32f, 0x1p-33f));
        const float edge = at_least(0.5f - absolute(u), 0x1p-30f);
        const auto v = unit_midpoint<float>(v_point);

        auto approximate_offset = propose_approximately(u, edge);
        if (approximate_offset.is_final) {
            // The offset is below 2^20, and so these comparisons are exact.
            if (approximate_offset.value <= -approximation_.successes ||
                approximate_offset.value >= approximation_.failures)
                return false;
            offset = nearest_integer(approximate_offset.value);
        } else {
            const int64_t proposed = floor_of(on_rare_path().proposal(centre_point(u_point)));
            if (!is_in_range(proposed)) return false;
            offset = proposed;
            approximate_offset.value = static_cast<float>(proposed);
        }

        constexpr float squeeze_margin = 1e-6f;
        const float squeeze_depth = at_most(edge - 0.07f, approximation_.squeeze - v);
        if (squeeze_depth > squeeze_margin) return true;
        const auto estimate = test_approximately(edge, v, approximate_offset.value);
        if (estimate.is_final && squeeze_depth < -squeeze_margin) return estimate.value;
        return on_rare_path().test_exactly(edge_of(centre_point(u_point)),
                                           unit_midpoint<double>(v_point), offset);
    }

    // The acceptance test: v times the hat is at most P(count) / P(mode).
    WAVEDICE_LARGE_FN bool test_exactly(double edge, double v, int64_t offset) const {
        if (is_squeezed(edge, v)) return true;
        const double hat = (2.83 + 5.1 / b()) * scale_ / (a() / (edge * edge) + b());
        const double over_hat = natural_log<portable>(v * hat);
        // This loop, and the one in log_weight, keep one copy of the long code, whose constants
        // would fill the registers.
        double over_mode = 0;
        WAVEDICE_NO_UNROLL
        for (int turn = 0; turn < 2; ++turn)
            over_mode = log_weight(turn == 0 ? floor_of(fraction_ + p_) : offset) - over_mode;
        return over_hat <= over_mode;
    }

    // The same test without the squeeze, which is final unless its two sides are within their
    // errors of each other. An edge below 2^-10, which a float does not resolve to 1e-4 of itself,
    // proposes a count so unlikely that either test rejects it.
    template <class RealT>
    WAVEDICE_FN tentative<like<bool, RealT>> test_approximately(RealT edge, RealT v,
                                                                RealT offset) const {
        using real_type = scalar_of<RealT>;
        const RealT edge_squared = at_least(edge * edge, RealT(0x1p-40f));
        const RealT hat = hardware::divide(
            edge_squared * real_type{approximation_.height},
            edge_squared * real_type{approximation_.b} + real_type{approximation_.twice_a * 0.5f});
        const RealT over_mode =
            approximate_log_weight(offset) - real_type{approximation_.mode_weight};
        const RealT gap = over_mode - hardware::log2(v * hat) * ln_2<real_type>;
        return {gap > 0, absolute(gap) > absolute(over_mode) * 2e-4f + 1.5e-3f};
    }

    // A count loses its relative precision only far below a mean of over 2^24, where its term is
    // dominated by the excess.
    template <class RealT>
    WAVEDICE_CONSTEXPR_FN RealT approximate_log_weight(RealT offset) const {
        using real_type = scalar_of<RealT>;
        const RealT excess = offset + real_type{approximation_.excess};
        return approximate_saddle_point_term(
                   at_least(offset + real_type{approximation_.successes}, RealT(1)),
                   real_type{approximation_.success_mean}, excess) +
               approximate_saddle_point_term(
                   at_least(-offset + real_type{approximation_.failures}, RealT(1)),
                   real_type{approximation_.failure_mean}, -excess);
    }

    WAVEDICE_CONSTEXPR_FN void set_approximate_constants() {
        const auto p = static_cast<float>(p_);
        approximation_.twice_a = static_cast<float>(2 * a());
        approximation_.b = static_cast<float>(b());
        approximation_.fraction = static_cast<float>(fraction_);
        const float inverse_b = hardware::divide(1.0f, approximation_.b);
        approximation_.squeeze = 0.92f - 4.2f * inverse_b;
        approximation_.height = (2.83f + 5.1f * inverse_b) * static_cast<float>(scale_);
        approximation_.successes = static_cast<float>(whole_ + 1);
        approximation_.failures = static_cast<float>(n_ - whole_ + 1);
        approximation_.excess = 1 - 2 * p - approximation_.fraction;
        approximation_.success_mean = approximation_.successes - approximation_.excess;
        approximation_.failure_mean = approximation_.failures + approximation_.excess;
        // Where rounding changes the mode, it and its neighbour are equally likely.
        approximation_.mode_weight = approximate_log_weight(
            static_cast<float>(nearest_integer(as_rounded(approximation_.fraction + p - 0.5f))));
    }

    WAVEDICE_CONSTEXPR_FN double mean() const { return static_cast<double>(whole_) + fraction_; }

    // After rounding the terms may sum to less than u, so the search also ends where the terms stop
    // mattering.
    template <class RealT>
    WAVEDICE_FN conditional<is_lanes<RealT>, RealT, uint32_t> search(RealT u) const {
        const auto n = static_cast<double>(n_);
        const double odds = p_ / (1 - p_);
        double term = scale_;
        conditional<is_lanes<RealT>, RealT, uint32_t> count = 0;
        WAVEDICE_NO_UNROLL
        for (uint32_t k = 0; any_of(u > term) && term > 0x1p-66 && k < n_; ++k) {
            count = select(u > term, count + 1, count);
            u = select(u > term, u - term, 0);
            term = unfused_product(term, odds * (n - k) / (k + 1));
        }
        return count;
    }

    // The search in floats, from the point's high word. Each term is within 1e-6 of itself for each
    // step so far, so the CDF is within 2^-16. The count is final if u is farther than that from
    // the steps on both sides.
    WAVEDICE_FN tentative<uint32_t> search_approximately(uint32_t word) const {
        constexpr float margin = 0x1p-16f;
        const auto p = static_cast<float>(p_);
        const float odds = hardware::divide(p, 1 - p);
        float weight = hardware::divide(static_cast<float>(mean()), 1 - p);  // odds (n - count)
        auto term = static_cast<float>(scale_);
        float u = as_rounded(static_cast<float>(word) * 0x1p-32f - margin);
        float count = 0;
        WAVEDICE_NO_UNROLL
        while (u > term && count < 40) {
            u -= term;
            count += 1;
            term *= hardware::divide(weight, count);
            weight -= odds;
        }
        return {static_cast<uint32_t>(count), term - u > 2 * margin};
    }

    uint64_t n_;
    double p_;
    uint64_t whole_ = 0;  // n p = whole + fraction, where the fraction is small but may be negative
    double fraction_ = 0;
    double scale_ = 0;  // P(0) for the search, and the standard deviation for BTRS

    // What the cheap arithmetic of BTRS needs.
    struct approximate_constants {
        float twice_a;
        float b;
        float fraction;
        float squeeze;  // the greatest v that the squeeze accepts
        float height;   // of the hat
        // The arguments of the two saddle-point terms, at an offset of 0.
        float successes;
        float failures;
        float success_mean;
        float failure_mean;
        float excess;
        float mode_weight;
    } approximation_{};
};

}  // namespace wavedice::detail
