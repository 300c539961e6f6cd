// Host code: ways to rearrange the lanes of SIMD vectors.
#pragma once

#include "lanes.hpp"

namespace wavedice::detail {

// The patterns for shuffle. This one takes the even lanes of a and b in turn.
struct low_halves {
    static constexpr unsigned of(size_t lane, unsigned count) {
        return low(lane) / 2 * 2 + low(lane) % 2 * count;
    }
};
// Every second lane of `a ++ b`, from lane kFirst.
template <unsigned kFirst>
struct alternate {
    static constexpr unsigned of(size_t lane, unsigned /*count*/) { return 2 * low(lane) + kFirst; }
};
// The lanes of one half of a and of b, in turn.
template <unsigned kHalf>
struct interleave {
    static constexpr unsigned of(size_t lane, unsigned count) {
        return low(lane) / 2 + low(lane) % 2 * count + kHalf * count / 2;
    }
};

// Result i has every kCount-th lane of the inputs, from lane i on.
template <class LanesT, int kCount>
WAVEDICE_SIMD_FN array<LanesT, kCount> deinterleave(array<LanesT, kCount> in) {
    static_assert((kCount & (kCount - 1)) == 0);
    WAVEDICE_UNROLL
    for (int stride = 1; stride < kCount; stride *= 2) {
        const array<LanesT, kCount> before = in;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount / 2; ++i) {
            in[i] = LanesT::template shuffle<alternate<0>>(before[2 * i], before[2 * i + 1]);
            in[i + kCount / 2] =
                LanesT::template shuffle<alternate<1>>(before[2 * i], before[2 * i + 1]);
        }
    }
    return in;
}

// Of the blocks of kSize lanes in a and b, the even ones or the odd ones, from each in turn.
template <unsigned kSize, unsigned kOdd>
struct blocks_in_turn {
    static constexpr unsigned of(size_t lane, unsigned count) {
        return (low(lane) & ~kSize) + kOdd * kSize + (low(lane) & kSize) / kSize * count;
    }
};

// Transposes kCount vectors of kCount lanes, with shuffles that each take one instruction.
template <int kSize = 1, class LanesT, int kCount>
WAVEDICE_SIMD_FN array<LanesT, kCount> transpose(const array<LanesT, kCount>& in) {
    if constexpr (kSize == kCount) {
        return in;
    } else {
        array<LanesT, kCount> out;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i)
            out[i] = (i & kSize) == 0
                         ? LanesT::template shuffle<blocks_in_turn<kSize, 0>>(in[i], in[i ^ kSize])
                         : LanesT::template shuffle<blocks_in_turn<kSize, 1>>(in[i ^ kSize], in[i]);
        return transpose<2 * kSize>(out);
    }
}

}  // namespace wavedice::detail
