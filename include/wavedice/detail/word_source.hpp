// Turns any engine's outputs into uniform 32-bit words, which are all that a distribution sees.
#pragma once

#include "array.hpp"
#include "engine_traits.hpp"
#include "integer.hpp"
#include "registers.hpp"

namespace wavedice::detail {

// The next output, spread over the whole range of its 31, 32 or 64 bits.
template <class EngineT>
WAVEDICE_FN auto next_output(EngineT& engine) {
    using traits = engine_traits<EngineT>;
    using word = typename traits::output;
    constexpr uint64_t missing = (~uint64_t{0} >> (64 - traits::bits)) - traits::span;
    static_assert(missing == 0 || (sizeof(word) == 4 && missing < 256),
                  "wavedice's distributions need an engine with a full 32- or 64-bit range");
    static_assert(is_engine<EngineT>,
                  "wavedice: the argument is not an engine. Pass the engine itself, such as a "
                  "philox4x32, and not a pointer to it or a vendor's state. For a curandState, "
                  "call curand_normal and the other drop-in functions");
    if constexpr (!is_engine<EngineT>) {
        return word{0};
    } else if constexpr (missing == 0) {
        return static_cast<word>(engine() - traits::least);
    } else {
        const auto output = static_cast<word>(engine() - traits::least);
        // An MRG's range is a few values short of a power of two. Spread the gaps evenly, so that
        // they do not all fall in one tail or one table entry.
        return output + multiply_high(output, low(missing << (32 - traits::bits)));
    }
}

// A group of kCount words, made from whole outputs. A 64-bit output gives its low word and then its
// high word, or only the high word if the group needs just one more. With 31-bit outputs, one extra
// output supplies the lowest bit of up to 31 words.
template <int kCount, class EngineT>
WAVEDICE_FN array<uint32_t, kCount> next_group(EngineT& engine) {
    constexpr int per_output = engine_traits<EngineT>::bits == 64 ? 2 : 1;
    constexpr bool is_short = engine_traits<EngineT>::bits == 31;
    if constexpr (is_short && kCount > 31) {
        const auto first = next_group<31>(engine);
        return concatenate(first, next_group<kCount - 31>(engine));
    } else {
        array<uint32_t, kCount> words{};
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; i += per_output) {
            const auto output = next_output(engine);
            if constexpr (is_short && kCount > 1) {
                // nvcc may leave this loop rolled, so it must have no variable index.
                pop_front(words);
                words[kCount - 1] = output;
            } else {
                words[i] = low(output);
                words[at_most(i + per_output, kCount) - 1] = resize_fraction<uint32_t>(output);
            }
        }
        if constexpr (is_short) {
            const uint32_t last_bits = next_output(engine);
            WAVEDICE_UNROLL
            for (int i = 0; i < kCount; ++i) words[i] = words[i] << 1 | (last_bits >> (30 - i) & 1);
        }
        return words;
    }
}

template <class EngineT>
using word_of = typename engine_traits<EngineT>::word;

// The next kGroups groups of kPerGroup words each.
template <int kPerGroup, int kGroups = 1, class EngineT>
WAVEDICE_FN array<word_of<EngineT>, kPerGroup * kGroups> next_words(EngineT& engine) {
    if constexpr (engine_traits<EngineT>::has_batches && engine_traits<EngineT>::bits == 32) {
        return engine.template next<kPerGroup * kGroups>();
    } else {
        array<uint32_t, kPerGroup * kGroups> words;
        WAVEDICE_UNROLL
        for (int group = 0; group < kGroups; ++group) {
            const auto made = next_group<kPerGroup>(engine);
            WAVEDICE_UNROLL
            for (int i = 0; i < kPerGroup; ++i) words[group * kPerGroup + i] = made[i];
        }
        return words;
    }
}

// The 32- or 64-bit word, as wide as a ValueT, that starts at words[first].
template <class ValueT, class WordT, int kCount>
WAVEDICE_FN like<word_for<ValueT>, WordT> word_at(array<WordT, kCount> words, int first = 0) {
    if constexpr (bit_width<ValueT> == 64) {
        return join(words[first], words[first + 1]);
    } else {
        return words[first];
    }
}

// How many of an engine's outputs next_group<kCount> takes.
template <int kCount, class EngineT>
inline constexpr int outputs_for =
    engine_traits<EngineT>::bits == 64
        ? (kCount + 1) / 2
        : kCount + (engine_traits<EngineT>::bits == 31 ? (kCount + 30) / 31 : 0);

// The cap on a rejection loop. Every sampler accepts more than half of its proposals, so only a
// broken engine reaches it.
inline constexpr int max_attempts = 128;

template <class WordT>
inline constexpr int words_in_one = sizeof(WordT) == 8 ? 2 : 1;

template <class ValueT>
inline constexpr int parts_of_word = sizeof(ValueT) < 4 ? 32 / bit_width<ValueT> : 1;

}  // namespace wavedice::detail
