// The CPU fill gives `at`'s bits with every instruction set and thread count. scripts/test-builds
// builds this file for ARM too.
#include <cstring>
#include <vector>

#include <gtest/gtest.h>

#include <wavedice/discrete_table.hpp>
#include <wavedice/fill.hpp>
#include <wavedice/sobol_directions.hpp>

#include "support/golden.hpp"

namespace {

namespace wd = wavedice;
using set = wd::instruction_set;

constexpr std::uint64_t last = ~std::uint64_t{0};

class CpuFill : public testing::TestWithParam<set> {
protected:
    void SetUp() override {
        if (!wd::is_supported(GetParam())) GTEST_SKIP() << "not on this processor";
    }

    template <class Element = void, class Engine, class Distribution>
    static void expect_at(wd::stream<Engine> s, const Distribution& distribution,
                          std::uint64_t first, std::size_t n, int threads = 1) {
        using T = std::conditional_t<std::is_void_v<Element>, typename Distribution::result_type,
                                     Element>;
        std::vector<unsigned char> expected((n + 40) * sizeof(T), 0xA5);
        auto found = expected;
        for (std::size_t k = 0; k < n; ++k) {
            const auto value = static_cast<T>(wd::at(s, distribution, first + k));
            std::memcpy(&expected[(k + 1) * sizeof(T)], &value, sizeof(T));
        }
        wd::fill(wd::cpu{threads, GetParam()}, s, distribution,
                 reinterpret_cast<T*>(found.data()) + 1, n, first);
        EXPECT_TRUE(found == expected)
            << testing::PrintToString(std::vector<std::uint64_t>{s.offset, first, n})
            << typeid(Distribution).name();
    }

    // The short fills carry into the counter's second word, or run past an offset of 2^64.
    template <class Engine = wd::philox4x32, class Distribution>
    static void expect_every_shape(const Distribution& distribution) {
        for (const std::uint64_t offset :
             {std::uint64_t{0}, std::uint64_t{1}, (std::uint64_t{1} << 34) - 50, last - 2000}) {
            for (const std::size_t n : {0U, 1U, 3U, 7U, 64U, 333U, 4201U})
                expect_at(wd::stream<Engine>(5, last, offset), distribution, n % 5, n);
        }
    }
};

std::string name_of(const testing::TestParamInfo<set>& info) {
    const char* names[] = {"best", "scalar", "avx2", "avx512", "neon"};
    return names[static_cast<int>(info.param)];
}
INSTANTIATE_TEST_SUITE_P(Each, CpuFill,
                         testing::Values(set::best, set::scalar, set::avx2, set::avx512, set::neon),
                         name_of);

TEST_P(CpuFill, Integers) {
    const double weights[] = {1, 0, 5};
    const wd::discrete_table table(weights, 3);
    expect_every_shape(wd::bits_distribution<std::uint8_t>());
    expect_every_shape(wd::bits_distribution<std::uint32_t>());
    expect_every_shape(wd::bits_distribution<std::uint64_t>());
    expect_every_shape(wd::uniform_int_distribution<int>(-3, 9));
    expect_every_shape(wd::uniform_int_distribution<unsigned>(0, 3U << 30));
    expect_every_shape<wd::mwc128x>(wd::uniform_int_distribution<std::int64_t>(-1));
    expect_every_shape(wd::bernoulli_distribution<float>(0.3f));
    expect_every_shape(wd::bernoulli_mask_distribution<float>(0.3f));
    expect_every_shape(table.distribution());
}

TEST_P(CpuFill, Floats) {
    expect_every_shape(wd::uniform_real_distribution<float>());
    expect_every_shape(wd::uniform_real_distribution<float, wd::open_open>(1, 1.000001f));
    expect_every_shape(wd::normal_distribution<float>(1, 3));
    expect_every_shape(wd::normal_distribution<wd::half>());
    expect_every_shape(wd::lognormal_distribution<float, wd::portable>(1, 50));
    expect_every_shape(wd::exponential_distribution<float>(0.3f));
}

TEST_P(CpuFill, Doubles) {
    expect_every_shape(wd::uniform_real_distribution<double, wd::closed_closed>(-1, 3));
    expect_every_shape(wd::normal_distribution<double>());
    expect_every_shape(wd::lognormal_distribution<double>(1, 400));
    expect_every_shape(wd::exponential_distribution<double>(3));
}

TEST_P(CpuFill, NarrowFloats) {
    expect_every_shape(wd::uniform_real_distribution<wd::bfloat16>(-1, 3));
    expect_every_shape(wd::lognormal_distribution<wd::fp8_e4m3_fnuz>(0, 4));
}

TEST_P(CpuFill, Quantiles) {
    expect_every_shape(wd::cauchy_distribution<float>(1, 3));
    expect_every_shape(wd::laplace_distribution<double>(1, 3));
    expect_every_shape(wd::logistic_distribution<float>(1, 3));
    expect_every_shape(wd::extreme_value_distribution<float>(1, 3));
    expect_every_shape(wd::weibull_distribution<float>(0.01f, 3));
    expect_every_shape(wd::student_t_distribution<float, wd::portable>(3));
}

// The long fills have values that SIMD leaves to the scalar code.
TEST_P(CpuFill, Counts) {
    for (const double mean : {0.0, 4.0, 9.99, 45.0, 250.0, 1e8, 1e10}) {
        expect_every_shape(wd::poisson_distribution<std::uint8_t>(mean));
        expect_at(wd::stream<>(5), wd::poisson_distribution<>(mean), 1, 100'000);
    }
    for (const double p : {1.0, 0.1, 1e-9}) expect_every_shape(wd::geometric_distribution<int>(p));
}

TEST_P(CpuFill, Gammas) {
    for (const float shape : {0.01f, 1.0f, 3.0f, 1e4f}) {
        expect_every_shape(wd::gamma_distribution<float>(shape, 3));
        expect_every_shape<wd::mwc128x>(wd::beta_distribution<double>(2, shape));
    }
}

TEST_P(CpuFill, Binomials) {
    for (const double p : {0.0, 1e-9, 0.2, 0.5, 0.97, 1.0}) {
        for (const std::uint64_t t : {std::uint64_t{0}, std::uint64_t{20}, std::uint64_t{50},
                                      std::uint64_t{1459}, (std::uint64_t{1} << 31) - 1, last})
            expect_at(wd::stream<>(5, t), wd::binomial_distribution<>(t, p), 1, 5001);
        for (const double k : {0.0, 0.4, 5.0, 1e4})
            expect_at(wd::stream<>(5), wd::negative_binomial_distribution<short>(k, p), 1, 5001);
    }
    expect_every_shape(wd::binomial_distribution<>(100, 0.3));
}

// Every hundredth parameter is one of the awkward ones.
template <class Distribution, class Entry>
void expect_tensor_fill(set instructions, double least, double most) {
    const double awkward[] = {0, -0.0, -1e-9, -1, 1, 10, 9.9999999, 0x1p30, 1e30, INFINITY, NAN};
    std::vector<Entry> tensor(20'003);
    for (std::size_t k = 0; k < tensor.size(); ++k) {
        const double u = wd::at(wd::stream<>(1), wd::uniform_real_distribution<>(), k);
        tensor[k] = static_cast<Entry>(k % 100 == 0 ? awkward[k / 100 % std::size(awkward)]
                                                    : least * std::pow(most / least, u));
    }
    const auto source = wd::per_element<Distribution>(tensor.data());
    const wd::stream<> s(5);
    for (const std::size_t n : {std::size_t{5}, tensor.size()}) {
        std::vector<int> found(n);
        wd::fill(wd::cpu{1, instructions}, s, source, found.data(), n);
        for (std::size_t k = 0; k < n; ++k)
            ASSERT_EQ(found[k], wd::at(s, source, k)) << k << ": " << tensor[k];
    }
}

TEST_P(CpuFill, TensorsOfParameters) {
    expect_tensor_fill<wd::poisson_distribution<int>, float>(GetParam(), 1e-3, 1e3);
    expect_tensor_fill<wd::poisson_distribution<int>, double>(GetParam(), 1, 1e9);
    expect_tensor_fill<wd::bernoulli_distribution<float>, float>(GetParam(), 1e-3, 1);
    expect_tensor_fill<wd::bernoulli_distribution<double>, float>(GetParam(), 1e-3, 1);
}

// Each p is the very value of its word, or the next one up, so the fast path must leave all of them
// undecided.
TEST_P(CpuFill, BernoulliTensorsAreExactAtTheThreshold) {
    const wd::stream<> s(5);
    std::vector<double> p(999);
    for (std::size_t k = 0; k < p.size(); ++k)
        p[k] = static_cast<double>((wd::at(s, wd::bits_distribution<std::uint64_t>(), k) >> 20) +
                                   k % 2) *
               0x1p-44;
    std::vector<int> found(p.size());
    wd::fill(wd::cpu{1, GetParam()}, s,
             wd::per_element<wd::bernoulli_distribution<double>>(p.data()), found.data(), p.size());
    for (std::size_t k = 0; k < p.size(); ++k) ASSERT_EQ(found[k], k % 2) << k;
}

template <class Points, class Source>
void expect_points(wd::cpu where, Points s, const Source& source, std::size_t points) {
    for (const auto order : {wd::point_order::point_major, wd::point_order::dimension_major}) {
        std::vector<float> expected(points * s.dimensions + 1, 7);
        auto found = expected;
        for (std::uint32_t d = 0; d < s.dimensions; ++d) {
            auto engine = s.engine(d);
            for (std::size_t p = 0; p < points; ++p)
                expected[order == wd::point_order::point_major ? p * s.dimensions + d
                                                               : d * points + p] = source(engine);
        }
        wd::fill(where, s, source, found.data(), points, order);
        EXPECT_TRUE(found == expected)
            << points << " points of " << s.dimensions << " from " << s.offset;
    }
}

// The last offset makes the sequence restart.
TEST_P(CpuFill, SobolPoints) {
    const auto narrow = wd::sobol_directions<std::uint32_t>(600);
    const auto wide = wd::sobol_directions<std::uint64_t>(600);
    const wd::cpu where{2, GetParam()};
    const wd::normal_distribution<float> normal(1, 3);
    for (const std::uint32_t dimensions : {1U, 3U, 64U, 100U, 257U, 600U}) {
        for (const std::uint64_t offset : {0U, 77U, 0xffffff00U}) {
            for (const std::size_t points :
                 {1U, 19U, (offset == 77 ? 300'000 : 9000) / dimensions}) {
                expect_points(where, wd::sobol_stream(narrow.data(), dimensions, offset), normal,
                              points);
                expect_points(where, wd::owen_sobol_stream(narrow.data(), dimensions, 9, offset),
                              wd::uniform_real_distribution<float>(-1, 3), points);
                expect_points(where, wd::owen_sobol_stream(wide.data(), dimensions, 9, offset),
                              normal, points);
            }
        }
    }
    const wd::sobol_stream s(narrow.data(), 5);
    expect_points(where, s, wd::exponential_distribution<float>(2), 333);
    expect_points(where, s, wd::lognormal_distribution<wd::half>(), 333);
    expect_points(where, s, wd::laplace_distribution<float>(), 333);
}

TEST_P(CpuFill, Permutations) {
    for (const std::uint64_t size : {std::uint64_t{37}, std::uint64_t{5003}, last / 3}) {
        const wd::permutation order(wd::stream<>(5), size);
        std::vector<std::uint64_t> places(std::min<std::uint64_t>(size - 2, 5000));
        wd::fill(wd::cpu{2, GetParam()}, order, places.data(), places.size(), 2);
        for (std::size_t k = 0; k < places.size(); ++k) ASSERT_EQ(places[k], order(k + 2)) << size;
    }
}

TEST_P(CpuFill, WiderElements) {
    expect_at<double>(wd::stream<>(5), wd::normal_distribution<wd::half>(), 1, 333);
    expect_at<float>(wd::stream<>(5), wd::bernoulli_distribution<double>(0.3), 1, 333);
    expect_at<long>(wd::stream<>(5), wd::uniform_int_distribution<int>(-3, 9), 1, 333);
}

TEST_P(CpuFill, OtherEngines) {
    expect_every_shape<wd::mwc128x>(wd::bits_distribution<std::uint16_t>());
    expect_every_shape<wd::philox4x32_engine<7>>(wd::bits_distribution<>());
    expect_every_shape<wd::mwc128x>(wd::normal_distribution<float>(1, 3));
    expect_every_shape<wd::mwc128x>(wd::uniform_real_distribution<float>(-1, 3));
    expect_every_shape<wd::mwc128x>(wd::uniform_real_distribution<double>());
    expect_every_shape<wd::threefry2x64>(wd::bits_distribution<>());
}

TEST_P(CpuFill, AnyNumberOfThreads) {
    for (const int threads : {0, 1, 2, 3, 64})
        expect_at(wd::stream<>(5), wd::normal_distribution<float>(1, 3), 1, 200'001, threads);
    expect_at(wd::stream<wd::mwc128x>(5), wd::normal_distribution<float>(1, 3), 1, 70'001, 3);
}

#if defined(__OPTIMIZE__)
// From 64 MB on, stores are non-temporal.
TEST_P(CpuFill, LargeOutputsEqualTheirShards) {
    const auto expect_shards = [](auto s, auto distribution, std::uint64_t first) {
        using T = typename decltype(distribution)::result_type;
        constexpr std::size_t n = (1 << 26) / sizeof(T) + 77;
        std::vector<T> whole(n + 2);
        wd::fill(wd::cpu{2, GetParam()}, s, distribution, &whole[1], n, first);
        std::vector<T> shards(n + 2);
        wd::fill(wd::cpu{2}, s, distribution, &shards[1], n / 2, first);
        wd::fill(wd::cpu{2}, s, distribution, &shards[1 + n / 2], n - n / 2, first + n / 2);
        EXPECT_TRUE(whole == shards);
    };
    if (GetParam() != set::avx2 && GetParam() != set::avx512) GTEST_SKIP() << "only on x86";
    expect_shards(wd::stream<>(5), wd::bits_distribution<>(), 1);
    expect_shards(wd::stream<wd::mwc128x>(5), wd::bits_distribution<std::uint16_t>(), 1);
    expect_shards(wd::stream<wd::mwc128x>(5), wd::uniform_real_distribution<double>(), 1);
    expect_shards(wd::stream<wd::mwc128x>(5), wd::normal_distribution<float>(), 1);
}
#endif

TEST_P(CpuFill, IsPinned) {
    std::vector<float> floats(2000);
    std::vector<double> doubles(2000);
    wd::fill(wd::cpu{1, GetParam()}, wd::stream<>(5), wd::normal_distribution<float>(1, 3),
             floats.data(), 2000);
    wd::fill(wd::cpu{1, GetParam()}, wd::stream<>(5), wd::normal_distribution<double>(),
             doubles.data(), 2000);
    std::vector<std::uint64_t> bits(3000);
    std::memcpy(bits.data(), floats.data(), 2000 * sizeof(float));
    std::memcpy(&bits[1000], doubles.data(), 2000 * sizeof(double));
    EXPECT_TRUE(support::is_golden("CPU normals", bits));
}

#if defined(_OPENMP)
TEST(Cpu, EnginesAndStreamsWorkInAnOpenMpLoop) {
    const auto value = [](unsigned k) {
        wd::mwc128x rng(1, k);
        return wd::at(wd::stream<>(1), wd::gamma_distribution<float>(2), k) +
               wd::normal_distribution<float>()(rng);
    };
    constexpr unsigned n = 10'000;
    std::vector<float> values(n);
#pragma omp parallel for num_threads(3)
    for (unsigned k = 0; k < n; ++k) values[k] = value(k);
    for (unsigned k = 0; k < values.size(); ++k) ASSERT_EQ(values[k], value(k));
}
#endif

TEST(Cpu, RefusesWhatItCannotDo) {
    const auto fill_on = [](wd::cpu where) {
        unsigned out = 0;
        wd::fill(where, wd::stream<>(1), wd::bits_distribution<>(), &out, 1);
    };
    EXPECT_THROW(fill_on({-1}), std::invalid_argument);
    EXPECT_THROW(fill_on({1, wd::is_supported(set::neon) ? set::avx2 : set::neon}),
                 std::invalid_argument);
}

}  // namespace
