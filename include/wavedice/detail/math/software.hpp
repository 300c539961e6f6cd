// Elementary functions that use only IEEE addition, multiplication, division and fma.
#pragma once

#include "../array.hpp"
#include "../platform/instructions.hpp"
#include "polynomials.hpp"
#include "real.hpp"

namespace wavedice::detail {

// A positive normal x as {e, m}, where x = 2^e m and m is in [sqrt(1/2), sqrt(2)).
template <class RealT>
WAVEDICE_CONSTEXPR_FN array<RealT, 2> split_exponent(RealT x) {
    using word = word_for<RealT>;
    constexpr int fraction_bits = real_traits<RealT>::digits - 1;
    const word from_root_half = bits_of(x) - bits_of(RealT(0x1.6a09ep-1));
    const auto exponent = static_cast<signed_word_for<RealT>>(from_root_half) >> fraction_bits;
    return {{static_cast<RealT>(static_cast<like<int32_t, RealT>>(exponent)),
             bit_cast<RealT>(bits_of(x) - (static_cast<word>(exponent) << fraction_bits))}};
}

// The same, working only on the high 32 bits. GPU compilers do not make this optimisation
// themselves.
WAVEDICE_CONSTEXPR_FN array<double, 2> split_exponent(double x) {
    const uint32_t top = high(bits_of(x));
    const int32_t exponent = static_cast<int32_t>(top - high(bits_of(0x1.6a09ep-1))) >> 20;
    const auto m =
        bit_cast<double>(join(low(bits_of(x)), top - (static_cast<uint32_t>(exponent) << 20)));
    return {{static_cast<double>(exponent), m}};
}

// log2(x) for a positive normal x. A double uses log(m) = 2 atanh((m - 1) / (m + 1)), whose series
// is so much shorter that it makes up for the cost of the division.
template <class MathT, class RealT>
WAVEDICE_CONSTEXPR_FN RealT log2_by_series(RealT x) {
    const auto parts = split_exponent(x);
    const RealT whole = parts[0];
    const RealT m = parts[1];
    if constexpr (bit_width<RealT> == 32) {
        return fma(m - 1, tables::log2_ratio(m - 1), whole);
    } else {
        const RealT s = MathT::divide(m - 1, m + 1);
        return fma(s, tables::log2_atanh_ratio(s * s), whole);
    }
}

// sqrt(x) from y, an estimate of 1 / sqrt(x). Each of Goldschmidt's steps doubles the number of
// correct bits, and so does the closing Newton step.
template <int kSteps, class RealT>
WAVEDICE_CONSTEXPR_FN RealT refine_sqrt(RealT x, RealT y) {
    RealT root = x * y;
    RealT half_inverse = y * RealT(0.5);
    WAVEDICE_UNROLL
    for (int step = 0; step < kSteps; ++step) {
        const RealT error = fma(-root, half_inverse, RealT(0.5));
        root = fma(root, error, root);
        half_inverse = fma(half_inverse, error, half_inverse);
    }
    return fma(fma(-root, root, x), half_inverse, root);
}

struct software_math {
    static constexpr bool is_exact = true;  // every platform must round each step alike

    // Prepares the addend of a value's last fma, so that the caller's own sums are not contracted
    // with it.
    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT addend(RealT x) {
        return unfused(x);
    }

    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT divide(RealT a, RealT b) {
        return a / b;
    }

    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT log2(RealT x) {
        return log2_by_series<software_math>(x);
    }

    // 2^x for x in [2 - bias, bias + 1), as (2 * 2^(x - n)) * 2^(n - 1), n the nearest integer.
    // NaN gives NaN.
    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT exp2(RealT x) {
        const auto n = nearest_integer(x);
        const RealT fraction = x - static_cast<RealT>(n);
        const RealT twice = fma(fraction, tables::exp2_ratio(fraction), RealT(2));
        return unfused_product(twice, power_of_two<RealT>(n - 1));
    }

    // x must be 0 or a normal number. A GPU's correctly rounded square root is no cheaper, and on
    // AMD it depends on the compiler's version and flags. The initial estimate, accurate to 3.5%,
    // is from C. Lomont, "Fast inverse square root" (2003).
    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT sqrt(RealT x) {
        constexpr bool wide = bit_width<RealT> == 64;
        constexpr auto magic =
            static_cast<word_for<scalar_of<RealT>>>(wide ? join(0, 0x5fe6eb51) : 0x5f375a86);
        return refine_sqrt<wide ? 3 : 2>(x, bit_cast<RealT>(magic - (bits_of(x) >> 1)));
    }

    // The sine and cosine of the angle 2 pi * `turn` / 2^width. The angle is written as n pi + t
    // pi / 2 with |t| <= 1, so the range reduction is exact and both results take the sign (-1)^n.
    template <class WordT,
              class RealT = like<conditional<bit_width<WordT> == 32, float, double>, WordT>>
    WAVEDICE_CONSTEXPR_FN static sine_cosine<RealT> sincos(WordT turn) {
        const WordT doubled = shift_left_once(turn);
        const WordT sign = (turn ^ doubled) & top_bit<WordT>;
        const auto t = signed_midpoint<RealT>(doubled);
        return {bit_cast<RealT>(bits_of(t) ^ sign) * tables::sine_ratio(t * t),
                bit_cast<RealT>(bits_of(tables::cosine(t * t)) ^ sign)};
    }
};

}  // namespace wavedice::detail
