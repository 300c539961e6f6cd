// What the comparisons with the vendors leave out: the values that are our own, and the edges of
// the API.
#include <thread>

#include <wavedice/compat/generators/declarations/curand.h>
#include <wavedice/compat/generators/declarations/hiprand.h>
#include <wavedice/compat/generators/declarations/rocrand.h>
#include <wavedice/distribution/poisson.hpp>
#include <wavedice/engine/threefry.hpp>

#include "comparison.hpp"

namespace host_api {
namespace {

const output_kind& raw_32 = kinds[0];
const output_kind& uniform_doubles = kinds[2];
const output_kind& normal_floats = kinds[3];
const output_kind& normal_doubles = kinds[4];
const output_kind& poisson_counts = kinds[7];
const output_kind& raw_64 = kinds[8];

generator_type type_numbered(int number) {
    return *std::find_if(std::begin(types), std::end(types),
                         [=](auto type) { return type.number == number; });
}

outcome first_values(generator_type type, const output_kind& kind, std::size_t n,
                     std::size_t shift = 0, double rate = 30) {
    generator fresh(ours, type);
    return generate(fresh, kind, n, shift, rate);
}

FOR_EACH_TYPE(Values);

TEST_P(Values, PoissonInvertsTheRawOutputs) {
    constexpr std::size_t n = 2000;
    const outcome wide = first_values(GetParam(), raw_64, n);
    const outcome narrow = first_values(GetParam(), raw_32, n);
    for (const double rate : {0.3, 750.0, 1e5}) {
        const wavedice::poisson_distribution<unsigned> exact(rate);
        const outcome counts = first_values(GetParam(), poisson_counts, n, 0, rate);
        for (std::size_t k = 0; k < n; ++k) {
            ASSERT_EQ(counts.read<unsigned>(k), wide.status == 0
                                                    ? exact.invert(wide.read<std::uint64_t>(k))
                                                    : exact.invert(narrow.read<std::uint32_t>(k)));
        }
    }
}

TEST_P(Values, AnOddLengthIsAPrefix) {
    outcome even = first_values(GetParam(), normal_floats, 8);
    const outcome odd = first_values(GetParam(), normal_floats, 7);
    ASSERT_EQ(odd.status, 0);
    even.bytes.erase(even.bytes.begin() + guard_bytes + 28, even.bytes.begin() + guard_bytes + 32);
    EXPECT_EQ(odd.bytes, even.bytes);
}

TEST(Streams, NormalsByInversionAreAccurate) {
    for (const int number : {201, 202, 203, 204, 501, 502, 504, 505, 408}) {
        constexpr std::size_t n = 5000;
        const generator_type type = type_numbered(number);
        const outcome wide = first_values(type, raw_64, n);
        const outcome narrow = first_values(type, raw_32, n);
        for (const output_kind& kind : kinds) {
            const bool inverts = type.is_sobol() ? kind.bytes >= 4 : kind.bytes == 8;
            if (!inverts || (kind.values != law::normal && kind.values != law::log_normal))
                continue;
            const outcome made = first_values(type, kind, n);
            for (std::size_t k = 0; k < n; ++k) {
                const double p = wide.status == 0
                                     ? static_cast<double>(wide.read<std::uint64_t>(k)) * 0x1p-64
                                     : (narrow.read<std::uint32_t>(k) + 0.5) * 0x1p-32;
                const double x = kind.values == law::normal ? made.real(k) : std::log(made.real(k));
                ASSERT_NEAR(std::erfc((0.5 - x) / 0.25 / std::sqrt(2.0)) / 2, p,
                            kind.bytes == 8 ? 1e-14 : 1e-6)
                    << type.name << " " << kind.name;
            }
        }
    }
}

TEST(Streams, ScrambledPointsUseTheGettersTables) {
    const unsigned* vectors = nullptr;
    const unsigned* constants = nullptr;
    ASSERT_EQ(
        rocrand_get_direction_vectors32(&vectors, ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6),
        0);
    ASSERT_EQ(rocrand_get_scramble_constants32(&constants), 0);
    generator points(ours, type_numbered(502));
    ASSERT_EQ(points.set_dimensions(5), 0);
    const outcome made = generate(points, raw_32, std::size_t{5} * 1024);
    for (std::size_t d = 0; d < 5; ++d) {
        EXPECT_EQ(made.read<unsigned>(1024 * d), constants[d]);
        EXPECT_EQ(made.read<unsigned>(1024 * d + 1), constants[d] ^ vectors[32 * d]);
        std::vector<int> in_stratum(1024);
        for (std::size_t k = 0; k < 1024; ++k)
            ++in_stratum[made.read<unsigned>(1024 * d + k) >> 22];
        EXPECT_EQ(in_stratum, std::vector<int>(1024, 1));
    }
}

template <class Engine>
void expect_stream_of(int number, const output_kind& kind) {
    generator bulk(ours, type_numbered(number));
    bulk.set_seed(7);
    bulk.set_offset(~std::uint64_t{0} - 600);
    Engine engine(7, 0, ~std::uint64_t{0} - 600);
    for (const std::size_t n : {3U, 1000U, 2U}) {
        const outcome made = generate(bulk, kind, n, 1);
        for (std::size_t k = 0; k < n; ++k)
            ASSERT_EQ(made.read<typename Engine::result_type>(k), engine());
    }
}

TEST(Streams, FourWordThreefryIsTheNativeEngine) {
    expect_stream_of<wavedice::threefry4x32>(410, raw_32);
    expect_stream_of<wavedice::threefry4x64>(411, raw_64);
}

TEST(Streams, CounterBasedValuesDoNotDependOnTheAddress) {
    for (const output_kind& kind : kinds) {
        EXPECT_TRUE(agree(first_values(type_numbered(404), kind, 77, 1),
                          first_values(type_numbered(404), kind, 77), 0));
    }
}

TEST(Streams, HiprandHasThoseOfItsPlatform) {
    constexpr int numbers[][3] = {{400, 101, 401}, {402, 121, 402}, {405, 161, 404},
                                  {500, 201, 501}, {502, 202, 502}, {503, 203, 504},
                                  {504, 204, 505}};
    int version = 0;
    ASSERT_EQ(hiprandGetVersion(&version), 0);
    for (const auto& row : numbers) {
        EXPECT_TRUE(
            agree(first_values({"hiprand", vendor::hiprand, row[0], 0}, uniform_doubles, 99),
                  first_values(type_numbered(row[version == CURAND_VERSION ? 1 : 2]),
                               uniform_doubles, 99),
                  0));
    }
}

// These words are the vendors' own.
TEST(Streams, SeedsActAsTheVendorsDo) {
    generator lfsr(ours, types[11]);
    lfsr.set_seed(1234567);
    EXPECT_EQ(generate(lfsr, kinds[0], 2).read<unsigned>(1), 4162881813U);
    lfsr.set_seed(0x100000005);
    EXPECT_EQ(generate(lfsr, kinds[0], 1).read<unsigned>(0), 1310720U);

    generator philox(ours, types[2]);
    generate(philox, kinds[0], 1);
    philox.set_seed(7);
    EXPECT_EQ(generate(philox, kinds[0], 1).read<unsigned>(0), 3221879260U);
}

TEST(Api, RefusalsWriteNothing) {
    curandGenerator_t cuda = nullptr;
    rocrand_generator rocm = nullptr;
    hiprandGenerator_t hip = nullptr;
    EXPECT_EQ(curandCreateGeneratorHost(&cuda, CURAND_RNG_PSEUDO_MTGP32), CURAND_STATUS_TYPE_ERROR);
    EXPECT_EQ(curandCreateGenerator(&cuda, CURAND_RNG_PSEUDO_MT19937), CURAND_STATUS_TYPE_ERROR);
    EXPECT_EQ(rocrand_create_generator_host(&rocm, ROCRAND_RNG_PSEUDO_MTGP32),
              ROCRAND_STATUS_TYPE_ERROR);
    EXPECT_EQ(rocrand_create_generator(&rocm, ROCRAND_RNG_PSEUDO_MT19937),
              ROCRAND_STATUS_TYPE_ERROR);
    EXPECT_EQ(hiprandCreateGeneratorHost(&hip, HIPRAND_RNG_PSEUDO_MT19937),
              HIPRAND_STATUS_TYPE_ERROR);
    EXPECT_TRUE(cuda == nullptr && rocm == nullptr && hip == nullptr);

    unsigned word = 7;
    EXPECT_EQ(curandGenerate(nullptr, &word, 1), CURAND_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(rocrand_set_seed(nullptr, 1), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(hiprandDestroyGenerator(nullptr), HIPRAND_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(rocrand_get_version(nullptr), ROCRAND_STATUS_OUT_OF_RANGE);
    ASSERT_EQ(rocrand_create_generator_host(&rocm, ROCRAND_RNG_PSEUDO_PHILOX4_32_10), 0);
    EXPECT_EQ(rocrand_generate(rocm, nullptr, 1), ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_generate(rocm, &word, ~std::size_t{0}), ROCRAND_STATUS_OUT_OF_RANGE);
    for (const double rate : {0.0, std::nan(""), HUGE_VAL})
        EXPECT_EQ(rocrand_generate_poisson(rocm, &word, 1, rate), ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(word, 7U);
    EXPECT_EQ(rocrand_generate(rocm, &word, 1), 0);
    EXPECT_EQ(word, 0x6627e8d5U);  // Random123's answer for a zero key and counter
    EXPECT_EQ(rocrand_destroy_generator(rocm), 0);
}

TEST(Api, ANegativeStddevMirrorsTheNormal) {
    double values[2][6] = {};
    for (int side = 0; side < 2; ++side) {
        curandGenerator_t handle = nullptr;
        ASSERT_EQ(curandCreateGeneratorHost(&handle, CURAND_RNG_PSEUDO_PHILOX4_32_10), 0);
        EXPECT_EQ(curandGenerateNormalDouble(handle, values[side], 3, 0, side == 0 ? 1 : -1), 0);
        EXPECT_EQ(curandGenerateLogNormalDouble(handle, values[side] + 3, 3, 0, side == 0 ? 1 : -1),
                  0);
        EXPECT_EQ(curandDestroyGenerator(handle), 0);
    }
    for (int k = 0; k < 3; ++k) {
        EXPECT_EQ(values[0][k], -values[1][k]);
        EXPECT_NEAR(values[0][k + 3] * values[1][k + 3], 1, 1e-14);
    }
}

TEST(Api, SeparateGeneratorsWorkInSeparateThreads) {
    outcome made[std::size(types)];
    std::vector<std::thread> threads;
    threads.reserve(std::size(types));
    for (std::size_t i = 0; i < std::size(types); ++i)
        threads.emplace_back([&, i] { made[i] = first_values(types[i], normal_doubles, 50000); });
    for (std::thread& thread : threads) thread.join();
    for (std::size_t i = 0; i < std::size(types); ++i)
        EXPECT_TRUE(agree(made[i], first_values(types[i], normal_doubles, 50000), 0));
}

}  // namespace
}  // namespace host_api
