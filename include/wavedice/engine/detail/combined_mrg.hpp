#pragma once

#include "jump.hpp"
#include "modular.hpp"
#include "recurrence_engine.hpp"

namespace wavedice::detail {

// Two multiple recursive generators of order 3, combined into outputs from 1 to the first modulus.
// The state is each component's three words, oldest first. RecurrenceT supplies the moduli m1 and
// m2, the seed hash's domain, the jump tables, and the functions `first` and `second`, which
// compute each component's next word.
template <class RecurrenceT>
class combined_mrg : public recurrence_engine<combined_mrg<RecurrenceT>, 6, RecurrenceT::domain> {
    using base = recurrence_engine<combined_mrg, 6, RecurrenceT::domain>;
    using m1 = typename RecurrenceT::m1;
    using m2 = typename RecurrenceT::m2;
    using base::state_;
    friend base;

public:
    using typename base::state_type;
    static constexpr int subsequence_bits = RecurrenceT::subsequence_bits;

    WAVEDICE_FN static constexpr uint32_t(min)() { return 1; }
    WAVEDICE_FN static constexpr uint32_t(max)() { return m1::value; }

    combined_mrg() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(combined_mrg);

    WAVEDICE_FN explicit combined_mrg(uint64_t seed, uint64_t subsequence = 0,
                                      uint64_t offset = 0) {
        state_ = repair(base::hash(seed, 0));
        if (subsequence != 0) discard_subsequences(subsequence);
        if (offset != 0) discard(offset);
    }

    WAVEDICE_FN uint32_t operator()() {
        this->template stop_if_unseeded<3>();
        return step_unchecked();
    }

    // The next output, by code that a compiler can vectorise over several engines.
    WAVEDICE_FN uint32_t step_unchecked() {
        state_ = step(state_);
        const uint32_t difference = state_[2] - state_[5];
        return state_[2] > state_[5] ? difference : difference + m1::value;
    }

    WAVEDICE_FN void discard(uint64_t n) {
        state_ = jump<typename RecurrenceT::offsets>(state_, n);
    }
    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(discard_subsequences);
    WAVEDICE_FN void discard_subsequences(uint64_t n) {
        state_ = jump<typename RecurrenceT::subsequences>(state_, n);
    }
    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(discard_sequences);
    WAVEDICE_FN void discard_sequences(uint64_t n) {
        state_ = jump<typename RecurrenceT::sequences>(state_, n);
    }

    // The tag is each component's newest word, now and two steps later.
    WAVEDICE_FN cache_tag get_cache_tag() const {
        if constexpr (engine_traits<combined_mrg>::bits == 31) {
            const state_type later = step(step(state_));
            return {{state_[2], state_[5], later[2], later[5]}};
        } else {
            return {{state_[2], state_[5]}};
        }
    }
    WAVEDICE_FN bool continues_from(cache_tag tag) const {
        const array<uint32_t, 3> firsts{{state_[2], state_[1], state_[0]}};
        const array<uint32_t, 3> seconds{{state_[5], state_[4], state_[3]}};
        if (has_tagged_pair(tag, firsts, seconds)) return true;
        // With 31-bit outputs, two words take up to four steps.
        return engine_traits<combined_mrg>::bits == 31 &&
               has_tagged_pair({{tag[2], tag[3]}}, firsts, seconds);
    }

private:
    WAVEDICE_FN static state_type step(state_type s) {
        return {{s[1], s[2], RecurrenceT::first(s[0], s[1]), s[4], s[5],
                 RecurrenceT::second(s[3], s[5])}};
    }

    // If x^n = c0 + c1 x + c2 x^2 modulo a component's characteristic polynomial, its state after n
    // steps is that combination of its states after 0, 1 and 2 steps.
    template <class TableT>
    WAVEDICE_LARGE_FN static state_type jump(state_type state, uint64_t n) {
        for_each_jump<TableT>(n, [&](const uint32_t* c) {
            const state_type once = step(state);
            const state_type twice = step(once);
            WAVEDICE_UNROLL
            for (int i = 0; i < 3; ++i) {
                state[i] = m1::dot(c, state[i], once[i], twice[i]);
                state[i + 3] = m2::dot(c + 3, state[i + 3], once[i + 3], twice[i + 3]);
            }
        });
        return state;
    }

    WAVEDICE_FN static state_type repair(state_type words) {
        WAVEDICE_UNROLL
        for (int i = 0; i < 3; ++i) {
            words[i] = m1::reduce_small(words[i]);
            words[i + 3] = m2::reduce_small(words[i + 3]);
        }
        if ((words[0] | words[1] | words[2]) == 0) words[0] = words[1] = words[2] = 12345;
        if ((words[3] | words[4] | words[5]) == 0) words[3] = words[4] = words[5] = 12345;
        return words;
    }
};

}  // namespace wavedice::detail
