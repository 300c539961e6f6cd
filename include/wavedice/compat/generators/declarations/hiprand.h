// hipRAND 2.12's host API in C, for a file that has not included the vendor's header.
#pragma once

#include "cuda_style.h"

#if !defined(WAVEDICE_RTC)
#include "value_types.h"
#endif

#define HIPRAND_MTGP32_DEFAULT_SEED 0ULL
#define HIPRAND_MT19937_DEFAULT_SEED 0ULL

// NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is C, and the arguments are types
#if defined(HIPRAND_H_)
typedef hipStream_t wavedice_hiprand_stream;
#else
typedef void* wavedice_hiprand_stream;

#define HIPRAND_VERSION 201200
#define HIPRAND_DEFAULT_MAX_BLOCK_SIZE 256
#define HIPRAND_DEFAULT_MIN_WARPS_PER_EU 1

typedef enum hiprandStatus {
    WAVEDICE_CUDA_STYLE_STATUSES(HIPRAND),
    HIPRAND_STATUS_NOT_IMPLEMENTED = 1000
} hiprandStatus_t;
typedef enum hiprandOrdering { WAVEDICE_ORDERINGS(HIPRAND) } hiprandOrdering_t;
typedef enum hiprandDirectionVectorSet {
    WAVEDICE_VECTOR_SETS(HIPRAND)
} hiprandDirectionVectorSet_t;
typedef enum hiprandRngType {
    HIPRAND_RNG_TEST = 0,
    HIPRAND_RNG_PSEUDO_DEFAULT = 400,
    HIPRAND_RNG_PSEUDO_XORWOW = 401,
    HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
    HIPRAND_RNG_PSEUDO_MTGP32 = 403,
    HIPRAND_RNG_PSEUDO_MT19937 = 404,
    HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 405,
    HIPRAND_RNG_QUASI_DEFAULT = 500,
    HIPRAND_RNG_QUASI_SOBOL32 = 501,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    HIPRAND_RNG_QUASI_SOBOL64 = 503,
    HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504
} hiprandRngType_t;

#if defined(WAVEDICE_HIPRAND_ON_CURAND)
typedef struct curandGenerator_st* hiprandGenerator_t;
typedef struct curandDiscreteDistribution_st* hiprandDiscreteDistribution_t;
#else
typedef struct rocrand_generator_base_type* hiprandGenerator_t;
typedef struct rocrand_discrete_distribution_st* hiprandDiscreteDistribution_t;
#endif
typedef unsigned hiprandDirectionVectors32_t[32];
typedef unsigned long long hiprandDirectionVectors64_t[64];

#if !defined(WAVEDICE_RTC)
WAVEDICE_DECLARE_CUDA_STYLE(hiprand, hiprandStatus_t, hiprandGenerator_t, const);
WAVEDICE_DECLARE_REALS(hiprandStatus_t, hiprandGenerator_t, hiprandGenerateUniformHalf,
                       hiprandGenerateNormalHalf, hiprandGenerateLogNormalHalf, wavedice_half);
WAVEDICE_C_FUNCTION hiprandStatus_t hiprandGenerateChar(hiprandGenerator_t generator,
                                                        unsigned char* out, size_t n);
WAVEDICE_C_FUNCTION hiprandStatus_t hiprandGenerateShort(hiprandGenerator_t generator,
                                                         unsigned short* out, size_t n);
#endif

#endif
// NOLINTEND(modernize-*, bugprone-macro-parentheses)
