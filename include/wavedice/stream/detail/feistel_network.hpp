#pragma once

#include "../../detail/array.hpp"
#include "../../detail/branches.hpp"
#include "../../detail/integer.hpp"

namespace wavedice::detail {

// A keyed bijection of 0 to n - 1. It is a Feistel network on a rectangle of 2^k by about n / 2^k
// indices, with cycle walking for results from n on: J. Black and P. Rogaway, "Ciphers with
// arbitrary finite domains" (2002). The rounds add, since XOR would give only even permutations. A
// smaller rectangle mixes less in a round, so it gets more rounds.
class feistel_network {
public:
    WAVEDICE_FN feistel_network(uint64_t n, array<uint64_t, 2> keys) : size_(n), keys_(keys) {
        if (n == 0 || n > uint64_t{1} << 63) return;
        while ((n - 1) >> low_bits_ >> low_bits_ != 0) ++low_bits_;
        height_ = at_least(low((n - 1) >> low_bits_) + 1, 2U);
        // Two indices keep their difference through a pair of rounds with probability 1 / height.
        round_pairs_ = 3 + 24 / (at_least(low_bits_, 3U) - 2);
    }

    WAVEDICE_FN uint64_t size() const { return size_; }

    // IndexT is a 64-bit integer, or a SIMD vector of them. Each coordinate in the rectangle has 32
    // bits.
    template <bool kForward, class IndexT>
    WAVEDICE_FN IndexT walk(IndexT index) const {
        using side = conditional<is_lanes<IndexT>, IndexT, uint32_t>;
        const auto shift = static_cast<int>(low_bits_);
        like<bool, IndexT> walking = true;
        do {
            side x = static_cast<side>(index) & mask();
            auto y = static_cast<side>(index >> shift);
            WAVEDICE_NO_UNROLL
            for (uint32_t step = 0; step < round_pairs_; ++step) {
                const uint32_t round = 2 * (kForward ? step : round_pairs_ - 1 - step);
                if constexpr (kForward) {
                    x = (x + hash(round, y)) & mask();
                    y = wrap(y + below_height(hash(round + 1, x)));
                } else {
                    y = wrap(y + height_ - below_height(hash(round + 1, x)));
                    x = (x - hash(round, y)) & mask();
                }
            }
            index = select(walking, IndexT{y} << shift | x, index);
            walking = index >= size_;
        } while (any_of(walking));
        return index;
    }

private:
    // The multipliers and shifts of SplitMix64's finaliser (D. Stafford's variant 13).
    template <class SideT>
    WAVEDICE_FN SideT hash(uint32_t round, SideT side) const {
        auto z = keys_[0] + (side | join(0, round)) * 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 + keys_[1];
        return static_cast<SideT>((z ^ z >> 27) * 0x94D049BB133111EB >> 32);
    }

    template <class SideT>
    WAVEDICE_FN SideT below_height(SideT word) const {
        return static_cast<SideT>(multiply_low_words(word, height_) >> 32);
    }
    template <class SideT>
    WAVEDICE_FN SideT wrap(SideT y) const {
        return select(y >= height_, y - height_, y);
    }
    WAVEDICE_FN uint32_t mask() const { return ~0U >> (32 - low_bits_); }

    uint64_t size_;
    array<uint64_t, 2> keys_;
    uint32_t low_bits_ = 1;
    uint32_t height_ = 2;  // at most 2^31
    uint32_t round_pairs_ = 0;
};

}  // namespace wavedice::detail
