// Arithmetic on pairs of 32-bit words.
#pragma once

#include "platform/intrinsics.hpp"

namespace wavedice::detail {

WAVEDICE_FN constexpr uint32_t low(uint64_t x) { return static_cast<uint32_t>(x); }
WAVEDICE_FN constexpr uint32_t high(uint64_t x) { return static_cast<uint32_t>(x >> 32); }

WAVEDICE_FN constexpr uint64_t join(uint32_t low_word, uint32_t high_word) {
    return uint64_t{high_word} << 32 | low_word;
}

WAVEDICE_FN uint32_t multiply_high(uint32_t a, uint32_t b) { return high(multiply_wide(a, b)); }

WAVEDICE_FN uint64_t multiply_low_words(uint64_t a, uint64_t b) {
    return multiply_wide(low(a), low(b));
}

// The finaliser of SplitMix64, a bijection that leaves 0 alone: G. Steele, D. Lea and C. Flood
// (2014), with D. Stafford's constants.
WAVEDICE_FN constexpr uint64_t mix_bits(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

template <class WordT>
WAVEDICE_FN WordT shift_left_once(WordT x) {
    return x << 1;
}
// Shifts each half by itself. For a 64-bit shift, AMD's compiler first moves both into a register
// pair.
WAVEDICE_FN uint64_t shift_left_once(uint64_t x) {
    return join(low(x) << 1, opaque(high(x) << 1 | low(x) >> 31));
}

// Reads x as the fraction x / 2^width, and gives that in ToT's width. A narrower result is
// truncated. A wider one is the midpoint between x and x + 1.
template <class ToT, class FromT>
WAVEDICE_FN constexpr ToT resize_fraction(FromT x) {
    if constexpr (bit_width<ToT> <= bit_width<FromT>) {
        return static_cast<ToT>(x >> (bit_width<FromT> - bit_width<ToT>));
    } else {
        return static_cast<ToT>((ToT{x} << 1 | 1) << (bit_width<ToT> - bit_width<FromT> - 1));
    }
}

}  // namespace wavedice::detail
