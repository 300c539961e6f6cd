// Each processor's own approximate instructions. Arguments are zero or normal numbers.
//
//            log2                    exp2     root     sine, cosine
//   NVIDIA   2^-22 absolute on       2 ulp    2 ulp    2^-20.5 absolute
//            (1/2, 2), else relative
//   AMD      1 ulp                   1 ulp    1 ulp    no published bound; we allow NVIDIA's
//
// A float's reciprocal is good to 1 ulp, and the double estimates to about 20 bits. The tests run
// the device code with all of these errors.
#pragma once

#include "intrinsics.hpp"
#include "ptx.hpp"

#if defined(WAVEDICE_NVIDIA_GPU) || defined(WAVEDICE_AMD_GPU)
#define WAVEDICE_GPU_INSTRUCTIONS 1
#endif

namespace wavedice::detail {
template <class RealT>
struct sine_cosine {
    RealT sine;
    RealT cosine;
};
}  // namespace wavedice::detail

namespace wavedice::detail::instruction {

#if defined(WAVEDICE_NVIDIA_GPU)

WAVEDICE_FN float log2(float x) { return ptx::lg2(x); }
WAVEDICE_FN float exp2(float x) { return ptx::ex2(x); }
WAVEDICE_FN float sqrt(float x) { return ptx::sqrt(x); }
WAVEDICE_FN float inverse_sqrt(float x) { return ptx::rsqrt(x); }
WAVEDICE_FN double inverse_sqrt(double x) { return ptx::rsqrt(x); }
WAVEDICE_FN float reciprocal(float x) { return ptx::rcp(x); }
WAVEDICE_FN double reciprocal(double x) { return ptx::rcp(x); }
WAVEDICE_FN uint16_t to_half(float x) { return ptx::to_half(x); }
WAVEDICE_FN float from_half(uint16_t bits) { return ptx::from_half(bits); }

// Takes radians, and is most accurate in [-pi, pi].
WAVEDICE_FN sine_cosine<float> sincos(uint32_t turn) {
    const float radians = static_cast<float>(static_cast<int32_t>(turn)) * 0x1.921fb6p-30f;
    return {ptx::sin(radians), ptx::cos(radians)};
}

#elif defined(WAVEDICE_AMD_GPU)

// Compilers that have no builtin for these emit the bare instruction for the standard function.
#if !__has_builtin(__builtin_amdgcn_logf)
WAVEDICE_FN float log2(float x) { return __builtin_log2f(x); }
WAVEDICE_FN float exp2(float x) { return __builtin_exp2f(x); }
#else
WAVEDICE_FN float log2(float x) { return __builtin_amdgcn_logf(x); }
WAVEDICE_FN float exp2(float x) { return __builtin_amdgcn_exp2f(x); }
#endif
WAVEDICE_FN float sqrt(float x) { return __builtin_amdgcn_sqrtf(x); }
WAVEDICE_FN float inverse_sqrt(float x) { return __builtin_amdgcn_rsqf(x); }
WAVEDICE_FN double inverse_sqrt(double x) { return __builtin_amdgcn_rsq(x); }
WAVEDICE_FN float reciprocal(float x) { return __builtin_amdgcn_rcpf(x); }
WAVEDICE_FN double reciprocal(double x) { return __builtin_amdgcn_rcp(x); }
WAVEDICE_FN uint16_t to_half(float x) { return bit_cast<uint16_t>(static_cast<_Float16>(x)); }
WAVEDICE_FN float from_half(uint16_t bits) { return static_cast<float>(bit_cast<_Float16>(bits)); }

// Takes revolutions.
WAVEDICE_FN sine_cosine<float> sincos(uint32_t turn) {
    const float revolutions = static_cast<float>(static_cast<int32_t>(turn)) * 0x1p-32f;
    return {__builtin_amdgcn_sinf(revolutions), __builtin_amdgcn_cosf(revolutions)};
}

#else

// Correctly rounded, so all CPUs agree.
WAVEDICE_FN float sqrt(float x) { return WAVEDICE_LIBC(sqrtf)(x); }
WAVEDICE_FN double sqrt(double x) { return WAVEDICE_LIBC(sqrt)(x); }
WAVEDICE_FN float inverse_sqrt(float x) { return 1 / sqrt(x); }

#endif

// The exact product of an integer up to 2^24, or 2^53 for a double, and a `unit` that is the
// inverse of that limit or twice the inverse. On NVIDIA it saves a conversion: read as a real, such
// an integer's bits are that multiple of the smallest subnormal.
template <class RealsT, class WordT, class RealT>
WAVEDICE_FN RealsT scale_integer(WordT integer, RealT unit) {
#if defined(WAVEDICE_NVIDIA_GPU)
    constexpr auto exponent_shift =
        static_cast<WordT>(sizeof(RealT) == 4 ? uint64_t{149} << 23 : uint64_t{1074} << 52);
    return ptx::mul_subnormal(bit_cast<RealT>(integer),
                              bit_cast<RealT>(bit_cast<WordT>(unit) + exponent_shift));
#else
    return static_cast<RealsT>(static_cast<signed_word_for<WordT> >(integer)) * unit;
#endif
}

}  // namespace wavedice::detail::instruction
