// The vendor's host header and library in one file with the drop-in, in either order.
// NOLINTBEGIN(bugprone-macro-parentheses): these are header names
#if defined(__CUDACC__)
#define HOST_HEADER <curand.h>
#define KERNEL_HEADER <curand_kernel.h>
#else
#define HOST_HEADER <rocrand/rocrand.hpp>
#define KERNEL_HEADER <hiprand/hiprand_kernel.h>
#endif
// NOLINTEND(bugprone-macro-parentheses)

#if defined(HOST_FIRST)
#include HOST_HEADER
#endif
#include KERNEL_HEADER
#include HOST_HEADER

#include <algorithm>

#include <gtest/gtest.h>

namespace {

#if defined(__CUDACC__)

TEST(WithVendorLibrary, BulkGenerationContinuesOurStream) {
    curandGenerator_t generator = nullptr;
    ASSERT_EQ(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW),
              CURAND_STATUS_SUCCESS);
    ASSERT_EQ(curandSetPseudoRandomGeneratorSeed(generator, 99), CURAND_STATUS_SUCCESS);
    unsigned bulk[8] = {};
    ASSERT_EQ(curandGenerate(generator, bulk, 8), CURAND_STATUS_SUCCESS);
    EXPECT_EQ(curandDestroyGenerator(generator), CURAND_STATUS_SUCCESS);
    // The library interleaves subsequences.
    for (unsigned i = 0; i < 8; ++i) {
        curandState state;
        curand_init(99, i, 0, &state);
        EXPECT_EQ(curand(&state), bulk[i]);
    }
}

TEST(WithVendorLibrary, DirectionVectorsAreTheSameButOurOwn) {
    curandDirectionVectors64_t* ours = nullptr;
    ASSERT_EQ(curandGetDirectionVectors64(&ours, CURAND_DIRECTION_VECTORS_64_JOEKUO6),
              CURAND_STATUS_SUCCESS);
#undef curandGetDirectionVectors64
#undef CURAND_DIRECTION_VECTORS_64_JOEKUO6
    curandDirectionVectors64_t* theirs = nullptr;
    ASSERT_EQ(curandGetDirectionVectors64(&theirs, CURAND_DIRECTION_VECTORS_64_JOEKUO6),
              CURAND_STATUS_SUCCESS);
    EXPECT_NE(ours, theirs);
    for (int d = 0; d < 20000; ++d)
        ASSERT_TRUE(std::equal(ours[d], ours[d] + 64, theirs[d])) << "dimension " << d;
}

#else

TEST(WithVendorLibrary, BothSidesAnswer) {
    EXPECT_EQ(rocrand_cpp::version(), ROCRAND_VERSION);
    const unsigned* vectors = nullptr;
    ASSERT_EQ(rocrand_get_direction_vectors32(&vectors, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6),
              ROCRAND_STATUS_SUCCESS);
    hiprandStateSobol32_t state;
    hiprand_init(vectors, 1, &state);
    EXPECT_EQ(hiprand(&state), 0x80000000);
    // The vendor's own builder would accept this weight.
    const double negative = -1;
    rocrand_discrete_distribution table = nullptr;
    EXPECT_EQ(rocrand_create_discrete_distribution(&negative, 1, 0, &table),
              ROCRAND_STATUS_OUT_OF_RANGE);
}

#endif

}  // namespace
