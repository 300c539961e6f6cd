#pragma once

#include "array.hpp"
#include "integer.hpp"

namespace wavedice::detail {

inline constexpr uint64_t philox_key_step = 0xBB67AE85'9E3779B9;

template <class WideT>
WAVEDICE_FN auto counter_of(const WideT& lower, const WideT& upper) {
    return array<decltype(low(lower)), 4>{{low(lower), high(lower), low(upper), high(upper)}};
}

// The Philox4x32 bijection of J. Salmon, M. Moraes, R. Dror and D. Shaw, "Parallel random numbers:
// as easy as 1, 2, 3" (2011). Each half of the key grows by its half of key_step every round.
template <int kRounds, class WordT>
WAVEDICE_FN array<WordT, 4> philox_block(array<WordT, 4> c, uint64_t key,
                                         uint64_t key_step = philox_key_step) {
    uint32_t k0 = low(key);
    uint32_t k1 = high(key);
    WAVEDICE_UNROLL
    for (int round = 0; round < kRounds; ++round) {
        const auto p = multiply_wide(c[0], 0xD2511F53U);
        const auto q = multiply_wide(c[2], 0xCD9E8D57U);
        c = {{high(q) ^ c[1] ^ k0, low(q), high(p) ^ c[3] ^ k1, low(p)}};
        k0 += low(key_step);
        k1 += high(key_step);
    }
    return c;
}

}  // namespace wavedice::detail
