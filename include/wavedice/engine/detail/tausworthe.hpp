#pragma once

#include "../../detail/cache_tag.hpp"
#include "jump.hpp"

namespace wavedice::detail {

// One component of a combined Tausworthe generator, from P. L'Ecuyer, "Maximally equidistributed
// combined Tausworthe generators" (1996). Its state is the word without its lowest kUnusedBits.
template <int kFeedbackShift, int kRightShift, int kStepBits, int kUnusedBits>
struct tausworthe {
    WAVEDICE_FN static uint32_t step(uint32_t z) {
        return (z & (~0U << kUnusedBits)) << kStepBits ^ (z << kFeedbackShift ^ z) >> kRightShift;
    }

    WAVEDICE_FN static uint32_t jump(uint32_t z, uint32_t polynomial) {
        using word = array<uint32_t, 1>;
        return apply_polynomial(&polynomial, word{{z}},
                                [](word x) { return word{{step(x[0])}}; })[0];
    }

    WAVEDICE_FN static uint32_t repair(uint32_t z) { return z >> kUnusedBits == 0 ? ~z : z; }
};

// Whether two components are at most max_cache_gap steps past the tag's two words. One would not
// do: in LFSR113, the first component of subsequence k + 128 is one step ahead of subsequence k's.
template <class FirstT, class SecondT>
WAVEDICE_FN bool continues_from_pair(cache_tag tag, uint32_t first, uint32_t second) {
    WAVEDICE_UNROLL
    for (int gap = 0; gap <= max_cache_gap; ++gap) {
        if (WAVEDICE_USUALLY(first == tag[0] && second == tag[1])) return true;
        tag = {{FirstT::step(tag[0]), SecondT::step(tag[1])}};
    }
    return false;
}

}  // namespace wavedice::detail
