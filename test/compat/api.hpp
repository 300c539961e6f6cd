// Includes one API. API_* chooses it, and the include path chooses whose it is.
#pragma once

#define QUALIFIERS inline __attribute__((always_inline)) __host__ __device__

#if defined(API_rocrand)
#define FQUALIFIERS QUALIFIERS
#include <rocrand/rocrand_kernel.h>
#define API(name) rocrand##name
#define WIDE_DOUBLE(name, width) rocrand##name##_double##width
#define STATE(cuda, rocm) rocrand_state_##rocm
// The drop-in has no such header, so both sides see the installed version. 5.3 has fewer engines.
#if __has_include(<rocrand/rocrand_lfsr113_precomputed.h>)
#define HAS_ROCRAND_6 1
#endif
#else
#if defined(API_hiprand)
#include <hiprand/hiprand_kernel.h>
#define API(name) hiprand##name
#define STATE(cuda, rocm) hiprandState##cuda##_t
#else
#include <curand_kernel.h>
#define API(name) curand##name
#define STATE(cuda, rocm) curandState##cuda##_t
#endif
#define WIDE_DOUBLE(name, width) API(name##width##_double)
#endif
