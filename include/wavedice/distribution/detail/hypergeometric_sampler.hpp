// The marked items in a sample without replacement, where the sample and the marked items are each
// at most half of the whole. It uses inversion by sequential search for a mean below 10, and
// otherwise the ratio of uniforms: E. Stadlober, "The ratio of uniforms approach for generating
// discrete random variates" (1990).
//
// Both methods first try floats with a bound on their error, which decides nearly every draw.
// Only the portable arithmetic defines the result, so every platform agrees.
#pragma once

#include "rejection_loop.hpp"
#include "saddle_point.hpp"

namespace wavedice::detail {

class hypergeometric_sampler {
public:
    // The total is at most 2^63.
    WAVEDICE_CONSTEXPR_FN hypergeometric_sampler(uint64_t marked, uint64_t sample, uint64_t total)
        : marked_(marked), sample_(sample), total_(total) {
        if (as_double(marked) * as_double(sample) <= 10 * as_double(total)) {
            approximate_sum_ = sum_approximately();
            return;
        }
        mean_ = product_over(marked, sample, total);
        const double size = not_speculated(as_double(total));
        const double variance = (as_double(mean_.whole) + mean_.fraction) *
                                (as_double(total - marked) / size) * as_double(total - sample) /
                                (size - 1);
        // The width of the hat is 2 sqrt(2 / e) sqrt(variance + 1/2) + 3 - 2 sqrt(3 / e).
        half_width_ =
            0.5 * fma(portable::sqrt(variance + 0.5), 1.7155277699214135, 0.8989161620588988);
        const split_number mode = product_over(marked + 1, sample + 1, total + 2);
        mode_ = mode.whole + static_cast<uint64_t>(floor_of(mode.fraction));

        mode_excess_ = static_cast<float>(get_excess(mode_, get_centre()));
        WAVEDICE_UNROLL
        for (int cell = 0; cell < 4; ++cell)
            mode_cells_[cell] = static_cast<float>(get_cell(cell, mode_));
        mode_weight_ = approximate_log_weight(0);
    }

    template <class EngineT>
    WAVEDICE_FN uint64_t operator()(EngineT& engine) const {
        if (!uses_proposals()) {
            const auto point = word_at<uint64_t>(next_words<2>(engine));
            const auto estimate = search_approximately(high(point));
            return estimate.is_final ? estimate.value
                                     : on_rare_path().search(unit_midpoint<double>(point));
        }
        uint64_t count = mode_;
        repeat_until_accepted<4>(engine, [&](array<uint32_t, 4> words) WAVEDICE_INLINE_LAMBDA {
            return attempt(words, count);
        });
        return count;
    }

    WAVEDICE_FN bool uses_proposals() const { return half_width_ != 0; }
    WAVEDICE_FN tentative<uint64_t> try_proposal(array<uint32_t, 4> words) const {
        uint64_t count = mode_;
        const bool is_accepted = attempt(words, count);
        return {count, is_accepted};
    }

    // The acceptance test: u^2 is at most P(count) / P(mode).
    WAVEDICE_LARGE_FN bool test_exactly(double u, uint64_t count) const {
        const hypergeometric_sampler copy = on_rare_path();
        const split_number centre = copy.get_centre();
        // This loop keeps one copy of the long code.
        double over_mode = 0;
        WAVEDICE_NO_UNROLL
        for (int turn = 0; turn < 2; ++turn)
            over_mode = copy.log_weight(turn == 0 ? mode_ : count, centre) - over_mode;
        return 2 * natural_log<portable>(u) <= over_mode;
    }

    // The same test, which is final unless its two sides are within their errors of each other:
    // those of eight saddle-point terms, and 4e-5 for the logarithm of u.
    WAVEDICE_FN tentative<bool> test_approximately(double u, uint64_t count) const {
        const float over_mode =
            approximate_log_weight(static_cast<float>(static_cast<int64_t>(count - mode_))) -
            mode_weight_;
        const float gap = over_mode - hardware::log2(static_cast<float>(u)) * (2 * ln_2<float>);
        return {gap > 0, absolute(gap) > absolute(over_mode) * 2e-4f + 2.6e-3f};
    }

    // The first loop sums the terms that matter, relative to P(0).
    WAVEDICE_FN uint32_t search(double u) const {
        double sum = 1;
        double term = 1;
        uint32_t last = 0;
        WAVEDICE_NO_UNROLL
        for (; last < at_most(marked_, sample_) && term > sum * 0x1p-66; ++last) {
            term = unfused_product(term, ratio(last));
            sum += term;
        }
        u = unfused_product(u, sum);
        term = 1;
        uint32_t count = 0;
        WAVEDICE_NO_UNROLL
        for (; count < last && u > term; ++count) {
            u -= term;
            term = unfused_product(term, ratio(count));
        }
        return count;
    }

    // The search in floats, from the point's high word. Each term is within 7e-7 of itself for each
    // step so far, and so are those of approximate_sum_. With the roundings of both sums, the CDF
    // is within 2e-5. The count is final if u is farther than the margin from the steps on both
    // sides.
    WAVEDICE_FN tentative<uint32_t> search_approximately(uint32_t word) const {
        constexpr float margin = 0x1p-15f;
        float u = as_rounded(static_cast<float>(word) * 0x1p-32f - margin) * approximate_sum_;
        float term = 1;
        float count = 0;
        WAVEDICE_NO_UNROLL
        while (u > term && count < 40) {
            u -= term;
            term *= approximate_ratio(count);
            count += 1;
        }
        return {static_cast<uint32_t>(count), term - u > 2 * margin * approximate_sum_};
    }

private:
    // whole + fraction, where the fraction is below 2^12 in size but may be negative.
    struct split_number {
        uint64_t whole;
        double fraction;
    };

    WAVEDICE_CONSTEXPR_FN static double as_double(uint64_t x) { return static_cast<double>(x); }

    // A copy, so that what a rare path derives from it is not kept in registers throughout the
    // caller's loop.
    WAVEDICE_FN hypergeometric_sampler on_rare_path() const {
        hypergeometric_sampler copy = *this;
        copy.marked_ = unhoisted(marked_);
        copy.sample_ = unhoisted(sample_);
        copy.total_ = unhoisted(total_);
        return copy;
    }

    // Makes one proposal and returns whether it is accepted. It sets the count if the proposal is
    // in range.
    WAVEDICE_FN bool attempt(array<uint32_t, 4> words, uint64_t& count) const {
        const auto u = unit_midpoint<double>(word_at<uint64_t>(words));
        const auto v = signed_midpoint<double>(word_at<uint64_t>(words, 2));
        const uint64_t proposal =
            mean_.whole +
            static_cast<uint64_t>(floor_of(fma(v / u, half_width_, mean_.fraction + 0.5)));
        if (proposal > at_most(marked_, sample_)) return false;  // a negative one has wrapped
        count = proposal;
        const auto estimate = test_approximately(u, count);
        return estimate.is_final ? estimate.value : test_exactly(u, count);
    }

    // a b / c. The remainder of an estimate is exact, in 128 bits.
    WAVEDICE_CONSTEXPR_FN static split_number product_over(uint64_t a, uint64_t b, uint64_t c) {
        const double divisor = not_speculated(as_double(c));
        const auto whole = truncated<uint64_t>(as_rounded(as_double(a) * as_double(b)) / divisor);
        const uint64_t lower = a * b - whole * c;
        const uint64_t upper = multiply_high(a, b) - multiply_high(whole, c) -
                               (a * b < whole * c ? 1 : 0) + (lower >> 63);
        return {whole, fma(static_cast<double>(static_cast<int64_t>(upper)), 0x1p64,
                           static_cast<double>(static_cast<int64_t>(lower))) /
                           divisor};
    }

    // A count fixes a 2 by 2 table, and P is the inverse of the product of its cells' factorials.
    // Each cell has 1 added, and the centre is then the first's expected value. Cells 0 and 1 are
    // marked, and cells 0 and 2 are sampled.
    WAVEDICE_CONSTEXPR_FN split_number get_centre() const {
        return product_over(marked_ + 2, sample_ + 2, total_ + 4);
    }
    WAVEDICE_CONSTEXPR_FN uint64_t get_row_sum(int cell) const {
        return cell < 2 ? marked_ : total_ - marked_;
    }
    WAVEDICE_CONSTEXPR_FN uint64_t get_cell(int cell, uint64_t count) const {
        const uint64_t sampled = cell < 2 ? count : sample_ - count;
        return (cell % 2 == 0 ? sampled : get_row_sum(cell) - sampled) + 1;
    }
    WAVEDICE_CONSTEXPR_FN static double get_excess(uint64_t count, split_number centre) {
        return static_cast<double>(static_cast<int64_t>(count + 1 - centre.whole)) -
               centre.fraction;
    }
    WAVEDICE_CONSTEXPR_FN static bool grows_with_count(int cell) { return cell == 0 || cell == 3; }

    // ln P(count), up to a constant.
    WAVEDICE_FN double log_weight(uint64_t count, split_number centre) const {
        const double excess = get_excess(count, centre);
        double sum = 0;
        WAVEDICE_NO_UNROLL
        for (int cell = 0; cell < 4; ++cell) {
            const uint64_t column_sum = cell % 2 == 0 ? sample_ : total_ - sample_;
            sum += saddle_point_term(as_double(get_cell(cell, count)),
                                     as_double(get_row_sum(cell) + 2) * as_double(column_sum + 2) /
                                         as_double(total_ + 4),
                                     grows_with_count(cell) ? excess : -excess);
        }
        return sum;
    }

    // The same for mode + offset, in floats. A cell loses its relative precision only far below a
    // mean of over 2^24, where its term is dominated by the excess.
    WAVEDICE_CONSTEXPR_FN float approximate_log_weight(float offset) const {
        float sum = 0;
        WAVEDICE_UNROLL
        for (int cell = 0; cell < 4; ++cell) {
            const float sign = grows_with_count(cell) ? 1 : -1;
            sum += approximate_saddle_point_term(at_least(mode_cells_[cell] + sign * offset, 1.0f),
                                                 mode_cells_[cell] - sign * mode_excess_,
                                                 sign * (mode_excess_ + offset));
        }
        return sum;
    }

    // P(k + 1) / P(k)
    WAVEDICE_FN double ratio(uint32_t k) const {
        return as_double(marked_ - k) * as_double(sample_ - k) /
               ((k + 1.0) * as_double(total_ - marked_ - sample_ + k + 1));
    }

    WAVEDICE_CONSTEXPR_FN float approximate_ratio(float k) const {
        const auto rest = static_cast<float>(total_ - marked_ - sample_ + 1);
        return hardware::divide(
            (static_cast<float>(marked_) - k) * (static_cast<float>(sample_) - k),
            (k + 1) * (rest + k));
    }

    // 1 / P(0), in floats.
    WAVEDICE_CONSTEXPR_FN float sum_approximately() const {
        float sum = 1;
        float term = 1;
        float count = 0;
        WAVEDICE_NO_UNROLL
        while (term > sum * 0x1p-26f) {
            term *= approximate_ratio(count);
            sum += term;
            count += 1;
        }
        return sum;
    }

    uint64_t marked_;
    uint64_t sample_;
    uint64_t total_;

    float approximate_sum_ = 0;  // for the search

    // For the ratio of uniforms.
    split_number mean_{0, 0};
    double half_width_ = 0;  // 0 for the search
    uint64_t mode_ = 0;
    array<float, 4> mode_cells_{};
    float mode_excess_ = 0;
    float mode_weight_ = 0;
};

}  // namespace wavedice::detail
