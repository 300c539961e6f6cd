// cuRAND 10.4's host API in C, for a file that has not included the vendor's header.
#pragma once

#include "cuda_style.h"

// NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is C, and the arguments are types
#if defined(CURAND_H_)
typedef cudaStream_t wavedice_curand_stream;
#else
typedef void* wavedice_curand_stream;
#endif
#if defined(WAVEDICE_HAS_CUDA)
#include <library_types.h>
typedef libraryPropertyType wavedice_curand_property;
#else
typedef int wavedice_curand_property;
#endif

#if !defined(CURAND_H_)

#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400

typedef enum curandStatus { WAVEDICE_CUDA_STYLE_STATUSES(CURAND) } curandStatus_t;
typedef enum curandOrdering { WAVEDICE_ORDERINGS(CURAND) } curandOrdering_t;
typedef enum curandDirectionVectorSet { WAVEDICE_VECTOR_SETS(CURAND) } curandDirectionVectorSet_t;
typedef enum curandRngType {
    CURAND_RNG_TEST = 0,
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW = 101,
    CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141,
    CURAND_RNG_PSEUDO_MT19937 = 142,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200,
    CURAND_RNG_QUASI_SOBOL32 = 201,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 202,
    CURAND_RNG_QUASI_SOBOL64 = 203,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 204
} curandRngType_t;
typedef enum curandMethod {
    CURAND_CHOOSE_BEST,
    CURAND_ITR,
    CURAND_KNUTH,
    CURAND_HITR,
    CURAND_M1,
    CURAND_M2,
    CURAND_BINARY_SEARCH,
    CURAND_DISCRETE_GAUSS,
    CURAND_REJECTION,
    CURAND_DEVICE_API,
    CURAND_FAST_REJECTION,
    CURAND_3RD,
    CURAND_DEFINITION,
    CURAND_POISSON
} curandMethod_t;

typedef struct curandGenerator_st* curandGenerator_t;
typedef struct curandDiscreteDistribution_st* curandDiscreteDistribution_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

#if !defined(WAVEDICE_RTC)
WAVEDICE_DECLARE_CUDA_STYLE(curand, curandStatus_t, curandGenerator_t, );
WAVEDICE_C_FUNCTION curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator,
                                                               unsigned* out, size_t n,
                                                               double lambda,
                                                               curandMethod_t method);
WAVEDICE_C_FUNCTION curandStatus_t curandGetProperty(wavedice_curand_property property, int* value);
#endif

#endif
// NOLINTEND(modernize-*, bugprone-macro-parentheses)
