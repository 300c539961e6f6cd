// The declarations that cuRAND and hipRAND share but for their prefix, and rocRAND for some.
#pragma once

#include "platform.h"

// NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is C, and the arguments are types

#define WAVEDICE_CUDA_STYLE_STATUSES(VENDOR)                                                    \
    VENDOR##_STATUS_SUCCESS = 0, VENDOR##_STATUS_VERSION_MISMATCH = 100,                        \
    VENDOR##_STATUS_NOT_INITIALIZED = 101, VENDOR##_STATUS_ALLOCATION_FAILED = 102,             \
    VENDOR##_STATUS_TYPE_ERROR = 103, VENDOR##_STATUS_OUT_OF_RANGE = 104,                       \
    VENDOR##_STATUS_LENGTH_NOT_MULTIPLE = 105, VENDOR##_STATUS_DOUBLE_PRECISION_REQUIRED = 106, \
    VENDOR##_STATUS_LAUNCH_FAILURE = 201, VENDOR##_STATUS_PREEXISTING_FAILURE = 202,            \
    VENDOR##_STATUS_INITIALIZATION_FAILED = 203, VENDOR##_STATUS_ARCH_MISMATCH = 204,           \
    VENDOR##_STATUS_INTERNAL_ERROR = 999

#define WAVEDICE_ORDERINGS(VENDOR)                                                \
    VENDOR##_ORDERING_PSEUDO_BEST = 100, VENDOR##_ORDERING_PSEUDO_DEFAULT = 101,  \
    VENDOR##_ORDERING_PSEUDO_SEEDED = 102, VENDOR##_ORDERING_PSEUDO_LEGACY = 103, \
    VENDOR##_ORDERING_PSEUDO_DYNAMIC = 104, VENDOR##_ORDERING_QUASI_DEFAULT = 201

#define WAVEDICE_VECTOR_SETS(VENDOR)                       \
    VENDOR##_DIRECTION_VECTORS_32_JOEKUO6 = 101,           \
    VENDOR##_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102, \
    VENDOR##_DIRECTION_VECTORS_64_JOEKUO6 = 103,           \
    VENDOR##_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104

#define WAVEDICE_DECLARE_REALS(Status, Generator, uniform, normal, log_normal, Value)            \
    WAVEDICE_C_FUNCTION Status uniform(Generator generator, Value* out, size_t n);               \
    WAVEDICE_C_FUNCTION Status normal(Generator generator, Value* out, size_t n, Value mean,     \
                                      Value stddev);                                             \
    WAVEDICE_C_FUNCTION Status log_normal(Generator generator, Value* out, size_t n, Value mean, \
                                          Value stddev)

#define WAVEDICE_DECLARE_CUDA_STYLE(vendor, Status, Generator, qualifier)                          \
    WAVEDICE_C_FUNCTION Status vendor##CreateGenerator(Generator* generator,                       \
                                                       vendor##RngType_t type);                    \
    WAVEDICE_C_FUNCTION Status vendor##CreateGeneratorHost(Generator* generator,                   \
                                                           vendor##RngType_t type);                \
    WAVEDICE_C_FUNCTION Status vendor##DestroyGenerator(Generator generator);                      \
    WAVEDICE_C_FUNCTION Status vendor##GenerateSeeds(Generator generator);                         \
    WAVEDICE_C_FUNCTION Status vendor##GetVersion(int* version);                                   \
    WAVEDICE_C_FUNCTION Status vendor##SetStream(Generator generator, void* stream);               \
    WAVEDICE_C_FUNCTION Status vendor##SetPseudoRandomGeneratorSeed(Generator generator,           \
                                                                    unsigned long long seed);      \
    WAVEDICE_C_FUNCTION Status vendor##SetGeneratorOffset(Generator generator,                     \
                                                          unsigned long long offset);              \
    WAVEDICE_C_FUNCTION Status vendor##SetGeneratorOrdering(Generator generator,                   \
                                                            vendor##Ordering_t order);             \
    WAVEDICE_C_FUNCTION Status vendor##SetQuasiRandomGeneratorDimensions(Generator generator,      \
                                                                         unsigned dimensions);     \
    WAVEDICE_C_FUNCTION Status vendor##Generate(Generator generator, unsigned* out, size_t n);     \
    WAVEDICE_C_FUNCTION Status vendor##GenerateLongLong(Generator generator,                       \
                                                        unsigned long long* out, size_t n);        \
    WAVEDICE_DECLARE_REALS(Status, Generator, vendor##GenerateUniform, vendor##GenerateNormal,     \
                           vendor##GenerateLogNormal, float);                                      \
    WAVEDICE_DECLARE_REALS(Status, Generator, vendor##GenerateUniformDouble,                       \
                           vendor##GenerateNormalDouble, vendor##GenerateLogNormalDouble, double); \
    WAVEDICE_C_FUNCTION Status vendor##GeneratePoisson(Generator generator, unsigned* out,         \
                                                       size_t n, double lambda);                   \
    WAVEDICE_C_FUNCTION Status vendor##GetDirectionVectors32(                                      \
        vendor##DirectionVectors32_t** vectors, vendor##DirectionVectorSet_t set);                 \
    WAVEDICE_C_FUNCTION Status vendor##GetDirectionVectors64(                                      \
        vendor##DirectionVectors64_t** vectors, vendor##DirectionVectorSet_t set);                 \
    WAVEDICE_C_FUNCTION Status vendor##GetScrambleConstants32(qualifier unsigned** constants);     \
    WAVEDICE_C_FUNCTION Status vendor##GetScrambleConstants64(                                     \
        qualifier unsigned long long** constants);                                                 \
    WAVEDICE_C_FUNCTION Status vendor##CreatePoissonDistribution(                                  \
        double lambda, vendor##DiscreteDistribution_t* table);                                     \
    WAVEDICE_C_FUNCTION Status vendor##DestroyDistribution(vendor##DiscreteDistribution_t table)

// NOLINTEND(modernize-*, bugprone-macro-parentheses)
