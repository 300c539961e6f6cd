#pragma once

#include "detail/counter_engine.hpp"

namespace wavedice {

namespace detail {

// Threefry, from the paper that detail/philox_block.hpp cites: Threefish's rounds with no tweak.
template <int kWords, class WordT, int kRounds>
struct threefry_cipher {
    using word = WordT;
    static constexpr int words = kWords;
    static constexpr uint32_t identity = kRounds << 16 | kWords << 8 | bit_width<WordT>;

    // Key word i is the seed shifted right by 64 i / kWords, as in rocRAND.
    WAVEDICE_FN static array<WordT, kWords> block(array<WordT, kWords> x, uint64_t seed) {
        array<WordT, kWords + 1> key;
        key[kWords] = resize_fraction<WordT>(uint64_t{0x1BD11BDAA9FC1A22});
        WAVEDICE_UNROLL
        for (int i = 0; i < kWords; ++i) {
            key[i] = repeated_addend(static_cast<WordT>(seed >> 64 / kWords * i));
            key[kWords] ^= key[i];
            x[i] += key[i];
        }
        WAVEDICE_UNROLL
        for (int round = 0; round < kRounds; ++round) {
            WAVEDICE_UNROLL
            for (int pair = 0; pair < kWords / 2; ++pair) {
                const int partner = (2 * pair + 1 + 2 * round) % kWords;
                const int bits = rotation(round, pair);
                x[2 * pair] += x[partner];
                x[partner] =
                    (x[partner] << bits | x[partner] >> (bit_width<WordT> - bits)) ^ x[2 * pair];
            }
            if (round % 4 != 3) continue;
            const int injection = round / 4 + 1;
            WAVEDICE_UNROLL
            for (int i = 0; i < kWords; ++i) x[i] += key[(injection + i) % (kWords + 1)];
            x[kWords - 1] += static_cast<WordT>(injection);
        }
        return x;
    }

private:
    // The rotation distances: one byte for each of eight rounds, with the first round's lowest.
    WAVEDICE_FN static constexpr int rotation(int round, int pair) {
        constexpr bool wide = sizeof(WordT) == 8;
        uint64_t bytes = wide ? 0x1518'2010'1F0C'2A10 : 0x1810'1D11'061A'0F0D;
        if (kWords == 4 && pair == 0) bytes = wide ? 0x203A'2E19'0517'340E : 0x1219'1106'170D'0B0A;
        if (kWords == 4 && pair == 1) bytes = wide ? 0x2016'0C21'2528'3910 : 0x140A'0B14'051B'151A;
        return static_cast<int>(bytes >> round % 8 * 8 & 0xff);
    }
};

}  // namespace detail

/// The counter-based Threefry, with kWords words of type WordT in a block. The subsequence is the
/// upper half of the counter, so threefry2x32's have 2^33 outputs each, and from number 2^32 on
/// they have keys of their own.
template <int kWords, class WordT, int kRounds = 20>
using threefry_engine = detail::counter_engine<detail::threefry_cipher<kWords, WordT, kRounds>>;

using threefry2x32 = threefry_engine<2, uint32_t>;
using threefry2x64 = threefry_engine<2, uint64_t>;
using threefry4x32 = threefry_engine<4, uint32_t>;
using threefry4x64 = threefry_engine<4, uint64_t>;

}  // namespace wavedice
