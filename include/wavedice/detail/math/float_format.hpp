// Floating-point formats narrower than float, and rounding into them.
#pragma once

#include "../platform/instructions.hpp"
#include "real.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the vendors' own types
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
struct __nv_fp8_e8m0;
#if defined(__HIP__)  // elsewhere, HIP's header makes this a typedef
struct hip_bfloat16;
#endif
// On NVIDIA's platform, these are typedefs of CUDA's types.
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
struct __hip_bfloat16;
struct __hip_fp8_e4m3;
struct __hip_fp8_e5m2;
struct __hip_fp8_e4m3_fnuz;
struct __hip_fp8_e5m2_fnuz;
#endif
// NOLINTEND(bugprone-reserved-identifier)

namespace wavedice {
template <class FormatT>
struct narrow_float;
}

namespace wavedice::detail {

enum class special_values {
    ieee,    // the top exponent holds infinity and the NaNs
    finite,  // no infinity; the largest magnitude is NaN
    fnuz,    // no infinity, a bias one higher, and the one NaN in the place of -0
    scale,   // as finite, with no sign
};

template <int kExponentBits, int kFractionBits, special_values kSpecials>
struct narrow_format {
    using bits_type = conditional<(kExponentBits + kFractionBits > 8), uint16_t, uint8_t>;
    static constexpr special_values specials = kSpecials;
    static constexpr int fraction_bits = kFractionBits;
    static constexpr int bias =
        (1 << (kExponentBits - 1)) - (kSpecials == special_values::fnuz ? 0 : 1);
    // A format with no fraction bits has no zero: its lowest exponent encodes a normal number.
    static constexpr bool has_zero = kFractionBits > 0;
    static constexpr bool has_infinity = kSpecials == special_values::ieee;

    static constexpr uint32_t magnitude_mask = (1U << (kExponentBits + kFractionBits)) - 1;
    static constexpr uint32_t sign = kSpecials == special_values::scale ? 0 : magnitude_mask + 1;
    static constexpr uint32_t infinity = magnitude_mask >> kFractionBits << kFractionBits;
    static constexpr uint32_t nan = kSpecials == special_values::fnuz ? sign : magnitude_mask;
    static constexpr uint32_t largest_bits = (has_infinity ? infinity : nan) - 1;

    WAVEDICE_CONSTEXPR_FN static float largest() { return decode(largest_bits); }

    WAVEDICE_CONSTEXPR_FN static float decode(uint32_t bits) {
        const uint32_t magnitude = bits & magnitude_mask;
        auto value = bit_cast<float>((magnitude << dropped_bits) + rebias);
        if (bits == nan || magnitude > largest_bits) {
            value = has_infinity && magnitude == infinity
                        ? bit_cast<float>(real_traits<float>::infinity_bits)
                        : not_a_number<float>();
        } else if (!has_zero && magnitude == 0) {
            value = 0x1p-127f;
        } else if (rebias != 0 && magnitude >> kFractionBits == 0) {
            value = static_cast<float>(magnitude) * power_of_two<float>(1 - bias - kFractionBits);
        }
        return (bits & sign) != 0 ? -value : value;
    }

    // Rounds to the nearest value, ties to even. A value that overflows becomes infinity, or the
    // largest finite value if kSaturates is set or the format has no infinity. If the format has no
    // sign bit, a negative x becomes NaN.
    template <bool kSaturates = false, class FloatsT>
    WAVEDICE_FN static like<bits_type, FloatsT> encode(FloatsT x) {
#if defined(WAVEDICE_PTX_16_BIT_CONVERSIONS)
        if constexpr (kExponentBits == 8 && kFractionBits == 7)
            return static_cast<bits_type>(kSaturates ? ptx::saturate_to_bfloat16(x)
                                                     : ptx::round_to_bfloat16(x));
        if constexpr (kExponentBits == 5 && kFractionBits == 10 && kSaturates)
            return static_cast<bits_type>(ptx::saturate_to_half(x));
#endif
#if defined(WAVEDICE_PTX_8_BIT_CONVERSIONS)
        if constexpr (kExponentBits == 4 && kSpecials == special_values::finite)
            return static_cast<bits_type>(ptx::saturate_to_e4m3(x));
        if constexpr (kFractionBits == 2 && has_infinity && kSaturates)
            return static_cast<bits_type>(ptx::saturate_to_e5m2(x));
#endif
#if defined(WAVEDICE_GPU_INSTRUCTIONS)
        if constexpr (kExponentBits == 5 && kFractionBits == 10) {
            const uint32_t rounded = testable(uint32_t{instruction::to_half(x)});
            return static_cast<bits_type>(
                rounded - (kSaturates && (rounded & magnitude_mask) == infinity ? 1 : 0));
        }
#endif
        const auto magnitude = bits_of(absolute(x));
        const auto tie = (1U << (dropped_bits - 1)) - 1 + (magnitude >> dropped_bits & 1);
        auto bits = (magnitude - rebias + tie) >> dropped_bits;
        if constexpr (rebias != 0) {
            // Floats as large as `rounder` have the same spacing as this format's subnormals, so
            // adding it rounds x to that spacing.
            const auto rounder = power_of_two<float>(1 - bias + dropped_bits);
            bits = select(magnitude < bits_of(power_of_two<float>(1 - bias)),
                          bits_of(absolute(x) + rounder) - bits_of(rounder), bits);
        }
        // In a format with no zero, the smallest value is 2^-127, which is a subnormal float.
        if constexpr (!has_zero) bits = select(magnitude > bits_of(0x1.8p-127f), bits, 0);
        bits = signed_bits(at_most(bits, largest_bits + (has_infinity && !kSaturates ? 1 : 0)),
                           bits_of(x) >> 31);
        return static_cast<like<bits_type, FloatsT>>(
            select(!(is_nan(x) || (x < 0 && sign == 0)), bits, nan));
    }

    // Stochastic rounding: adds `random` to the top 32 of the bits that are truncated, so that the
    // probability of a carry equals their value as a fraction. It uses only integer arithmetic, so
    // flush-to-zero modes cannot affect it.
    WAVEDICE_FN static bits_type encode_at_random(float x, uint32_t random) {
        const uint32_t magnitude = bits_of(x) & ~top_bit<uint32_t>;
        if (is_nan(x)) return nan;
        if constexpr (rebias == 0 && has_infinity) {
            // The format is the top half of a float. Truncation alone saturates, and keeps an
            // infinity.
            const bool may_carry = magnitude < largest_bits << dropped_bits;
            return static_cast<bits_type>(
                (bits_of(x) + (may_carry ? random >> (32 - dropped_bits) : 0)) >> dropped_bits);
        }
        const uint32_t exponent = at_least(magnitude >> 23, 1U);
        const uint32_t below_normal = (rebias >> 23) + 1 - at_most(exponent, (rebias >> 23) + 1);
        const uint32_t scaled = magnitude - (at_most(exponent - 1, rebias >> 23) << 23);
        const uint64_t fixed_point = join(0, scaled) >> at_most(dropped_bits + below_normal, 63U);
        const bool stays_infinite = has_infinity && magnitude == real_traits<float>::infinity_bits;
        return with_sign(
            stays_infinite ? infinity : at_most(high(fixed_point + random), uint32_t{largest_bits}),
            bits_of(x) >> 31);
    }

    // The same from a double. One that is exactly a float gives that float's result.
    WAVEDICE_FN static bits_type encode_at_random(double x, uint32_t random) {
        const uint64_t magnitude = bits_of(x) & ~top_bit<uint64_t>;
        if (is_nan(x)) return nan;
        constexpr uint32_t min_exponent = 1024 - bias;  // of a normal value, with a double's bias
        const uint32_t exponent = at_least(high(magnitude) >> 20, 1U);
        const uint32_t below_normal = min_exponent - at_most(exponent, uint32_t{min_exponent});
        const uint64_t scaled = magnitude - join(0, at_most(exponent - 1, min_exponent - 1) << 20);
        const uint64_t fixed_point = scaled >> at_most(20 - kFractionBits + below_normal, 63U);
        const bool stays_infinite = has_infinity && !is_finite(x);
        return with_sign(
            stays_infinite ? infinity : at_most(high(fixed_point + random), uint32_t{largest_bits}),
            high(bits_of(x)) >> 31);
    }

    WAVEDICE_FN static bits_type with_sign(uint32_t magnitude, uint32_t negative) {
        return static_cast<bits_type>(signed_bits(magnitude, negative));
    }

private:
    template <class WordT>
    WAVEDICE_FN static WordT signed_bits(WordT magnitude, WordT negative) {
        if constexpr (kSpecials == special_values::fnuz)
            negative = select(magnitude > 0, negative, 0);
        return magnitude | negative * sign;
    }

    static constexpr int dropped_bits = 23 - kFractionBits;
    static constexpr uint32_t rebias = (127U - bias) << 23;
};

using binary16 = narrow_format<5, 10, special_values::ieee>;
using brain16 = narrow_format<8, 7, special_values::ieee>;
using e4m3 = narrow_format<4, 3, special_values::finite>;
using e5m2 = narrow_format<5, 2, special_values::ieee>;
using e4m3_fnuz = narrow_format<4, 3, special_values::fnuz>;
using e5m2_fnuz = narrow_format<5, 2, special_values::fnuz>;
using e8m0 = narrow_format<8, 0, special_values::scale>;
using e5m3 = narrow_format<5, 3, special_values::scale>;

template <class ValueT>
struct format_of {
    using type = void;
};
template <class FormatT>
struct format_of<narrow_float<FormatT>> {
    using type = FormatT;
};
#define WAVEDICE_FORMAT_OF(ValueT, FormatT) \
    template <>                             \
    struct format_of<ValueT> {              \
        using type = FormatT;               \
    }
WAVEDICE_FORMAT_OF(::__half, binary16);
WAVEDICE_FORMAT_OF(::__nv_bfloat16, brain16);
WAVEDICE_FORMAT_OF(::__nv_fp8_e4m3, e4m3);
WAVEDICE_FORMAT_OF(::__nv_fp8_e5m2, e5m2);
WAVEDICE_FORMAT_OF(::__nv_fp8_e8m0, e8m0);
#if defined(__HIP__)
WAVEDICE_FORMAT_OF(::hip_bfloat16, brain16);
#endif
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
WAVEDICE_FORMAT_OF(::__hip_bfloat16, brain16);
WAVEDICE_FORMAT_OF(::__hip_fp8_e4m3, e4m3);
WAVEDICE_FORMAT_OF(::__hip_fp8_e5m2, e5m2);
WAVEDICE_FORMAT_OF(::__hip_fp8_e4m3_fnuz, e4m3_fnuz);
WAVEDICE_FORMAT_OF(::__hip_fp8_e5m2_fnuz, e5m2_fnuz);
#endif
// Before version 13, g++ has this type only on x86.
#if defined(__FLT16_MANT_DIG__) && !defined(__NVCC__) && \
    (defined(__clang__) || (defined(__GNUC__) && (defined(__x86_64__) || __GNUC__ >= 13)))
WAVEDICE_FORMAT_OF(_Float16, binary16);
#endif
// Clang has no macro for this type.
#if !defined(__NVCC__) && (defined(__BFLT16_MANT_DIG__) ||                 \
                           (defined(__clang__) && __clang_major__ >= 17 && \
                            (defined(__x86_64__) || defined(__aarch64__) || defined(__AMDGCN__))))
WAVEDICE_FORMAT_OF(__bf16, brain16);
#endif
#undef WAVEDICE_FORMAT_OF

template <class ValueT>
using format = typename format_of<ValueT>::type;

template <class ValueT>
inline constexpr bool is_narrow_float = !is_same<format<ValueT>, void>;

template <class ValueT>
inline constexpr bool is_float = is_one_of<ValueT, float, double> || is_narrow_float<ValueT>;

// The scale formats are excluded, because they cannot hold negative values.
template <class ValueT>
inline constexpr bool is_real = is_float<ValueT> && !is_one_of<format<ValueT>, e8m0, e5m3>;

// The value type that a distribution deduces from its constructor's arguments: the type of the
// first, or double if that is not a real type or would narrow a later double argument.
template <class ValueT, class... RestT>
using real_or_double =
    conditional<is_real<ValueT> && !(is_same<ValueT, float> && is_one_of<double, RestT...>), ValueT,
                double>;

// The type in which values of ValueT are computed, and in which its distributions take parameters.
template <class ValueT>
using wide_type = conditional<is_narrow_float<ValueT>, float, ValueT>;

// A ValueT with as many SIMD lanes as OtherT has. A SIMD vector of narrow floats holds their bit
// patterns.
template <class ValueT, class OtherT, bool kAsBits = is_narrow_float<ValueT> && is_lanes<OtherT>>
struct real_lanes {
    using type = like<ValueT, OtherT>;
};
template <class ValueT, class OtherT>
struct real_lanes<ValueT, OtherT, true> {
    using type = like<typename format<ValueT>::bits_type, OtherT>;
};
template <class ValueT, class OtherT>
using real_like = typename real_lanes<ValueT, OtherT>::type;

// Rounds a wide value to a ValueT. Beyond a narrow ValueT's range it gives the largest value, not
// infinity.
template <class ValueT, class WideT>
WAVEDICE_FN auto saturate_to(WideT x) {
    if constexpr (is_narrow_float<ValueT>) {
        return bit_cast<real_like<ValueT, WideT>>(format<ValueT>::template encode<true>(x));
    } else {
        return x;
    }
}

// The same, but a value that overflows becomes infinity if ValueT has one.
template <class ValueT, class WideT>
WAVEDICE_FN auto round_to(WideT x) {
    if constexpr (is_narrow_float<ValueT>) {
        return bit_cast<real_like<ValueT, WideT>>(format<ValueT>::encode(x));
    } else {
        return x;
    }
}

// The value of any scalar, without relying on a vendor's conversion operators.
template <class ValueT>
WAVEDICE_FN auto widen(ValueT x) {
    if constexpr (is_narrow_float<ValueT>) {
        return format<ValueT>::decode(bit_cast<typename format<ValueT>::bits_type>(x));
    } else {
        return x;
    }
}

}  // namespace wavedice::detail
