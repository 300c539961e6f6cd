// cuRAND's host helpers. The macros give ours symbols of their own, beside libcurand's.
#pragma once

#include "../generators/declarations/curand.h"
#include "cuda_style_host.hpp"

#if !defined(WAVEDICE_RTC)
inline namespace WAVEDICE_PER_RUNTIME {

WAVEDICE_CUDA_STYLE_GETTERS(curand, 32, unsigned)
WAVEDICE_CUDA_STYLE_GETTERS(curand, 64, unsigned long long)

inline curandStatus_t wavedice_curandCreatePoissonDistribution(
    double lambda, curandDiscreteDistribution_t* table) {
    if (table == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
    if (lambda > 400000) return CURAND_STATUS_OUT_OF_RANGE;
    return static_cast<curandStatus_t>(wavedice::compat::create_poisson_table(lambda, table));
}
inline curandStatus_t wavedice_curandDestroyDistribution(curandDiscreteDistribution_t table) {
    return static_cast<curandStatus_t>(
        wavedice::compat::destroy_table(table, wavedice::compat::status::not_created));
}

}  // namespace WAVEDICE_PER_RUNTIME

#define curandDirectionVectorSet wavedice_direction_vector_set
#define curandDirectionVectorSet_t wavedice_direction_vector_set
#define CURAND_DIRECTION_VECTORS_32_JOEKUO6 wavedice_vectors_32
#define CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 wavedice_scrambled_vectors_32
#define CURAND_DIRECTION_VECTORS_64_JOEKUO6 wavedice_vectors_64
#define CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 wavedice_scrambled_vectors_64
#define curandGetDirectionVectors32 wavedice_curandGetDirectionVectors32
#define curandGetDirectionVectors64 wavedice_curandGetDirectionVectors64
#define curandGetScrambleConstants32 wavedice_curandGetScrambleConstants32
#define curandGetScrambleConstants64 wavedice_curandGetScrambleConstants64
#define curandCreatePoissonDistribution wavedice_curandCreatePoissonDistribution
#define curandDestroyDistribution wavedice_curandDestroyDistribution
#endif
