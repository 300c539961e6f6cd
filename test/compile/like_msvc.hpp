// If this is included first, the library sees only the compiler features that MSVC has. The system
// headers need the other features, so they are included before those are hidden.
// scripts/test-builds also poisons every builtin that the library names.
#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers)

#include <algorithm>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <numeric>
#include <optional>

#include <gtest/gtest.h>

#if defined(WAVEDICE_HOST_KERNELS)
#include <hip/hip_runtime.h>
#else
#include <cuda_runtime.h>
#endif

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers' own names
#undef __GNUC__
#undef __clang__
#undef __BYTE_ORDER__
#undef __FLT16_MANT_DIG__
#undef __FINITE_MATH_ONLY__
#undef __cplusplus
#define __cplusplus 199711L
#define _MSVC_LANG 201703L
// NOLINTEND(bugprone-reserved-identifier)

#pragma GCC poison __attribute__ __uint128_t __int128 __asm__ asm gnu _Float16
