#pragma once

#include "../../detail/math/polynomials.hpp"
#include "../../detail/math/real.hpp"

namespace wavedice::detail {

// The standard normal quantile of p is 2p - 1 times this smooth function of 4p (1 - p), as in M.
// Giles, "Approximating the erfinv function" (2011). The fits reach p = 2^-65.
template <class MathT, unrolled kBody = unrolled::yes, class RealT>
WAVEDICE_FN RealT quantile_ratio(RealT product) {
    const RealT x = absolute(MathT::log2(product));
    if constexpr (bit_width<RealT> == 32) {
        return MathT::divide(tables::normal_numerator(x), tables::normal_denominator(x));
    } else {
        // One rational function would be so long that its rounding errors add up. One point in 500
        // is in the tail.
        return x < 8 ? tables::normal_body<kBody>(x - 4)
                     : tables::normal_tail<unrolled::no>(MathT::sqrt(x + 2) - 5.5);
    }
}

// The normal quantile of p = (point + 1/2) / 2^width. Both p and 1 - p come from the integer, so
// the upper tail is as precise as the lower.
template <class RealT, class MathT, unrolled kBody = unrolled::yes, class WordT>
WAVEDICE_FN RealT normal_at_point(WordT point, RealT mean = 0, RealT stddev = 1) {
    const auto centred = signed_midpoint<RealT>(WordT{point ^ top_bit<WordT>});
    RealT product;
    // The second formula is cheaper, but would cancel near 1 if the word were wider than the real.
    if constexpr (MathT::is_exact || bit_width<WordT> > bit_width<RealT>) {
        product = unit_midpoint<RealT, 2>(point) * unit_midpoint<RealT, 2>(WordT{~point});
    } else {
        const RealT nearer = absolute(signed_midpoint<RealT>(point));  // 2 min(p, 1 - p)
        product = fma(nearer, absolute(centred), nearer);
    }
    const RealT ratio = quantile_ratio<MathT, kBody>(product);
    return MathT::is_exact ? fma(unfused_product(centred, ratio), stddev, mean)
                           : fma(centred * stddev, ratio, mean);
}

}  // namespace wavedice::detail
