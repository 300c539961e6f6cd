// Draws a token from each row of logits by the Gumbel-max method: the winner is the column with the
// largest score, logit / temperature - ln E, where each E is an independent exponential value. A
// maximum does not depend on how a row is shared between threads.
//
// E comes from an 80-bit uniform. One pass over the row takes only the top 16 bits of each, which
// bound its score in a few float instructions. Only the few columns that may still win get their
// other bits, and their exact scores in portable doubles.
#pragma once

#include "../detail/math/elementary.hpp"
#include "../stream/stream.hpp"
#include "element.hpp"

namespace wavedice::detail {

inline constexpr uint32_t no_token = ~0U;

struct token_candidate {
    double score;
    double noise;  // decides between equal logits that are so large that the score has lost it
    uint32_t column;

    WAVEDICE_FN static token_candidate none() { return {-0x1p1000, 0, no_token}; }
    WAVEDICE_FN static token_candidate of_a_nan() { return {0x1p1000, 0, no_token}; }

    WAVEDICE_FN friend token_candidate better(token_candidate a, token_candidate b) {
        const bool keeps = a.score != b.score   ? a.score > b.score
                           : a.noise != b.noise ? a.noise > b.noise
                                                : a.column < b.column;
        return {keeps ? a.score : b.score, keeps ? a.noise : b.noise, keeps ? a.column : b.column};
    }
};

// A chunk is the 8 columns that share a Philox block. They are 32 apart, so that a warp's loads
// coalesce at any alignment. A thread takes the chunks first, first + step, and so on.
struct chunk_share {
    uint32_t first;
    uint32_t step;
};

// What the pass leaves with a thread: upper bounds on the scores in its best chunk and in the rest,
// and a lower bound on the best score.
struct token_survey {
    float top;
    float runner_up;
    uint32_t top_chunk;
    float floor;
    bool has_nan;
};

template <class LogitT>
struct token_row {
    static constexpr int chunk_size = 8;
    static constexpr uint32_t spacing = 32;
    static constexpr uint32_t tile = chunk_size * spacing;
    static constexpr float lowest = -real_traits<float>::largest;

    const LogitT* logits;
    uint32_t columns;
    double scale;  // log2(e) / temperature, or 0 for the argmax; scores are in base 2
    array<uint32_t, 4> key;

    WAVEDICE_FN token_survey survey(chunk_share own) const {
        token_survey found{lowest, lowest, own.first, lowest, false};
        WAVEDICE_NO_UNROLL
        for (uint32_t chunk = own.first; column_of(chunk) < columns; chunk += own.step) {
            const auto x = load(chunk);
            const auto coarse = coarse_bits(chunk);
            float bound = lowest;
            float sum = 0;
            WAVEDICE_UNROLL
            for (int i = 0; i < chunk_size; ++i) {
                sum += x[i];
                bound = at_least(upper_bound(x[i], coarse[i]), bound);
            }
            if (!WAVEDICE_USUALLY(!is_nan(sum))) {
                WAVEDICE_UNROLL
                for (int i = 0; i < chunk_size; ++i) found.has_nan |= is_nan(x[i]);
            }
            if (bound > found.top) found.top_chunk = chunk;
            found.runner_up = at_least(at_most(bound, found.top), found.runner_up);
            found.top = at_least(bound, found.top);
        }
        const auto x = load(found.top_chunk);
        const auto coarse = coarse_bits(found.top_chunk);
        WAVEDICE_UNROLL
        for (int i = 0; i < chunk_size; ++i)
            found.floor = at_least(lower_bound(x[i], coarse[i]), found.floor);
        return found;
    }

    // The best of a thread's columns, given the largest floor of all the row's threads.
    WAVEDICE_FN token_candidate best(chunk_share own, token_survey found, float floor) const {
        if (found.has_nan) return token_candidate::of_a_nan();
        // This allows for the bounds' rounding errors, and for their overflow.
        floor = at_most(floor, 0x1p120f);
        const bool takes_all = floor < -0x1p120f;
        const float least = takes_all ? 0 : floor - (absolute(floor) * 0x1p-20f + 0x1p-10f);
        token_candidate winner = token_candidate::none();
        if (!takes_all && found.top < least) return winner;
        if (!takes_all && found.runner_up < least) own = {found.top_chunk, 0};

        WAVEDICE_NO_UNROLL
        for (uint32_t chunk = own.first; column_of(chunk) < columns; chunk += own.step) {
            auto x = load(chunk);
            auto coarse = coarse_bits(chunk);
            WAVEDICE_NO_UNROLL
            for (uint32_t i = 0; i < chunk_size; ++i) {
                const float logit = pop_front(x);
                const uint32_t bits = pop_front(coarse);
                if (takes_all || upper_bound(logit, bits) >= least)
                    winner = better(winner, exactly(column_of(chunk) + i * spacing, logit, bits));
            }
            if (own.step == 0) break;
        }
        return winner;
    }

private:
    WAVEDICE_FN static uint32_t column_of(uint32_t chunk) {
        return chunk / spacing * tile + chunk % spacing;
    }

    // Columns past the end are -infinity.
    WAVEDICE_FN array<float, chunk_size> load(uint32_t chunk) const {
        const uint32_t first = column_of(chunk);
        const auto* from = reinterpret_cast<const element<LogitT>*>(logits);
        const auto entry = [&](int i) {
            return as_float(from[size_t{first} + static_cast<size_t>(i) * spacing]);
        };
        if (WAVEDICE_USUALLY(first + tile - spacing < columns)) return collect<chunk_size>(entry);
        return collect<chunk_size>([&](int i) {
            return first + static_cast<uint32_t>(i) * spacing < columns ? entry(i)
                                                                        : -infinite<float>();
        });
    }

    WAVEDICE_FN static float as_float(element<LogitT> logit) {
        if constexpr (!is_narrow_float<LogitT>) {
            return detail::bit_cast<float>(logit);
        } else if constexpr (is_same<format<LogitT>, brain16>) {
            return bit_cast<float>(uint32_t{detail::bit_cast<uint16_t>(logit)} << 16);
        } else {
#if defined(WAVEDICE_GPU_INSTRUCTIONS)
            return instruction::from_half(detail::bit_cast<uint16_t>(logit));
#else
            return binary16::decode(detail::bit_cast<uint16_t>(logit));
#endif
        }
    }

    WAVEDICE_FN array<uint32_t, 4> block(uint32_t number, uint32_t purpose) const {
        return philox_block<10>(array<uint32_t, 4>{{number, purpose, key[2], key[3]}},
                                join(key[0], key[1]));
    }

    WAVEDICE_FN array<uint32_t, chunk_size> coarse_bits(uint32_t chunk) const {
        array<uint32_t, 4> words{{~0U, ~0U, ~0U, ~0U}};
        if (scale != 0) words = block(chunk, 0);
        return collect<chunk_size>([&](int i) { return words[i / 2] >> i % 2 * 16 & 0xffff; });
    }

    // log2(n / 2^16) for an n up to 2^16, or up to 0.087 less. For 0 it is about -100. It is
    // written for a GPU's float units, since Philox keeps the integer ones busy.
    WAVEDICE_FN static float approximate_log2(uint32_t n) {
        const float x = as_rounded(bit_cast<float>(bits_of(0x1p7f) | n) - 0x1p7f) + 0x1p-100f;
        if constexpr (is_device_code) {
            return hardware::log2(x);
        } else {
            return static_cast<float>(bit_cast<int32_t>(x)) * 0x1p-23f - 127;
        }
    }
    WAVEDICE_FN float float_scale() const { return scale == 0 ? 1 : static_cast<float>(scale); }

    // With E = -ln(1 - u), u <= E <= u / (1 - u). For the argmax the bits are all ones, so both
    // bounds are close to the logit.
    WAVEDICE_FN float upper_bound(float logit, uint32_t coarse) const {
        return fma(logit, float_scale(), -approximate_log2(coarse));
    }
    WAVEDICE_FN float lower_bound(float logit, uint32_t coarse) const {
        const float noise =
            approximate_log2(0xffff - coarse) - approximate_log2(coarse + 1) - 0.09f;
        return fma(logit, float_scale(), scale == 0 ? 0 : noise);
    }

    WAVEDICE_FN token_candidate exactly(uint32_t column, float logit, uint32_t coarse) const {
        const bool is_negative = bit_cast<int32_t>(testable(bits_of(logit))) < 0;
        if (!is_finite(logit) && is_negative) return token_candidate::none();
        const double x = is_finite(logit) ? exactly_widened(logit) : 0x1p200;
        if (scale == 0) return {x, 0, column};
        const auto fine = tails<double>::of(word_at<uint64_t>(block(column, 1)));
        const tails<double> u{fma(fine.lower, 0x1p-16, coarse * 0x1p-16),
                              fma(fine.upper, 0x1p-16, (0xffff - coarse) * 0x1p-16)};
        const double noise = -portable::log2(
            minus_ln<portable>(tails<double>{u.lower < 0.5 ? 1 - u.lower : u.upper, u.lower}));
        return {fma(x, scale, noise), noise, column};
    }

    // A subnormal counts as 0, whether or not the processor flushes it.
    WAVEDICE_FN static double exactly_widened(float x) {
        return (bits_of(x) & real_traits<float>::infinity_bits) == 0 ? 0 : double{x};
    }
};

// FromT is a stream, or a pointer to one in device memory.
template <class FromT, class LogitT>
struct token_job {
    static_assert(is_same<LogitT, float> || is_one_of<format<LogitT>, binary16, brain16>,
                  "logits must be float, half or bfloat16");

    FromT from;
    uint64_t first;
    const LogitT* logits;
    uint64_t rows;
    uint32_t columns;
    double scale;
    uint32_t* tokens;

    // A row takes up one position of the stream, as a value of a rejecting distribution does.
    WAVEDICE_FN token_row<LogitT> row(uint64_t number) const {
        auto key =
            child_key_of<token_candidate, hash_domain::logits>(stream_of(from), first + number);
        return {logits + number * columns, columns, scale, key.next()};
    }

private:
    template <class StreamT>
    WAVEDICE_FN static StreamT stream_of(const StreamT& s) {
        return s;
    }
    template <class StreamT>
    WAVEDICE_FN static StreamT stream_of(const StreamT* on_device) {
        return *on_device;
    }
};

}  // namespace wavedice::detail
