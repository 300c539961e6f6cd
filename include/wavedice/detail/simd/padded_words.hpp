// Host code: integer.hpp's arithmetic on pairs of words, for SIMD vectors.
#pragma once

#include "shuffles.hpp"

namespace wavedice::detail {

// A 32-bit word in the low half of each 64-bit lane, which is how the vector multiplier takes it.
// The high halves hold garbage. Unless these functions are forced inline, GCC may copy the vectors
// in 16-byte pieces, which halves the speed of Philox.
template <class ShapeT>
struct padded_words {
    using wide = lanes<uint64_t, ShapeT>;
    wide bits;

    // The word, put in the low bits of the double 2^52, makes 2^52 + word.
    WAVEDICE_HOST_FN explicit operator lanes<double, ShapeT>() const {
        return bit_cast<lanes<double, ShapeT>>((bits & ~0U) | bits_of(0x1p52)) - 0x1p52;
    }

    WAVEDICE_HOST_FN friend wide multiply_wide(const padded_words& a, uint32_t b) {
        return multiply_low_words(a.bits, b);
    }
    WAVEDICE_HOST_FN friend padded_words operator^(const padded_words& a, const padded_words& b) {
        return {a.bits ^ b.bits};
    }
    WAVEDICE_HOST_FN friend padded_words operator^(const padded_words& a, uint32_t b) {
        return {a.bits ^ b};
    }
    WAVEDICE_HOST_FN friend wide join(const padded_words& a, const padded_words& b) {
        using words = lanes<uint32_t, typename ShapeT::doubled>;
        return bit_cast<wide>(
            words::template shuffle<low_halves>(bit_cast<words>(a), bit_cast<words>(b)));
    }
};

template <class ShapeT>
struct lane_traits<padded_words<ShapeT>> : lane_traits<lanes<uint32_t, ShapeT>> {};

template <class ShapeT>
WAVEDICE_HOST_FN padded_words<ShapeT> low(const lanes<uint64_t, ShapeT>& x) {
    return {x};
}
template <class ShapeT>
WAVEDICE_HOST_FN padded_words<ShapeT> high(const lanes<uint64_t, ShapeT>& x) {
    return {x >> 32};
}

template <class ShapeT>
WAVEDICE_HOST_FN auto multiply_high(const lanes<uint32_t, ShapeT>& a, uint32_t b) {
    const auto pairs = bit_cast<lanes<uint64_t, typename ShapeT::halved>>(a);
    return bit_cast<lanes<uint32_t, ShapeT>>(multiply_low_words(pairs, b) >> 32 |
                                             (multiply_low_words(pairs >> 32, b) & join(0, ~0U)));
}
template <class ShapeT>
WAVEDICE_HOST_FN auto multiply_high(const lanes<uint64_t, ShapeT>& a, uint64_t b) {
    const auto first = multiply_low_words(a >> 32, b) + (multiply_low_words(a, b) >> 32);
    const auto second = multiply_low_words(a, b >> 32) + (first & ~0U);
    return multiply_low_words(a >> 32, b >> 32) + (first >> 32) + (second >> 32);
}

}  // namespace wavedice::detail
