#pragma once

#include "cache_tag.hpp"
#include "philox_block.hpp"
#include "registers.hpp"

namespace wavedice::detail {

// Domain separation: each use of the hash has a number of its own. The numbers are part of the
// streams: never change one.
enum class hash_domain : uint32_t {
    mwc128x = 1,
    xorwow = 2,
    mrg32k3a = 3,
    taus_lcg = 4,
    mrg31k3p = 5,
    lfsr113 = 6,
    sobol_scramble = 7,
    fold_in = 8,
    child = 9,
    overflow = 10,
    owen_scramble = 11,
    permutation = 12,
    split = 13,
    keyed = 14,
    engine_split = 15,
    owen_point = 16,
    logits = 17,
    overflow_key = 18,
    overflow_words = 19,
};

// Philox4x32-10, with a step between round keys that depends on the domain and on a 56-bit tweak.
// No seed of the Philox engine, and no other domain or tweak, has the same round keys.
template <class WideT>
WAVEDICE_FN auto keyed_hash(hash_domain domain, uint64_t key, WideT a, same<WideT> b,
                            uint64_t tweak = 0) {
    const uint64_t key_step =
        philox_key_step * (2 * (static_cast<uint64_t>(domain) + (tweak << 7)) + 1);
    return philox_block<10>(counter_of(a, b), key, key_step);
}

// The keyed hash in counter mode, where the tweak counts the blocks.
template <hash_domain kDomain>
struct hash_blocks {
    uint64_t key;
    uint64_t first;
    uint64_t second;
    uint64_t tweak;

    WAVEDICE_FN array<uint32_t, 4> next() { return next_at(uint64_t{0}); }

    WAVEDICE_FN counter_position get_position(uint32_t buffered_count) const {
        const uint64_t key_hash = mix_bits(key + static_cast<uint64_t>(kDomain) * philox_key_step);
        return {mix_bits(key_hash + first) + second, tweak, buffered_count};
    }

    // The next block for `first + distance`. The distance may be a SIMD vector.
    template <class WideT>
    WAVEDICE_FN auto next_at(const WideT& distance) {
        return keyed_hash(kDomain, key, distance + first, second, tweak++);
    }

    template <int kCount>
    WAVEDICE_FN array<uint32_t, 4 * kCount> operator()(constant<kCount> /*blocks*/) {
        const auto block = next();
        if constexpr (kCount == 1) {
            return block;
        } else {
            return concatenate(block, (*this)(constant<kCount - 1>{}));
        }
    }
};

// Hashes 128 bits into kWords words. Each block is a bijection, so distinct inputs give distinct
// blocks.
template <int kWords>
WAVEDICE_FN array<uint32_t, kWords> seed_hash(hash_domain domain, uint64_t seed,
                                              uint64_t subsequence) {
    array<uint32_t, kWords> out;
    WAVEDICE_UNROLL
    for (int first = 0; first < kWords; first += 4) {
        const auto block = keyed_hash(domain, static_cast<uint64_t>(first / 4), subsequence, seed);
        WAVEDICE_UNROLL
        for (int i = 0; i < 4; ++i) {
            if (first + i < kWords) out[first + i] = block[i];
        }
    }
    return out;
}

}  // namespace wavedice::detail
