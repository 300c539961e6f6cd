#pragma once

#include "../../detail/integer.hpp"

namespace wavedice::detail {

// Arithmetic modulo m = 2^kBits - kGap. Since 2^kBits is congruent to kGap, no division is needed.
template <int kBits, uint32_t kGap>
struct near_word_modulus {
    static_assert((kBits == 31 || kBits == 32) && kGap < 1U << 15);
    static constexpr uint32_t mask = ~0U >> (32 - kBits);
    static constexpr uint32_t value = mask - kGap + 1;

    // A partial reduction: the result is congruent to x, and below (x >> kBits) kGap + 2^kBits.
    WAVEDICE_FN static uint64_t fold(uint64_t x) {
        return multiply_wide(low(x >> kBits), kGap) + (low(x) & mask);
    }

    // x mod m, where (x >> kBits) kGap < 2^31 - 2^16.
    WAVEDICE_FN static uint32_t reduce_small(uint64_t x) {
        const uint32_t folded = low(x >> kBits) * kGap + (low(x) & mask);
        // With 32 bits the sum itself may wrap. Adding kGap wraps exactly when m must be
        // subtracted.
        if constexpr (kBits == 32) return folded + kGap < low(x) ? folded + kGap : folded;
        return at_most(folded, folded - value);
    }

    // x mod m, where x < 2^56. The estimate's high word is the quotient or one less. opaque() is
    // there because AMD's compiler turns a multiply-add into four instructions if it knows that the
    // factors have few bits.
    WAVEDICE_FN static uint32_t reduce_large(uint64_t x) {
        static_assert(kBits == 32);
        const uint64_t estimate = multiply_wide(opaque(high(x)), kGap) + x;
        const uint32_t folded = high(estimate) * kGap + low(x);
        return folded + kGap < low(estimate) ? folded + kGap : folded;
    }

    WAVEDICE_FN static uint32_t dot(const uint32_t* a, uint32_t b0, uint32_t b1, uint32_t b2) {
        return reduce_small(fold(fold(multiply_wide(a[0], b0)) + fold(multiply_wide(a[1], b1)) +
                                 fold(multiply_wide(a[2], b2))));
    }
};

}  // namespace wavedice::detail
