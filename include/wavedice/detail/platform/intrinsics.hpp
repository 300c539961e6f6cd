// Exact operations that C++17 cannot spell. Each gives the same result on every platform.
#pragma once

#include "barriers.hpp"
#include "compile_time_math.hpp"
#include "ptx.hpp"

// nvcc's device pass and NVRTC know CUDA's names for these, and GCC and Clang have builtins.
#if defined(WAVEDICE_NVIDIA_GPU)
#define WAVEDICE_LIBC(name) ::name
#elif defined(WAVEDICE_GNU_EXTENSIONS)
#define WAVEDICE_LIBC(name) __builtin_##name
#else
#include "standard_library.hpp"
#define WAVEDICE_LIBC(name) ::name
#endif

// Without -mfma, an x86 compiler turns each fma into a call to the C library, so we test the
// processor and use the instruction ourselves. The instruction must not move above that test. GCC
// moves any asm that is not volatile. For Clang volatile is costly, but it moves no asm that reads
// memory.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__FMA__) && !defined(__CUDA_ARCH__) && \
    !defined(__HIP_DEVICE_COMPILE__)
// NOLINTBEGIN(bugprone-macro-parentheses): the text is a string
#if defined(__clang__)
#define WAVEDICE_PINNED_ASM(text, a, b, c) asm(text : "+x"(a) : "x"(b), "x"(c), "m"(*""))
#else
#define WAVEDICE_PINNED_ASM(text, a, b, c) asm volatile(text : "+x"(a) : "x"(b), "x"(c))
#endif
// NOLINTEND(bugprone-macro-parentheses)
#define WAVEDICE_INLINE_FMA(instruction, a, b, c)                             \
    if (__builtin_expect(__builtin_cpu_supports("fma"), 1)) {                 \
        WAVEDICE_PINNED_ASM(instruction " {%2, %1, %0|%0, %1, %2}", a, b, c); \
        return a;                                                             \
    }
#else
#define WAVEDICE_INLINE_FMA(instruction, a, b, c)
#endif

namespace wavedice::detail {

template <class ToT, class FromT>
WAVEDICE_FN ToT copy_of_bytes(const FromT& from) {
    ToT to;
    WAVEDICE_LIBC(memcpy)(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(ToT));
    return to;
}

template <class ToT, class FromT>
WAVEDICE_CONSTEXPR_FN ToT bit_cast(FromT from) {
    static_assert(sizeof(ToT) == sizeof(FromT));
    if constexpr (is_lanes<ToT>) {
        return ToT::load(&from);
#if defined(__HIP__)
    } else if constexpr (__is_trivially_copyable(ToT) && __is_trivially_copyable(FromT)) {
        return __builtin_bit_cast(ToT, from);  // which needs no constructor: see zeroed
#elif defined(WAVEDICE_HAS_CONSTEXPR)
    } else if constexpr (!__is_class(ToT) && !__is_class(FromT)) {
        return __builtin_bit_cast(ToT, from);
#endif
    } else {
        return copy_of_bytes<ToT>(from);
    }
}

// A ValueT whose bits are all zero. Each of HIP's fp8 types has constructors on only some GPUs, so
// there the value is made from bytes.
template <class ValueT>
WAVEDICE_CONSTEXPR_FN ValueT zeroed() {
#if defined(__HIP__)
    struct bytes {
        unsigned char zeros[sizeof(ValueT)];
    };
    if constexpr (__is_trivially_copyable(ValueT)) {
        return bit_cast<ValueT>(bytes{});
    } else {
        return ValueT{};
    }
#else
    return ValueT{};
#endif
}

// One 16-byte store, to an address that is aligned for it. nvcc splits one that is written in C++.
WAVEDICE_FN void store_wide(void* to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
#if defined(WAVEDICE_NVIDIA_GPU)
    asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};"
                 :
                 : "l"(__cvta_generic_to_global(to)), "r"(a), "r"(b), "r"(c), "r"(d));
#else
    struct WAVEDICE_MAY_ALIAS alignas(16) packet {
        uint32_t words[4];
    };
    *static_cast<packet*>(to) = {{a, b, c, d}};
#endif
}

// x must not be 0.
template <class WordT>
WAVEDICE_FN int count_trailing_zeros(WordT x) {
#if defined(WAVEDICE_NVIDIA_GPU)
    return sizeof(x) > 4 ? __clzll(static_cast<long long>(__brevll(x)))
                         : __clz(static_cast<int>(__brev(static_cast<uint32_t>(x))));
#elif defined(WAVEDICE_GNU_EXTENSIONS)
    return sizeof(x) > 4 ? __builtin_ctzll(x) : __builtin_ctz(static_cast<uint32_t>(x));
#else
    int count = 0;
    for (; (x & 1) == 0; x >>= 1) ++count;
    return count;
#endif
}

// GCC sees a byte swap in the first steps.
template <class WordT>
WAVEDICE_FN WordT reverse_bits_by_swaps(WordT x) {
    using word = scalar_of<WordT>;
    WAVEDICE_UNROLL
    for (int width = bit_width<word> / 2; width > 0; width /= 2) {
        const word mask = ~word{0} / ((word{1} << width) + 1);
        x = (x & mask) << width | (x >> width & mask);
    }
    return x;
}

template <class WordT>
WAVEDICE_FN WordT reverse_bits(WordT x) {
    if constexpr (is_lanes<WordT>) {
        return reverse_bits_by_swaps(x);
    } else {
#if defined(WAVEDICE_NVIDIA_GPU)
        return static_cast<WordT>(sizeof(x) > 4 ? __brevll(x) : __brev(static_cast<uint32_t>(x)));
#elif defined(__clang__) && !defined(__NVCC__)
        return static_cast<WordT>(sizeof(x) > 4 ? __builtin_bitreverse64(x)
                                                : __builtin_bitreverse32(static_cast<uint32_t>(x)));
#else
        return reverse_bits_by_swaps(x);
#endif
    }
}

// The bit in which the Gray codes of index and index + 1 differ, or the top bit if the index wraps.
// NVIDIA's bit search starts from the top; on AMD, counting trailing zeros is cheaper.
template <class WordT>
WAVEDICE_FN int next_gray_bit(WordT index) {
#if defined(WAVEDICE_NVIDIA_GPU)
    const WordT changed = index ^ (index + 1);
    return sizeof(WordT) > 4 ? 63 - __clzll(static_cast<long long>(changed))
                             : ptx::bfind(static_cast<uint32_t>(changed));
#else
    return count_trailing_zeros(WordT{(index + 1) | WordT{1} << (bit_width<WordT> - 1)});
#endif
}

// Compilers can prove that a counter that starts at 0 never carries, but only from the right test:
// that of the sum's halves if the counter is used before its increment, and for Clang otherwise
// that of the old value.
enum class carry_test { before, after };

// Adds 1 to a 128-bit number.
template <carry_test kTest>
WAVEDICE_FN void increment(uint64_t& lower, uint64_t& upper) {
    const bool was_max = lower == ~uint64_t{0};
    ++lower;
    const bool carries =
        kTest == carry_test::before && !is_nvidia_code
            ? was_max
            : (static_cast<uint32_t>(lower) | static_cast<uint32_t>(lower >> 32)) == 0;
#if defined(WAVEDICE_NVIDIA_GPU)
    // The barrier keeps the carry in a branch. As selects, it takes five more instructions.
    // It is not volatile, so the branch is removed if the counter is not used again.
    if (!WAVEDICE_USUALLY(!carries)) {
        uint64_t one = 1;
        asm("" : "+l"(one));
        upper += one;
    }
#else
    upper += carries ? 1 : 0;
#endif
}

// nvcc makes a 64-bit multiplication of the plain product, which leaves an extra addition.
WAVEDICE_FN uint64_t multiply_wide(uint32_t a, uint32_t b) {
#if defined(WAVEDICE_NVIDIA_GPU)
    return ptx::mul_wide(a, b);
#else
    return uint64_t{a} * b;
#endif
}

// Sets words[0] to words[2] to (x + 2^32 y) factor + addend, the lowest first.
WAVEDICE_FN void multiply_add_pair(uint32_t x, uint32_t y, uint32_t factor, uint32_t addend,
                                   uint32_t* words) {
#if defined(WAVEDICE_NVIDIA_GPU)
    ptx::multiply_add_pair(x, y, factor, addend, words);
#else
    const uint64_t lower = multiply_wide(x, factor) + addend;
    const uint64_t upper = multiply_wide(y, factor) + (lower >> 32);
    words[0] = static_cast<uint32_t>(lower);
    words[1] = static_cast<uint32_t>(upper);
    words[2] = static_cast<uint32_t>(upper >> 32);
#endif
}

WAVEDICE_CONSTEXPR_FN uint64_t multiply_high(uint64_t a, uint64_t b) {
#if defined(WAVEDICE_NVIDIA_GPU)
    if (!WAVEDICE_AT_COMPILE_TIME) return __umul64hi(a, b);
#endif
#if defined(WAVEDICE_GNU_EXTENSIONS) && !defined(WAVEDICE_NVIDIA_GPU)
    return static_cast<uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#else
    constexpr uint64_t half = 0xffffffff;
    const uint64_t first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
    const uint64_t second = (a & half) * (b >> 32) + (first & half);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
#endif
}

WAVEDICE_FN float fma_instruction(float a, float b, float c) {
    WAVEDICE_INLINE_FMA("vfmadd213ss", a, b, c)
    return WAVEDICE_LIBC(fmaf)(a, b, c);
}
WAVEDICE_FN double fma_instruction(double a, double b, double c) {
    WAVEDICE_INLINE_FMA("vfmadd213sd", a, b, c)
    return WAVEDICE_LIBC(fma)(a, b, c);
}

WAVEDICE_CONSTEXPR_FN float fma(float a, float b, float c) {
    return WAVEDICE_AT_COMPILE_TIME ? compile_time::fma(a, b, c) : fma_instruction(a, b, c);
}
WAVEDICE_CONSTEXPR_FN double fma(double a, double b, double c) {
    return WAVEDICE_AT_COMPILE_TIME ? compile_time::fma(a, b, c) : fma_instruction(a, b, c);
}

// An fma whose addend is a constant, as in a polynomial.
WAVEDICE_CONSTEXPR_FN float fma_constant(float a, float b, float constant) {
    return fma(a, b, constant);
}
WAVEDICE_CONSTEXPR_FN double fma_constant(double a, double b, double constant) {
    return fma(a, b, WAVEDICE_AT_COMPILE_TIME ? constant : in_scalar_register(constant));
}

WAVEDICE_CONSTEXPR_FN float absolute(float x) {
    return WAVEDICE_AT_COMPILE_TIME ? (x < 0 ? -x : x + 0) : WAVEDICE_LIBC(fabsf)(x);
}
WAVEDICE_CONSTEXPR_FN double absolute(double x) {
    return WAVEDICE_AT_COMPILE_TIME ? (x < 0 ? -x : x + 0) : WAVEDICE_LIBC(fabs)(x);
}

// The minimum and the maximum. A GPU has one instruction for fmin, and a CPU has one for `?:`. They
// differ on NaNs and on the sign of zero, so either both arguments are NaN or neither is, and of
// two zeros either may come back.
template <class ValueT>
WAVEDICE_FN constexpr ValueT at_most(ValueT x, ValueT limit) {
    return x < limit ? x : limit;
}
template <class ValueT>
WAVEDICE_FN constexpr ValueT at_least(ValueT x, ValueT limit) {
    return x > limit ? x : limit;
}
#if defined(WAVEDICE_NVIDIA_GPU) || defined(WAVEDICE_AMD_GPU)
WAVEDICE_CONSTEXPR_FN float at_most(float x, float limit) {
    return WAVEDICE_AT_COMPILE_TIME ? at_most<float>(x, limit) : WAVEDICE_LIBC(fminf)(x, limit);
}
WAVEDICE_CONSTEXPR_FN float at_least(float x, float limit) {
    return WAVEDICE_AT_COMPILE_TIME ? at_least<float>(x, limit) : WAVEDICE_LIBC(fmaxf)(x, limit);
}
#endif

// The same, to clamp to an end of the user's interval. If x and the end are both zeros, these
// return the end on every platform.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT at_most_end(RealT x, same<RealT> end) {
    if constexpr (is_lanes<RealT>) {
        return at_most(x, end);
    } else {
        return x < end ? x : end;
    }
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT at_least_end(RealT x, same<RealT> end) {
    if constexpr (is_lanes<RealT>) {
        return at_least(x, end);
    } else {
        return x > end ? x : end;
    }
}

}  // namespace wavedice::detail

#undef WAVEDICE_INLINE_FMA
#undef WAVEDICE_PINNED_ASM
