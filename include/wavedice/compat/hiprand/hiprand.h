// The vendor's host header where there is one, and otherwise our own declarations of its API. From
// C++17 on, the helpers that kernels need are redirected to ours.
#pragma once

#include "../generators/declarations/platform.h"

// Without #include_next, the vendor's header is found by its folder's name, which ours lacks.
#if defined(WAVEDICE_RTC) || !defined(WAVEDICE_HAS_HIP)
#elif defined(__GNUC__) || defined(__clang__)
#pragma GCC system_header
#if __has_include_next(<hiprand/hiprand.h>)
#include_next <hiprand/hiprand.h>
#endif
#elif __has_include(<../include/hiprand/hiprand.h>)
#include <../include/hiprand/hiprand.h>
#endif

#if defined(WAVEDICE_HIPRAND_ON_CURAND)
#include <curand.h>
#else
#include <rocrand/rocrand.h>
#endif

#if defined(WAVEDICE_FN)
#include "../dropin/hiprand_host.hpp"
#else
#include "../generators/declarations/hiprand.h"
#endif
