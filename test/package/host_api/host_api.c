// All three host APIs, from C or from old C++. The answers are the vendors'.
#include <stdio.h>

#include <curand.h>
#include <hiprand/hiprand.h>
#include <rocrand/rocrand.h>

#define CHECK(condition)                      \
    if (!(condition)) {                       \
        printf("failed: %s\n", #condition);   \
        return 1;                             \
    }

int main(void) {
    curandGenerator_t cuda;
    rocrand_generator rocm;
    hiprandGenerator_t hip;
    curandDirectionVectors32_t* vectors;
    curandDiscreteDistribution_t table;
    const wavedice_half zero = {0}, one = {0x3c00};
    wavedice_half halves[2];
    unsigned word;
    float uniforms[2];
    int version;

    CHECK(curandCreateGeneratorHost(&cuda, CURAND_RNG_PSEUDO_DEFAULT) == CURAND_STATUS_SUCCESS)
    CHECK(curandSetPseudoRandomGeneratorSeed(cuda, 1234) == CURAND_STATUS_SUCCESS)
    CHECK(curandSetGeneratorOffset(cuda, 7 * 4096 + 5) == CURAND_STATUS_SUCCESS)
    CHECK(curandGenerate(cuda, &word, 1) == CURAND_STATUS_SUCCESS && word == 3351265907U)
    CHECK(curandDestroyGenerator(cuda) == CURAND_STATUS_SUCCESS)
    CHECK(curandCreateGenerator(&cuda, CURAND_RNG_PSEUDO_DEFAULT) == CURAND_STATUS_INITIALIZATION_FAILED)
    CHECK(curandGetProperty(0, &version) == CURAND_STATUS_SUCCESS && version == CURAND_VER_MAJOR)
    CHECK(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6) == 0)
    CHECK(vectors[1][1] == 0xc0000000U)
    CHECK(curandCreatePoissonDistribution(9, &table) == 0 && curandDestroyDistribution(table) == 0)

    CHECK(rocrand_create_generator_host(&rocm, ROCRAND_RNG_PSEUDO_XORWOW) == ROCRAND_STATUS_SUCCESS)
    CHECK(rocrand_set_seed(rocm, 1234) == ROCRAND_STATUS_SUCCESS)
    CHECK(rocrand_set_offset(rocm, 7 * 131072 + 5) == ROCRAND_STATUS_SUCCESS)
    CHECK(rocrand_generate(rocm, &word, 1) == ROCRAND_STATUS_SUCCESS && word == 1032277022U)
    CHECK(rocrand_generate_normal_half(rocm, halves, 2, one, zero) == ROCRAND_STATUS_SUCCESS)
    CHECK(halves[1].bits == one.bits)
    CHECK(rocrand_destroy_generator(rocm) == ROCRAND_STATUS_SUCCESS)

    CHECK(hiprandCreateGeneratorHost(&hip, HIPRAND_RNG_QUASI_SOBOL32) == HIPRAND_STATUS_SUCCESS)
    CHECK(hiprandGenerateUniform(hip, uniforms, 2) == HIPRAND_STATUS_SUCCESS && uniforms[1] == 0.5f)
    CHECK(hiprandDestroyGenerator(hip) == HIPRAND_STATUS_SUCCESS)
    return 0;
}
