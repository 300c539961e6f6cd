// Poisson and discrete tables through the vendors' host helpers.
#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/rocrand_kernel.h>

#include <cmath>

#include "../support/kernels.hpp"
#include "../support/statistics.hpp"

namespace support {

struct from_curand_table {
    curandDiscreteDistribution_t table;

    HOST_DEVICE unsigned operator()(unsigned id) const {
        curandStatePhilox4_32_10_t state;
        curand_init(1, id, 0, &state);
        return id % 2 == 0 ? curand_discrete(&state, table) : curand_discrete4(&state, table).w;
    }
};

struct from_rocrand_table {
    rocrand_discrete_distribution table;

    HOST_DEVICE unsigned operator()(unsigned id) const {
        rocrand_state_xorwow state;
        rocrand_init(1, id, 0, &state);
        return rocrand_discrete(&state, table);
    }
};

struct from_hiprand_table {
    hiprandDiscreteDistribution_t table;

    HOST_DEVICE unsigned operator()(unsigned id) const {
        hiprandStatePhilox4_32_10_t state;
        hiprand_init(1, id, 0, &state);
        return id % 2 == 0 ? hiprand_discrete(&state, table) : hiprand_poisson4(&state, 30).z;
    }
};

namespace {

TEST(DropInTable, DrawsPoissonCountsOnDeviceAndHost) {
    curandDiscreteDistribution_t table = nullptr;
    ASSERT_EQ(curandCreatePoissonDistribution(5000, &table), CURAND_STATUS_SUCCESS);
    EXPECT_TRUE(fits(to_doubles(on_device(1 << 18, from_curand_table{table})), poisson_law(5000)));
    EXPECT_EQ(on_host(100, from_curand_table{table}), on_device(100, from_curand_table{table}));
    EXPECT_EQ(curandDestroyDistribution(table), CURAND_STATUS_SUCCESS);

    hiprandDiscreteDistribution_t hip_table = nullptr;
    ASSERT_EQ(hiprandCreatePoissonDistribution(30, &hip_table), HIPRAND_STATUS_SUCCESS);
    EXPECT_TRUE(
        fits(to_doubles(on_device(1 << 18, from_hiprand_table{hip_table})), poisson_law(30)));
    EXPECT_EQ(hiprandDestroyDistribution(hip_table), HIPRAND_STATUS_SUCCESS);
}

TEST(DropInTable, DrawsFromWeightsAtAnOffset) {
    const double weights[] = {1, 0, 5, 2};
    rocrand_discrete_distribution table = nullptr;
    ASSERT_EQ(rocrand_create_discrete_distribution(weights, 4, 3, &table), ROCRAND_STATUS_SUCCESS);
    EXPECT_TRUE(fits(to_doubles(on_device(1 << 16, from_rocrand_table{table})),
                     weighted_law({0, 0, 0, 1, 0, 5, 2})));
    EXPECT_EQ(rocrand_destroy_discrete_distribution(table), ROCRAND_STATUS_SUCCESS);
}

TEST(DropInTable, RefusesBadArgumentsWithTheVendorsCodes) {
    curandDiscreteDistribution_t cuda = nullptr;
    hiprandDiscreteDistribution_t hip = nullptr;
    rocrand_discrete_distribution rocm = nullptr;
    for (const double rate : {0.0, -1.0, double{NAN}, double{INFINITY}}) {
        EXPECT_EQ(curandCreatePoissonDistribution(rate, &cuda), CURAND_STATUS_OUT_OF_RANGE);
        EXPECT_EQ(hiprandCreatePoissonDistribution(rate, &hip), HIPRAND_STATUS_OUT_OF_RANGE);
        EXPECT_EQ(rocrand_create_poisson_distribution(rate, &rocm), ROCRAND_STATUS_OUT_OF_RANGE);
        EXPECT_EQ(rocrand_create_discrete_distribution(&rate, 1, 0, &rocm),
                  ROCRAND_STATUS_OUT_OF_RANGE);
    }
    const double weights[] = {1, 1};
    EXPECT_EQ(rocrand_create_discrete_distribution(weights, 0, 0, &rocm),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_create_discrete_distribution(weights, 2, 0xffffffff, &rocm),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_create_discrete_distribution(nullptr, 2, 0, &rocm),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_create_discrete_distribution(weights, 2, 0, nullptr),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(curandCreatePoissonDistribution(400001, &cuda), CURAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(curandCreatePoissonDistribution(1, nullptr), CURAND_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(hiprandCreatePoissonDistribution(1, nullptr), HIPRAND_STATUS_OUT_OF_RANGE);
    EXPECT_TRUE(cuda == nullptr && hip == nullptr && rocm == nullptr);
    EXPECT_EQ(curandDestroyDistribution(nullptr), CURAND_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(hiprandDestroyDistribution(nullptr), HIPRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_destroy_discrete_distribution(nullptr), ROCRAND_STATUS_OUT_OF_RANGE);
}

TEST(DropInTable, GivesTheInvalidResultForATableThatIsNotOurs) {
    const device_vector<unsigned> foreign(std::vector<unsigned>(8, 5));
    auto* const table = reinterpret_cast<rocrand_discrete_distribution>(foreign.data());
    EXPECT_EQ(on_device(1, from_rocrand_table{table})[0], 0xffffffff);
    EXPECT_EQ(on_device(1, from_rocrand_table{nullptr})[0], 0xffffffff);
    EXPECT_EQ(rocrand_destroy_discrete_distribution(table), ROCRAND_STATUS_OUT_OF_RANGE);
}

}  // namespace
}  // namespace support
