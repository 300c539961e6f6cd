// Defines the C functions of cuRAND, rocRAND and hipRAND. Include it in one source file of a
// program, and link that in place of the vendors' libraries. docs/generators.md is the manual.
//
// hipcc or nvcc gives generators on the device and on the host. A plain C++ compiler gives the
// host's alone.
#pragma once

#include "../detail/platform/runtime.hpp"

// The definitions must match the vendor's declarations if this file can also see those. A file that
// includes nothing else may define this macro, and then does not depend on any vendor's version.
#if !defined(WAVEDICE_NO_VENDOR_HEADERS)
#if defined(WAVEDICE_HAS_CUDA) && __has_include(<curand.h>)
#include <curand.h>
#endif
#if defined(WAVEDICE_HAS_HIP) && __has_include(<hiprand/hiprand.h>)
#include <hiprand/hiprand.h>
#endif
#if defined(WAVEDICE_HAS_HIP) && !defined(WAVEDICE_HAS_CUDA) && __has_include(<rocrand/rocrand.h>)
#include <rocrand/rocrand.h>
#endif
#endif

#include "generators/hiprand_functions.hpp"
