// The vendor's host header where there is one, and otherwise our own declarations of its API. From
// C++17 on, the helpers that kernels need are redirected to ours.
#pragma once

#include "generators/declarations/platform.h"

// Without #include_next, the vendor's header is found by its folder's name, which ours lacks.
#if defined(WAVEDICE_RTC) || !defined(WAVEDICE_HAS_CUDA)
#elif defined(__GNUC__) || defined(__clang__)
#pragma GCC system_header
#if __has_include_next(<curand.h>)
#include_next <curand.h>
#endif
#elif __has_include(<../include/curand.h>)
#include <../include/curand.h>
#endif

#if defined(WAVEDICE_FN)
#include "dropin/curand_host.hpp"
#else
#include "generators/declarations/curand.h"
#endif
