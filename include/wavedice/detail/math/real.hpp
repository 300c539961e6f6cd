// Building blocks for float and double that give the same bits on every platform.
//
// A compiler may contract any product that feeds a sum into an fma, and compilers differ in which.
// So reproducible code writes every such pair as an explicit fma. It must not take or return a
// plain product either, since a caller's sum could be contracted with it: see unfused and
// unfused_product.
#pragma once

#include "../branches.hpp"
#include "../integer.hpp"

namespace wavedice::detail {

template <class RealT>
struct real_traits : real_traits<scalar_of<RealT>> {};

template <>
struct real_traits<float> {
    static constexpr int digits = 24;
    static constexpr int bias = 127;
    static constexpr float largest = 0x1.fffffep127f;
    static constexpr uint32_t infinity_bits = 0x7f800000;
};

template <>
struct real_traits<double> {
    static constexpr int digits = 53;
    static constexpr int bias = 1023;
    static constexpr double largest = 0x1.fffffffffffffp1023;
    static constexpr uint64_t infinity_bits = 0x7ff0000000000000;
};

// A number as its nearest RealT, and what that rounding lost.
template <class RealT>
struct split_real {
    RealT rounded;
    RealT residual;
};

template <class WordT>
inline constexpr scalar_of<WordT> top_bit = scalar_of<WordT>{1} << (bit_width<WordT> - 1);

template <class RealT>
inline constexpr auto ln_2 = static_cast<scalar_of<RealT>>(0.693147180559945309417);
template <class RealT>
inline constexpr auto log2_e = static_cast<scalar_of<RealT>>(1.442695040888963407360);

template <class RealT>
WAVEDICE_CONSTEXPR_FN word_for<RealT> bits_of(RealT x) {
    return bit_cast<word_for<RealT>>(x);
}

// x, in a form that cannot be contracted with a later sum even if x is a product. It turns -0 into
// +0.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT unfused(RealT x) {
    return x + 0;
}

// The rounded product a b, which cannot be contracted with a later sum.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT unfused_product(RealT a, same<RealT> b) {
    return fma(a, b, RealT(0));
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT not_a_number() {
    constexpr auto infinity = real_traits<RealT>::infinity_bits;
    return bit_cast<scalar_of<RealT>>(hidden_from_fast_math(infinity | infinity >> 1));
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN scalar_of<RealT> infinite() {
    return bit_cast<scalar_of<RealT>>(hidden_from_fast_math(real_traits<RealT>::infinity_bits));
}

// The limit at which a value saturates.
template <class RealT>
WAVEDICE_CONSTEXPR_FN scalar_of<RealT> largest() {
    return bit_cast<scalar_of<RealT>>(hidden_from_fast_math(real_traits<RealT>::infinity_bits - 1));
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN bool is_finite(RealT x) {
    constexpr auto infinity = real_traits<RealT>::infinity_bits;
    return (testable(bits_of(x)) & infinity) != infinity;
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN auto is_nan(RealT x) {
    return (testable(bits_of(x)) & ~top_bit<word_for<RealT>>) > real_traits<RealT>::infinity_bits;
}

// |x| < limit, and false for a NaN under any flags. A GPU does it in one instruction.
WAVEDICE_FN bool is_smaller_than(float x, float limit) {
    if constexpr (is_device_code && !assumes_finite_math) {
        return absolute(x) < limit;
    } else {
        return (testable(bits_of(x)) & ~top_bit<uint32_t>) < bits_of(limit);
    }
}

// 2^exponent, for the exponent of a normal number.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT power_of_two(like<int, RealT> exponent) {
    const auto biased = static_cast<word_for<RealT>>(exponent) + real_traits<RealT>::bias;
    return bit_cast<RealT>(biased << (real_traits<RealT>::digits - 1));
}

// The neighbours of a finite x.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT next_above(RealT x) {
    const auto bits = bits_of(x);
    return bit_cast<RealT>(bits > top_bit<word_for<RealT>> ? bits - 1 : bits_of(absolute(x)) + 1);
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT next_below(RealT x) {
    return -next_above(-x);
}

// The whole part of an x that IntT can hold. For an unsigned 64-bit one, Clang's x86 code tries a
// signed conversion as well, which raises the invalid flag from 2^63 on.
template <class IntT, class RealT>
WAVEDICE_CONSTEXPR_FN IntT truncated(RealT x) {
    x = not_speculated(x);
    if constexpr (is_unsigned_integer<IntT> && sizeof(IntT) == 8 && !is_device_code) {
        const auto half = static_cast<int64_t>(x * RealT(0.5));
        const auto rest = static_cast<int64_t>(x - 2 * static_cast<RealT>(half));
        return 2 * static_cast<IntT>(half) + static_cast<IntT>(rest);
    } else {
        return static_cast<IntT>(x);
    }
}

// For |x| < 2^22. Reals near `rounder` are 1 apart, so the sum rounds x to an integer in its low
// bits.
template <class RealT>
WAVEDICE_CONSTEXPR_FN like<int32_t, RealT> nearest_integer(RealT x) {
    const RealT rounder = 3 * power_of_two<scalar_of<RealT>>(real_traits<RealT>::digits - 2);
    return static_cast<like<int32_t, RealT>>(bits_of(x + rounder) - bits_of(rounder));
}

// A compiler hoists an unrolled polynomial's constants out of the caller's loop and into registers,
// even from a path that is almost never taken. A long one on such a path stays rolled.
enum class unrolled : bool { no, yes };

// c[0] + c[1] x + ... + c[kDegree] x^kDegree
template <int kDegree, unrolled kUnrolled = unrolled::yes, class RealT, class CoefficientT>
WAVEDICE_CONSTEXPR_FN RealT horner(RealT x, const CoefficientT* c) {
    if constexpr (kDegree == 0) {
        return static_cast<RealT>(c[0]);
    } else if constexpr (kUnrolled == unrolled::yes) {
        return fma_constant(horner<kDegree - 1>(x, c + 1), x, static_cast<RealT>(c[0]));
    } else {
        RealT sum = c[kDegree];
        WAVEDICE_NO_UNROLL
        for (int i = kDegree - 1; i >= 0; --i) sum = fma(sum, x, c[i]);
        return sum;
    }
}

// kScale (word + 1/2) / 2^width, rounded. With a kScale of 1 it is in (0, 1], and near 0 it keeps
// every bit of the word.
template <class RealT, int kScale = 1, class WordT>
WAVEDICE_CONSTEXPR_FN RealT unit_midpoint(WordT word) {
    if constexpr (bit_width<WordT> == 32) {
        return fma(static_cast<RealT>(word), RealT(kScale * 0x1p-32), RealT(kScale * 0x1p-33));
    } else {
        const RealT fine =
            fma(static_cast<RealT>(low(word)), RealT(kScale * 0x1p-64), RealT(kScale * 0x1p-65));
        return fma(static_cast<RealT>(high(word)), RealT(kScale * 0x1p-32), fine);
    }
}

// (word as a signed number + 1/2) / 2^(width - 1), rounded: in [-1, 1].
template <class RealT, class WordT>
WAVEDICE_CONSTEXPR_FN RealT signed_midpoint(WordT word) {
    const auto coarse = static_cast<RealT>(
        static_cast<like<int32_t, WordT>>(resize_fraction<like<uint32_t, WordT>>(word)));
    if constexpr (bit_width<WordT> == 32) {
        return fma(coarse, RealT(0x1p-31), RealT(0x1p-32));
    } else {
        const RealT fine = fma(static_cast<RealT>(low(word)), RealT(0x1p-63), RealT(0x1p-64));
        return fma(coarse, RealT(0x1p-31), fine);
    }
}

}  // namespace wavedice::detail
