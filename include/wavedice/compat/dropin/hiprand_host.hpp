// hipRAND's host helpers. The macros give ours symbols of their own, beside libhiprand's.
#pragma once

#include "../generators/declarations/hiprand.h"
#include "cuda_style_host.hpp"

// Older headers lack these.
using hiprandDirectionVectors32_t = unsigned[32];
using hiprandDirectionVectors64_t = unsigned long long[64];

#if !defined(WAVEDICE_RTC)
inline namespace WAVEDICE_PER_RUNTIME {

WAVEDICE_CUDA_STYLE_GETTERS(hiprand, 32, unsigned)
WAVEDICE_CUDA_STYLE_GETTERS(hiprand, 64, unsigned long long)
WAVEDICE_CUDA_STYLE_CONSTANTS(hiprand, 32, unsigned, const)
WAVEDICE_CUDA_STYLE_CONSTANTS(hiprand, 64, unsigned long long, const)

inline hiprandStatus_t wavedice_hiprandCreatePoissonDistribution(
    double lambda, hiprandDiscreteDistribution_t* table) {
    return static_cast<hiprandStatus_t>(wavedice::compat::create_poisson_table(lambda, table));
}
inline hiprandStatus_t wavedice_hiprandDestroyDistribution(hiprandDiscreteDistribution_t table) {
    return static_cast<hiprandStatus_t>(
        wavedice::compat::destroy_table(table, wavedice::compat::status::out_of_range));
}

}  // namespace WAVEDICE_PER_RUNTIME

#define hiprandDirectionVectorSet wavedice_direction_vector_set
#define hiprandDirectionVectorSet_t wavedice_direction_vector_set
#define HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 wavedice_vectors_32
#define HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 wavedice_scrambled_vectors_32
#define HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 wavedice_vectors_64
#define HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 wavedice_scrambled_vectors_64
#define hiprandGetDirectionVectors32 wavedice_hiprandGetDirectionVectors32
#define hiprandGetDirectionVectors64 wavedice_hiprandGetDirectionVectors64
#define hiprandGetScrambleConstants32 wavedice_hiprandGetScrambleConstants32
#define hiprandGetScrambleConstants64 wavedice_hiprandGetScrambleConstants64
#define hiprandCreatePoissonDistribution wavedice_hiprandCreatePoissonDistribution
#define hiprandDestroyDistribution wavedice_hiprandDestroyDistribution
#endif
