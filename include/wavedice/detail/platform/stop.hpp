// Prints a line, and stops the program or the kernel with a message.
#pragma once

#include "compiler.hpp"

// NOLINTBEGIN(modernize-deprecated-headers): <cstdio> brings in the C++ library
#if defined(WAVEDICE_NVIDIA_GPU)
#if !defined(WAVEDICE_RTC)
#include <stdio.h>
// NOLINTNEXTLINE(bugprone-reserved-identifier): what CUDA's assert calls, whatever NDEBUG is
extern "C" __device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);
#endif
#define WAVEDICE_PRINTF(...) ::printf(__VA_ARGS__)
#define WAVEDICE_STOP(message) __assertfail("wavedice: " message, __FILE__, __LINE__, "", 1)
#elif defined(__HIP_DEVICE_COMPILE__) && __clang_major__ < 19  // cannot link __builtin_printf
extern "C" __attribute__((device)) int printf(const char*, ...);
#define WAVEDICE_PRINTF(...) ::printf(__VA_ARGS__)
#elif defined(__HIP_DEVICE_COMPILE__)
#define WAVEDICE_PRINTF(...) __builtin_printf(__VA_ARGS__)
#elif defined(WAVEDICE_RTC) || !__STDC_HOSTED__
namespace wavedice::detail {
template <class... ArgumentsT>
WAVEDICE_FN void ignore_arguments(ArgumentsT... /*arguments*/) {}
}  // namespace wavedice::detail
#define WAVEDICE_PRINTF(...) ::wavedice::detail::ignore_arguments(__VA_ARGS__)
#elif defined(WAVEDICE_GNU_EXTENSIONS)
#include <stdio.h>
#define WAVEDICE_PRINTF(...) ::fprintf(stderr, __VA_ARGS__)
#define WAVEDICE_STOP(message) (::fputs("wavedice: " message "\n", stderr), __builtin_abort())
#else
#include "standard_library.hpp"
#define WAVEDICE_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)
#define WAVEDICE_STOP(message) (std::fputs("wavedice: " message "\n", stderr), std::abort())
#endif
// NOLINTEND(modernize-deprecated-headers)

#define WAVEDICE_PRINT(text, ...) \
    static_cast<void>(WAVEDICE_PRINTF("wavedice: " text "\n", __VA_ARGS__))
#if !defined(WAVEDICE_STOP)
#define WAVEDICE_STOP(message) \
    (static_cast<void>(WAVEDICE_PRINTF("wavedice: " message "\n")), __builtin_trap())
#endif

// For a mistake that stops every build. In a kernel, the code for a message would cost registers
// and prevent unrolling, so only a build with checks has it.
#if defined(WAVEDICE_NVIDIA_GPU)
#define WAVEDICE_TRAP() __trap()
#elif defined(__HIP_DEVICE_COMPILE__)
#define WAVEDICE_TRAP() __builtin_trap()
#else
#define WAVEDICE_TRAP() static_cast<void>(0)
#endif
#define WAVEDICE_ALWAYS_STOP(message)                                                            \
    do {                                                                                         \
        if constexpr (::wavedice::detail::is_device_code && !::wavedice::detail::checks_draws) { \
            WAVEDICE_TRAP();                                                                     \
        } else {                                                                                 \
            WAVEDICE_STOP(message);                                                              \
        }                                                                                        \
    } while (false)

namespace wavedice::detail {

// nvcc and NVRTC optimise device code unless they are given -G, whatever the host's level is.
#if defined(WAVEDICE_NVIDIA_GPU) && (defined(__NVCC__) || defined(WAVEDICE_RTC))
#if defined(__CUDACC_DEBUG__)
#define WAVEDICE_UNOPTIMISED 1
#endif
#elif defined(WAVEDICE_GNU_EXTENSIONS) ? !defined(__OPTIMIZE__) : defined(_DEBUG)
#define WAVEDICE_UNOPTIMISED 1
#endif

// checks_draws is for direct draws and `at`. checks_elements is for per_element and the drop-in,
// whose parameters are data. WAVEDICE_CHECKS turns both on if it is defined as nothing, or as any
// number other than 0.
#if defined(WAVEDICE_CHECKS) && 0 - WAVEDICE_CHECKS - 1 != -1
inline constexpr bool checks_draws = true;
inline constexpr bool checks_elements = true;
#elif !defined(WAVEDICE_CHECKS) && defined(WAVEDICE_UNOPTIMISED) && !defined(NDEBUG)
inline constexpr bool checks_draws = true;
inline constexpr bool checks_elements = false;
#else
inline constexpr bool checks_draws = false;
inline constexpr bool checks_elements = false;
#endif

// Unseeded engines are always caught on the host and in unoptimised device code.
#if defined(WAVEDICE_UNOPTIMISED)
inline constexpr bool checks_seeding = true;
#else
inline constexpr bool checks_seeding = !is_device_code || checks_draws;
#endif

}  // namespace wavedice::detail

#undef WAVEDICE_UNOPTIMISED
