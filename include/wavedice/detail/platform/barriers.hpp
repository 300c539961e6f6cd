// Optimisation barriers. Each function returns its argument unchanged, but hides something about it
// from the compiler. All of the inline assembly is empty, and on AMD it must stay so: LLVM's hazard
// passes would not see an instruction in it.
#pragma once

#include "type_traits.hpp"

#if defined(WAVEDICE_AMD_GPU) && !defined(__SPIRV__)
#define WAVEDICE_AMD_REGISTERS 1
#define WAVEDICE_REAL_REGISTER "+v"
#elif defined(__HIP_DEVICE_COMPILE__) || \
    (defined(__CUDA_ARCH__) && defined(__clang__) && !defined(__NVCC__))
#define WAVEDICE_OPAQUE_CONSTANTS 1
#elif defined(__CUDA_ARCH__) || !defined(WAVEDICE_GNU_EXTENSIONS)
#elif defined(__x86_64__)
#define WAVEDICE_REAL_REGISTER "+x"
#elif defined(__aarch64__)
#define WAVEDICE_REAL_REGISTER "+w"
#else
#define WAVEDICE_REAL_REGISTER "+m"
#endif

namespace wavedice::detail {

// On AMD, hides from the optimiser how the value was computed.
template <class ValueT>
WAVEDICE_FN ValueT opaque(ValueT x) {
#if defined(WAVEDICE_AMD_REGISTERS)
    asm("" : "+v"(x));
#endif
    return x;
}

// A GPU compiler hoists whatever is invariant in the caller's loop into vector registers, even from
// rare paths, and then spills those to scratch memory. These two keep a value where it is used.
template <class ValueT>
WAVEDICE_FN ValueT unhoisted(ValueT x) {
#if defined(WAVEDICE_AMD_REGISTERS)
    asm volatile("" : "+v"(x));
#elif defined(WAVEDICE_NVIDIA_GPU)
    if constexpr (is_same<ValueT, double>) {
        asm volatile("" : "+d"(x));
    } else if constexpr (is_same<ValueT, float>) {
        asm volatile("" : "+f"(x));
    } else if constexpr (sizeof(ValueT) == 4) {
        asm volatile("" : "+r"(x));
    } else {
        asm volatile("" : "+l"(x));
    }
#endif
    return x;
}
// On the host, hides how the word was computed, and keeps its use inside the branch that guards it.
WAVEDICE_FN uint32_t opaque_on_host(uint32_t x) {
#if defined(WAVEDICE_GNU_EXTENSIONS) && !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
    asm volatile("" : "+r"(x));
#endif
    return x;
}
WAVEDICE_FN double in_scalar_register(double constant) {
#if defined(WAVEDICE_AMD_REGISTERS) && defined(__OPTIMIZE__)  // else it is not known to be uniform
    asm("" : "+s"(constant));
#endif
    return constant;
}

// Clang 15 loops for ever if it adds one 64-bit literal twice, once to a number whose high half it
// knows. So it must not see that such an addend is a literal.
template <class WordT>
WAVEDICE_FN WordT repeated_addend(WordT x) {
#if defined(WAVEDICE_AMD_GPU) && __clang_major__ < 16
    if constexpr (sizeof(WordT) == 8) return opaque(x);
#endif
    return x;
}

// The SLP vectoriser of Clang 19 gives wrong words if it follows a slice of a cipher's block back
// into the cipher. Clang 22's is right.
template <class WordT>
WAVEDICE_FN WordT hidden_from_vectoriser(WordT x) {
#if defined(WAVEDICE_AMD_GPU) && __clang_major__ > 15 && __clang_major__ < 22
    return opaque(x);
#else
    return x;
#endif
}

// ptxas may keep a local array in registers and read it through a chain of 32 selects. It leaves an
// array in memory if it cannot follow the address.
template <class ValueT>
WAVEDICE_FN const ValueT* in_memory(const ValueT* array) {
#if defined(WAVEDICE_NVIDIA_GPU)
    asm("mov.b64 %0, %0;" : "+l"(array));
#endif
    return array;
}

// The run-time part of the barriers below. A C++17 constexpr function cannot contain assembly.
namespace run_time {

// On AMD an asm statement would pin its branch inside the caller's loop, and SPIR-V has none. A
// load from constant memory is as opaque, since the host might change it, and the compiler is free
// to hoist it.
#if defined(WAVEDICE_AMD_GPU) || defined(WAVEDICE_OPAQUE_CONSTANTS)
template <class WordT>
__attribute__((constant)) WordT opaque_zero = 0;
#endif

template <class WordT>
WAVEDICE_FN WordT hide_word(WordT x) {
#if defined(WAVEDICE_AMD_GPU) || defined(WAVEDICE_OPAQUE_CONSTANTS)
    return x ^ opaque_zero<WordT>;
#else
#if defined(WAVEDICE_GNU_EXTENSIONS) && !defined(__CUDA_ARCH__)
    if constexpr (!is_lanes<WordT>) asm("" : "+r"(x));
#endif
    return x;
#endif
}

template <class RealT>
WAVEDICE_FN RealT hide_real(RealT x) {
#if defined(WAVEDICE_REAL_REGISTER)
    if constexpr (is_lanes<RealT>) {
        x.hide_from_optimiser();
    } else {
        asm("" : WAVEDICE_REAL_REGISTER(x));
    }
#elif defined(WAVEDICE_OPAQUE_CONSTANTS)
    if constexpr (!is_lanes<RealT>)
        x = __builtin_bit_cast(RealT, hide_word(__builtin_bit_cast(word_for<RealT>, x)));
#endif
    return x;
}

// Clang does not move an asm statement that reads memory.
template <class RealT>
WAVEDICE_FN RealT pin_real(RealT x) {
#if defined(WAVEDICE_REAL_REGISTER)
    asm("" : WAVEDICE_REAL_REGISTER(x) : "m"(*""));
#endif
    return x;
}

}  // namespace run_time

// Stops reassociation across x. Under fast math a compiler would simplify 1 - (1 - p) to p, and
// lose the rounding error that such a formula is there to find. nvcc's --use_fast_math does not.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT as_rounded(RealT x) {
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
    if (!WAVEDICE_AT_COMPILE_TIME) return run_time::hide_real(x);
#endif
    return x;
}

// Keeps arithmetic on x inside the branch that guards it. Clang assumes that floating point does
// not trap, so on the host it would compute both sides of a branch and raise the other side's
// flags.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT not_speculated(RealT x) {
#if defined(__clang__) && !defined(WAVEDICE_AMD_GPU)
    if constexpr (!is_lanes<RealT>) {
        if (!WAVEDICE_AT_COMPILE_TIME) return run_time::pin_real(x);
    }
#endif
    return x;
}

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool assumes_finite_math = true;
#else
inline constexpr bool assumes_finite_math = false;
#endif

// For the bits of a real. Under fast math a compiler assumes that every real is finite, and removes
// tests for infinity and NaN, even those made on the bits. It cannot do so through this.
template <class WordT>
WAVEDICE_CONSTEXPR_FN WordT hidden_from_fast_math(WordT bits) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
    if (!WAVEDICE_AT_COMPILE_TIME) return run_time::hide_word(bits);
#endif
    return bits;
}

// The same for bits that are about to be tested. A constant is left in view, so that the test
// folds.
template <class WordT>
WAVEDICE_CONSTEXPR_FN WordT testable(WordT bits) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && !defined(__NVCC__)
    if constexpr (!is_lanes<WordT>) {
        if (__builtin_constant_p(bits)) return bits;
    }
#endif
    return hidden_from_fast_math(bits);
}

}  // namespace wavedice::detail

#undef WAVEDICE_REAL_REGISTER
#undef WAVEDICE_OPAQUE_CONSTANTS
#undef WAVEDICE_AMD_REGISTERS
