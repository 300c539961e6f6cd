// The arithmetic of MWC128X. A state is the words x, y, z and the carry c, each in a WideT: a
// 64-bit integer or a SIMD vector of them. If the state is read as one 128-bit number, each step
// divides it by 2^32 modulo p, where p = A 2^96 - 1.
#pragma once

#include "../../detail/array.hpp"
#include "../../detail/branches.hpp"
#include "../../detail/integer.hpp"

namespace wavedice::detail::mwc {

inline constexpr uint32_t multiplier = 0xffcccc66;  // A
inline constexpr uint64_t word_mask = 0xffffffff;

// Only the low 32 bits of the output, x, y and z are meaningful. Their high bits are not cleared.
template <class WideT>
WAVEDICE_FN WideT step(array<WideT, 4>& s) {
    const WideT output = s[2] ^ s[3];
    const WideT t = multiply_low_words(s[0], uint64_t{multiplier}) + s[3];
    s = {{s[1], s[2], t, t >> 32}};
    return output;
}

// x mod p, for x < 2 p. The top word of x may have 33 bits. x - p is computed as x + 1 - A 2^96.
template <class WideT>
WAVEDICE_FN array<WideT, 4> reduce(array<WideT, 4> x) {
    array<WideT, 4> next = x;
    next[0] = x[0] + 1;
    WAVEDICE_UNROLL
    for (int i = 1; i < 4; ++i) next[i] = x[i] + (next[i - 1] >> 32);
    const auto is_below = next[3] < uint64_t{multiplier};
    next[3] = next[3] - uint64_t{multiplier};
    WAVEDICE_UNROLL
    for (int i = 0; i < 4; ++i) x[i] = select(is_below, x[i], next[i] & uint64_t{word_mask});
    return x;
}

// The Montgomery product a b / 2^128 modulo p. Since A 2^96 = 1 modulo p, dividing by 2^32 shifts
// the words down by one, and adds A times the old low word at 2^64.
template <class WideT>
WAVEDICE_FN array<WideT, 4> montgomery_product(array<WideT, 4> a, array<WideT, 4> b) {
    const auto mask = WideT(uint64_t{word_mask});
    array<WideT, 4> sum{};
    WAVEDICE_UNROLL
    for (int j = 0; j < 4; ++j) {
        const WideT first = multiply_low_words(a[0], b[j]) + sum[0];
        const WideT second = multiply_low_words(a[1], b[j]) + sum[1] + (first >> 32);
        const WideT third = multiply_low_words(a[2], b[j]) + sum[2] + (second >> 32);
        const WideT fourth = multiply_low_words(a[3], b[j]) + (sum[3] & mask) + (third >> 32);
        const WideT moved = multiply_low_words(first, uint64_t{multiplier}) + (fourth & mask);
        sum = {{second & mask, third & mask, moved & mask,
                (sum[3] >> 32) + (fourth >> 32) + (moved >> 32)}};
    }
    return reduce(sum);
}

}  // namespace wavedice::detail::mwc
