#pragma once

#include "detail/jump.hpp"
#include "detail/mwc_arithmetic.hpp"
#include "detail/recurrence_engine.hpp"
#include "detail/tables/mwc128x_jumps.hpp"

namespace wavedice {

/// S. Vigna's multiply-with-carry generator MWC128X/32: one multiplication and one XOR per output,
/// with a period of about 2^127. The state words are x, y, z and the carry c.
///
/// States that are arithmetically related give correlated streams, so each (seed, subsequence)
/// is hashed to a state of its own.
class mwc128x : public detail::recurrence_engine<mwc128x, 4, detail::hash_domain::mwc128x> {
    friend recurrence_engine;

public:
    static constexpr bool has_batches = detail::is_nvidia_code;  // elsewhere, next() is no faster

    mwc128x() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(mwc128x);

    WAVEDICE_FN explicit mwc128x(uint64_t seed, uint64_t subsequence = 0, uint64_t offset = 0) {
        state_ = hash(seed, subsequence);
        state_[3] = 1 + detail::multiply_high(state_[3], detail::mwc::multiplier - 2);
        if (offset != 0) discard(offset);
    }

    WAVEDICE_FN result_type operator()() {
        stop_if_unseeded<4>();
        wide_state wide = widened(state_.data());
        const uint64_t output = detail::mwc::step(wide);
        state_ = narrowed(wide);
        return detail::low(output);
    }

    /// The next kCount outputs.
    template <int kCount>
    WAVEDICE_FN array<uint32_t, kCount> next() {
        stop_if_unseeded<4>();
        array<uint32_t, kCount> outputs;
        WAVEDICE_UNROLL
        for (int i = 0; i + 1 < kCount; i += 2) {
            // Two steps are one product. The carry between them is what the second step added.
            constexpr uint32_t factor = detail::mwc::multiplier;
            const auto [x, y, z, carry] = state_;
            array<uint32_t, 3> words;
            detail::multiply_add_pair(x, y, factor, carry, words.data());
            outputs[i] = z ^ carry;
            outputs[i + 1] = words[0] ^ (words[1] - detail::low(detail::multiply_wide(y, factor)));
            state_ = {{z, words[0], words[1], words[2]}};
        }
        if constexpr (kCount % 2 == 1) outputs[kCount - 1] = (*this)();
        return outputs;
    }

    WAVEDICE_FN void discard(uint64_t n) { state_ = jump(state_, n); }

    // The tag is z, and the word that the next step will make.
    WAVEDICE_FN detail::cache_tag get_cache_tag() const { return {{state_[2], get_next_word()}}; }
    WAVEDICE_FN bool continues_from(detail::cache_tag tag) const {
        return detail::has_tagged_pair<3>(tag, {{state_[2], state_[1], state_[0]}},
                                          {{get_next_word(), state_[2], state_[1]}});
    }

private:
    using wide_state = array<uint64_t, 4>;

    WAVEDICE_FN static wide_state widened(const uint32_t* s) { return {{s[0], s[1], s[2], s[3]}}; }
    WAVEDICE_FN static state_type narrowed(wide_state s) {
        return {{detail::low(s[0]), detail::low(s[1]), detail::low(s[2]), detail::low(s[3])}};
    }

    WAVEDICE_FN uint32_t get_next_word() const {
        return state_[0] * detail::mwc::multiplier + state_[3];
    }

    WAVEDICE_LARGE_FN static state_type jump(state_type state, uint64_t n) {
        detail::for_each_jump<detail::tables::mwc128x_offsets>(n, [&](const uint32_t* factor) {
            state =
                narrowed(detail::mwc::montgomery_product(widened(state.data()), widened(factor)));
        });
        return state;
    }

    WAVEDICE_FN static state_type repair(state_type words) {
        words = narrowed(detail::mwc::reduce(widened(words.data())));
        if (words == state_type{}) words[3] = 1;
        return words;
    }
};

}  // namespace wavedice
