// rocRAND 3.3's host API in C, for a file that has not included the vendor's header.
#pragma once

#include "cuda_style.h"

#if !defined(WAVEDICE_RTC)
#include "value_types.h"
#endif

// NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is C, and the arguments are types
#if defined(ROCRAND_H_)
typedef hipStream_t wavedice_rocrand_stream;
#else
typedef void* wavedice_rocrand_stream;

#define ROCRAND_VERSION 300300
#define ROCRAND_DEFAULT_MAX_BLOCK_SIZE 256

typedef enum rocrand_status {
    ROCRAND_STATUS_SUCCESS = 0,
    ROCRAND_STATUS_VERSION_MISMATCH = 100,
    ROCRAND_STATUS_NOT_CREATED = 101,
    ROCRAND_STATUS_ALLOCATION_FAILED = 102,
    ROCRAND_STATUS_TYPE_ERROR = 103,
    ROCRAND_STATUS_OUT_OF_RANGE = 104,
    ROCRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    ROCRAND_STATUS_LAUNCH_FAILURE = 107,
    ROCRAND_STATUS_INTERNAL_ERROR = 108
} rocrand_status;
typedef enum rocrand_ordering { WAVEDICE_ORDERINGS(ROCRAND) } rocrand_ordering;
typedef enum rocrand_direction_vector_set {
    WAVEDICE_VECTOR_SETS(ROCRAND)
} rocrand_direction_vector_set;
typedef enum rocrand_rng_type {
    ROCRAND_RNG_PSEUDO_DEFAULT = 400,
    ROCRAND_RNG_PSEUDO_XORWOW = 401,
    ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
    ROCRAND_RNG_PSEUDO_MTGP32 = 403,
    ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
    ROCRAND_RNG_PSEUDO_MRG31K3P = 405,
    ROCRAND_RNG_PSEUDO_LFSR113 = 406,
    ROCRAND_RNG_PSEUDO_MT19937 = 407,
    ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 = 408,
    ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 = 409,
    ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 = 410,
    ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 = 411,
    ROCRAND_RNG_QUASI_DEFAULT = 500,
    ROCRAND_RNG_QUASI_SOBOL32 = 501,
    ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    ROCRAND_RNG_QUASI_SOBOL64 = 504,
    ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 505
} rocrand_rng_type;

typedef struct rocrand_generator_base_type* rocrand_generator;
typedef struct rocrand_discrete_distribution_st* rocrand_discrete_distribution;

#if !defined(WAVEDICE_RTC)
WAVEDICE_C_FUNCTION rocrand_status rocrand_create_generator(rocrand_generator* generator,
                                                            rocrand_rng_type type);
WAVEDICE_C_FUNCTION rocrand_status rocrand_create_generator_host(rocrand_generator* generator,
                                                                 rocrand_rng_type type);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_create_generator_host_blocking(rocrand_generator* generator, rocrand_rng_type type);
WAVEDICE_C_FUNCTION rocrand_status rocrand_destroy_generator(rocrand_generator generator);
WAVEDICE_C_FUNCTION rocrand_status rocrand_initialize_generator(rocrand_generator generator);
WAVEDICE_C_FUNCTION rocrand_status rocrand_get_version(int* version);
WAVEDICE_C_FUNCTION rocrand_status rocrand_set_stream(rocrand_generator generator, void* stream);
WAVEDICE_C_FUNCTION rocrand_status rocrand_set_seed(rocrand_generator generator,
                                                    unsigned long long seed);
WAVEDICE_C_FUNCTION rocrand_status rocrand_set_seed_uint4(rocrand_generator generator,
                                                          wavedice_uint4 seed);
WAVEDICE_C_FUNCTION rocrand_status rocrand_set_offset(rocrand_generator generator,
                                                      unsigned long long offset);
WAVEDICE_C_FUNCTION rocrand_status rocrand_set_ordering(rocrand_generator generator,
                                                        rocrand_ordering order);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator, unsigned dimensions);
WAVEDICE_C_FUNCTION rocrand_status rocrand_generate_char(rocrand_generator generator,
                                                         unsigned char* out, size_t n);
WAVEDICE_C_FUNCTION rocrand_status rocrand_generate_short(rocrand_generator generator,
                                                          unsigned short* out, size_t n);
WAVEDICE_C_FUNCTION rocrand_status rocrand_generate(rocrand_generator generator, unsigned* out,
                                                    size_t n);
WAVEDICE_C_FUNCTION rocrand_status rocrand_generate_long_long(rocrand_generator generator,
                                                              unsigned long long* out, size_t n);
WAVEDICE_C_FUNCTION rocrand_status rocrand_generate_poisson(rocrand_generator generator,
                                                            unsigned* out, size_t n, double lambda);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_get_direction_vectors32(const unsigned** vectors, rocrand_direction_vector_set set);
WAVEDICE_C_FUNCTION rocrand_status rocrand_get_direction_vectors64(
    const unsigned long long** vectors, rocrand_direction_vector_set set);
WAVEDICE_C_FUNCTION rocrand_status rocrand_get_scramble_constants32(const unsigned** constants);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_get_scramble_constants64(const unsigned long long** constants);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_create_poisson_distribution(double lambda, rocrand_discrete_distribution* table);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_create_discrete_distribution(const double* probabilities, unsigned size, unsigned offset,
                                     rocrand_discrete_distribution* table);
WAVEDICE_C_FUNCTION rocrand_status
rocrand_destroy_discrete_distribution(rocrand_discrete_distribution table);
WAVEDICE_DECLARE_REALS(rocrand_status, rocrand_generator, rocrand_generate_uniform_half,
                       rocrand_generate_normal_half, rocrand_generate_log_normal_half,
                       wavedice_half);
WAVEDICE_DECLARE_REALS(rocrand_status, rocrand_generator, rocrand_generate_uniform,
                       rocrand_generate_normal, rocrand_generate_log_normal, float);
WAVEDICE_DECLARE_REALS(rocrand_status, rocrand_generator, rocrand_generate_uniform_double,
                       rocrand_generate_normal_double, rocrand_generate_log_normal_double, double);
#endif

#endif
// NOLINTEND(modernize-*, bugprone-macro-parentheses)
