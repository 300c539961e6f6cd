// Which compiler is reading the headers, and the macros and integer types that follow from that.
#pragma once

#include "version.hpp"

// MSVC gives its true version in _MSVC_LANG alone.
#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "wavedice needs C++17 or later: compile with -std=c++17"
#endif

#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define WAVEDICE_RTC 1  // run-time compilers have no standard headers
#else
#include <stddef.h>  // NOLINT(modernize-deprecated-headers): the global names are wanted
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)
#endif

#if defined(__CUDA_ARCH__) && !defined(__HIP__)
#define WAVEDICE_NVIDIA_GPU 1
#elif defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
#define WAVEDICE_AMD_GPU 1
#endif

// Any other host compiler, such as MSVC, gets standard C++17 alone.
#if defined(__GNUC__) || defined(__clang__)
#define WAVEDICE_GNU_EXTENSIONS 1
#define WAVEDICE_MAY_ALIAS [[gnu::may_alias]]
#define WAVEDICE_USUALLY(condition) __builtin_expect(condition, 1)
#else
#define WAVEDICE_MAY_ALIAS
#define WAVEDICE_USUALLY(condition) (condition)
#endif

// WAVEDICE_FN is for small or hot functions. WAVEDICE_LARGE_FN is for set-up and rare paths: a
// CPU calls those, but a GPU inlines them too, since a call there puts arguments in scratch memory.
#if defined(__HIP__)
#define WAVEDICE_HOST_DEVICE __attribute__((host, device))
#elif defined(__CUDACC__)
#define WAVEDICE_HOST_DEVICE __host__ __device__
#else
#define WAVEDICE_HOST_DEVICE
#endif

// Forced inlining only slows the build of host code that is not optimised.
#if defined(__CUDACC__) && !defined(__HIP__) && \
    (defined(__CUDA_ARCH__) || defined(__OPTIMIZE__) || !defined(WAVEDICE_GNU_EXTENSIONS))
#define WAVEDICE_FN WAVEDICE_HOST_DEVICE __forceinline__
#elif defined(__HIP_DEVICE_COMPILE__) && defined(__OPTIMIZE__)
#define WAVEDICE_FN \
    WAVEDICE_HOST_DEVICE inline __attribute__((always_inline, flatten))  // lambdas too
#elif defined(WAVEDICE_GNU_EXTENSIONS) && defined(__OPTIMIZE__)
#define WAVEDICE_FN WAVEDICE_HOST_DEVICE inline __attribute__((always_inline))
#else
#define WAVEDICE_FN WAVEDICE_HOST_DEVICE inline
#endif

// WAVEDICE_HOST_FN is WAVEDICE_FN for host code, and WAVEDICE_INLINE_LAMBDA is the same for a
// lambda.
#if defined(WAVEDICE_GNU_EXTENSIONS) && defined(__OPTIMIZE__)
#define WAVEDICE_HOST_FN inline __attribute__((always_inline))
#else
#define WAVEDICE_HOST_FN inline
#endif

#if defined(WAVEDICE_GNU_EXTENSIONS) && !defined(__NVCC__) && defined(__OPTIMIZE__)
#define WAVEDICE_INLINE_LAMBDA __attribute__((always_inline))
#else
#define WAVEDICE_INLINE_LAMBDA
#endif

// WAVEDICE_CONSTEXPR_FN is WAVEDICE_FN for what a distribution's constructor calls. That code reads
// the bits of reals, which standard C++17 cannot do in a constant expression.
#if defined(WAVEDICE_GNU_EXTENSIONS) || defined(WAVEDICE_RTC)
#if defined(__has_builtin)
#if __has_builtin(__builtin_bit_cast) && __has_builtin(__builtin_is_constant_evaluated)
#define WAVEDICE_HAS_CONSTEXPR 1
#endif
#endif
#endif
#if defined(WAVEDICE_HAS_CONSTEXPR)
#define WAVEDICE_CONSTEXPR_FN WAVEDICE_FN constexpr
#define WAVEDICE_AT_COMPILE_TIME __builtin_is_constant_evaluated()
#else
#define WAVEDICE_CONSTEXPR_FN WAVEDICE_FN
#define WAVEDICE_AT_COMPILE_TIME false
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define WAVEDICE_LARGE_FN WAVEDICE_FN
#else
#define WAVEDICE_LARGE_FN WAVEDICE_HOST_DEVICE inline
#endif

// An array stays in registers only if every loop over it is unrolled.
#if defined(WAVEDICE_AMD_GPU)
#define WAVEDICE_UNROLL _Pragma("unroll")
#define WAVEDICE_NO_UNROLL \
    _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")
#elif defined(__clang__) || (defined(__CUDACC__) && defined(__CUDA_ARCH__))
#define WAVEDICE_UNROLL _Pragma("unroll")
#define WAVEDICE_NO_UNROLL _Pragma("unroll 1")
#elif defined(__GNUC__) && !defined(__CUDACC__)
#define WAVEDICE_UNROLL _Pragma("GCC unroll 64")
#define WAVEDICE_NO_UNROLL
#else
#define WAVEDICE_UNROLL
#define WAVEDICE_NO_UNROLL
#endif

// Defines `name()`, which returns a pointer to these doubles, and `name_literal`, a struct that
// holds them for constant expressions. On NVIDIA the pointer is to constant memory: an instruction
// reads a double from there for free, while a literal costs two more instructions. Each table is a
// template, so that an unused one takes no room.
#if defined(WAVEDICE_NVIDIA_GPU)
#define WAVEDICE_DOUBLES(name, count, ...)                   \
    WAVEDICE_LITERAL_DOUBLES(name, count, __VA_ARGS__)       \
    template <class ValueT>                                  \
    __constant__ ValueT name##_table[count] = {__VA_ARGS__}; \
    template <class ValueT = double>                         \
    WAVEDICE_FN const ValueT* name() {                       \
        return name##_table<ValueT>;                         \
    }
#elif defined(__NVCC__)
#define WAVEDICE_DOUBLES(name, count, ...)                   \
    template <class ValueT>                                  \
    __constant__ ValueT name##_table[count] = {__VA_ARGS__}; \
    WAVEDICE_HOST_DOUBLES(name, count, __VA_ARGS__)
#else
#define WAVEDICE_DOUBLES WAVEDICE_HOST_DOUBLES
#endif
#define WAVEDICE_HOST_DOUBLES(name, count, ...)                \
    WAVEDICE_LITERAL_DOUBLES(name, count, __VA_ARGS__)         \
    template <class ValueT = double>                           \
    WAVEDICE_FN const ValueT* name() {                         \
        static constexpr ValueT values[count] = {__VA_ARGS__}; \
        return values;                                         \
    }
#define WAVEDICE_LITERAL_DOUBLES(name, count, ...) \
    struct name##_literal {                        \
        double values[count] = {__VA_ARGS__};      \
    };

namespace wavedice {

#if defined(WAVEDICE_RTC)
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using int32_t = int;
using uint32_t = unsigned;
using int64_t = long long;
using uint64_t = unsigned long long;
#else
using ::int32_t;
using ::int64_t;
using ::uint16_t;
using ::uint32_t;
using ::uint64_t;
using ::uint8_t;
#endif
using size_t = decltype(sizeof(0));

namespace detail {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
inline constexpr bool is_device_code = true;
#else
inline constexpr bool is_device_code = false;
#endif
#if defined(WAVEDICE_NVIDIA_GPU)
inline constexpr bool is_nvidia_code = true;
#else
inline constexpr bool is_nvidia_code = false;
#endif

#if defined(__BYTE_ORDER__)
inline constexpr bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
#else
inline constexpr bool is_little_endian = true;  // as Windows is
#endif
}  // namespace detail

}  // namespace wavedice
