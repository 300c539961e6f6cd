// The vendor's host header where there is one, with the helpers that kernels need redirected to
// ours.
#pragma once
#pragma GCC system_header

#if defined(__cplusplus) && __cplusplus >= 201703L
#include "../../detail/platform/hide_macros.hpp"
//
#include "../../detail/platform/runtime.hpp"

#if defined(WAVEDICE_HAS_HIP) && !defined(WAVEDICE_RTC)
#if __has_include_next(<rocrand/rocrand.h>)
#include_next <rocrand/rocrand.h>
#endif
#endif

#include "../dropin/rocrand_host.hpp"
//
#include "../../detail/platform/restore_macros.hpp"
#else
#include_next <rocrand/rocrand.h>
#endif
