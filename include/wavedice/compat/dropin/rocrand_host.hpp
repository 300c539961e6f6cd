// rocRAND's host helpers. The macros give ours symbols of their own, beside librocrand's.
#pragma once

#include "../generators/declarations/rocrand.h"

#if !defined(WAVEDICE_RTC)
#include "host_helpers.hpp"

inline namespace WAVEDICE_PER_RUNTIME {

inline rocrand_status wavedice_rocrand_get_direction_vectors32(const unsigned** vectors,
                                                               wavedice_direction_vector_set set) {
    return static_cast<rocrand_status>(wavedice::compat::get_directions<unsigned>(vectors, set));
}
inline rocrand_status wavedice_rocrand_get_scramble_constants32(const unsigned** constants) {
    return static_cast<rocrand_status>(
        wavedice::compat::get_table<wavedice::compat::scramble_constants<unsigned>>(constants));
}
inline rocrand_status wavedice_rocrand_get_direction_vectors64(const unsigned long long** vectors,
                                                               wavedice_direction_vector_set set) {
    return static_cast<rocrand_status>(
        wavedice::compat::get_directions<unsigned long long>(vectors, set));
}
inline rocrand_status wavedice_rocrand_get_scramble_constants64(
    const unsigned long long** constants) {
    return static_cast<rocrand_status>(
        wavedice::compat::get_table<wavedice::compat::scramble_constants<unsigned long long>>(
            constants));
}

inline rocrand_status wavedice_rocrand_create_poisson_distribution(
    double lambda, rocrand_discrete_distribution* table) {
    return static_cast<rocrand_status>(wavedice::compat::create_poisson_table(lambda, table));
}
inline rocrand_status wavedice_rocrand_create_discrete_distribution(
    const double* probabilities, unsigned size, unsigned offset,
    rocrand_discrete_distribution* table) {
    return static_cast<rocrand_status>(
        wavedice::compat::create_table(probabilities, size, offset, table));
}
inline rocrand_status wavedice_rocrand_destroy_discrete_distribution(
    rocrand_discrete_distribution table) {
    return static_cast<rocrand_status>(
        wavedice::compat::destroy_table(table, wavedice::compat::status::out_of_range));
}

}  // namespace WAVEDICE_PER_RUNTIME

#define rocrand_direction_vector_set wavedice_direction_vector_set
#define ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 wavedice_vectors_32
#define ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 wavedice_scrambled_vectors_32
#define ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 wavedice_vectors_64
#define ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 wavedice_scrambled_vectors_64
#define rocrand_get_direction_vectors32 wavedice_rocrand_get_direction_vectors32
#define rocrand_get_direction_vectors64 wavedice_rocrand_get_direction_vectors64
#define rocrand_get_scramble_constants32 wavedice_rocrand_get_scramble_constants32
#define rocrand_get_scramble_constants64 wavedice_rocrand_get_scramble_constants64
#define rocrand_create_poisson_distribution wavedice_rocrand_create_poisson_distribution
#define rocrand_create_discrete_distribution wavedice_rocrand_create_discrete_distribution
#define rocrand_destroy_discrete_distribution wavedice_rocrand_destroy_discrete_distribution
#endif
