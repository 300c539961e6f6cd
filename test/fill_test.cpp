// The GPU fills: lengths, alignments, layouts, graphs and refusals.
#include <random>

#include "support/distributions.hpp"
#include "support/engines.hpp"
#include "support/fills.hpp"

namespace {

using namespace support;

const wd::stream<> start(0x0123456789abcdef, 5);
using words = wd::bits_distribution<>;
using portable_normal = wd::normal_distribution<float, wd::portable>;

template <class Engine, class Source>
void expect_fill_is_at(const Source& source, std::size_t most) {
    for (const std::uint64_t first : {0U, 1U, 6U}) {
        const wd::stream<Engine> s(7, 5, first / 2);
        const auto expected = at_on_device(s, source, first == 1 ? most : 5000, first);
        for (const std::size_t n :
             {std::size_t{0}, std::size_t{1}, std::size_t{3}, std::size_t{7}, expected.size()}) {
            for (const std::size_t skew : {0U, 1U}) {
                auto part = expected;
                part.resize(n);
                EXPECT_TRUE(are_same(filled(s, source, n, first, skew), part))
                    << "first " << first << ", skew " << skew;
            }
        }
    }
}

template <class Case>
class FillOf : public testing::Test {};
using distributions =
    testing::Types<bits8, bits16, int64, uniform_half, uniform_float, normal_half, normal_float,
                   normal_double, bernoulli_float, poisson_large, discrete>;
TYPED_TEST_SUITE(FillOf, distributions, case_names);

TYPED_TEST(FillOf, IsAt) { expect_fill_is_at<wd::philox4x32>(TypeParam().device(), 200'001); }

template <class Case>
class FillOn : public testing::Test {};
using engines = testing::Types<mwc128x, xorwow, mrg32k3a, taus_lcg, mrg31k3p, lfsr113, threefry2x32,
                               threefry4x64>;
TYPED_TEST_SUITE(FillOn, engines, case_names);

TYPED_TEST(FillOn, IsAt) { expect_fill_is_at<typename TypeParam::type>(portable_normal(), 20'001); }

TEST(Fill, ReachesTheLastIndex) {
    const std::uint64_t first = ~std::uint64_t{0} - 99;
    const wd::uniform_real_distribution<double> uniform;
    EXPECT_TRUE(
        are_same(filled(start, uniform, 100, first), at_on_host(start, uniform, 100, first)));
}

TEST(Fill, OnARecurrenceReadsAStreamInDeviceMemory) {
    const wd::stream<wd::mwc128x> s(3, 4, 5);
    const device_vector<wd::stream<wd::mwc128x>> on_gpu(std::vector{s});
    EXPECT_TRUE(are_same(filled(on_gpu.data(), words(), 999, 7), at_on_host(s, words(), 999, 7)));
}

TEST(Fill, PassesFourBillionElements) {
#if defined(SANITIZED)
    GTEST_SKIP() << "too slow under the sanitizers";
#endif
    constexpr std::size_t n = (std::size_t{1} << 32) + 1001;
    const wd::bits_distribution<std::uint8_t> bits;
    std::uint8_t* out = nullptr;
    if (hipMalloc(&out, n) != hipSuccess) GTEST_SKIP() << hipGetErrorString(hipGetLastError());
    wd::fill(wd::gpu{}, start, bits, out, n);
    for (const std::size_t first : {std::size_t{0}, n / 2 - 1000, n - 2000}) {
        bytes window(2000);
        check(hipMemcpy(window.data(), out + first, window.size(), hipMemcpyDeviceToHost));
        EXPECT_TRUE(are_same(window, at_on_host(start, bits, window.size(), first))) << first;
    }
    check(hipFree(out));
}

template <class Engine>
void expect_layout(const wd::matrix_layout& m, std::size_t skew) {
    const wd::stream<Engine> s(3);
    const auto values = at_on_host(s, portable_normal(), m.rows * m.columns * m.batches, 9);
    const std::size_t extent = m.batches * m.batch_stride + m.columns * m.leading_dimension;
    float padding = 0;
    std::memset(&padding, untouched, sizeof(padding));
    std::vector<float> expected(extent, padding);
    std::vector<float> on_cpu = expected;
    for (std::size_t k = 0; k < values.size(); ++k) {
        expected[k % m.rows + k / m.rows % m.columns * m.leading_dimension +
                 k / m.rows / m.columns * m.batch_stride] = values[k];
    }
    EXPECT_TRUE(are_same(
        written<float>(extent, skew,
                       [&](float* out) { wd::fill(wd::gpu{}, s, portable_normal(), out, m, 9); }),
        expected));
    wd::fill(wd::cpu{}, s, portable_normal(), on_cpu.data(), m, 9);
    EXPECT_TRUE(are_same(on_cpu, expected));
}

TEST(Fill, FollowsTheLogicalIndexAndLeavesPadding) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        wd::matrix_layout m{random() % (trial % 10 == 0 ? 600 : 12), random() % 5, 0, random() % 4};
        if (trial % 3 == 0) {  // the matrices' columns alternate
            m.batch_stride = m.rows + random() % 3;
            m.leading_dimension = m.batches * m.batch_stride + m.rows + random() % 3;
        } else {
            m.leading_dimension = m.rows + random() % 3;
            m.batch_stride = m.columns * m.leading_dimension + random() % 3;
        }
        SCOPED_TRACE(trial);
        expect_layout<wd::philox4x32>(m, random() % 4);
        expect_layout<wd::mwc128x>(m, random() % 4);
    }
}

// These are large enough that a thread takes several packets, along each of the three axes in turn.
TEST(Fill, LargePaddedOutputsEqualDenseOnes) {
    const wd::bits_distribution<> bits;
    for (const wd::matrix_layout& m : {wd::matrix_layout{700'004, 4, 700'008},
                                       {8, 300'001, 12},
                                       {8, 3, 12, 100'001, 40},
                                       {9, 130'001, 10, 2, 1'300'011}}) {
        const std::size_t n = m.rows * m.columns * m.batches;
        std::vector<std::uint32_t> dense(n);
        wd::fill(wd::cpu{}, start, bits, dense.data(), n);
        const std::size_t extent = m.batches * m.batch_stride + m.columns * m.leading_dimension;
        std::vector<std::uint32_t> expected(extent, untouched * 0x01010101U);
        for (std::size_t run = 0; run < m.columns * m.batches; ++run)
            std::copy_n(&dense[run * m.rows], m.rows,
                        &expected[run % m.columns * m.leading_dimension +
                                  run / m.columns * m.batch_stride]);
        EXPECT_TRUE(written<std::uint32_t>(extent, 0,
                                           [&](std::uint32_t* out) {
                                               wd::fill(wd::gpu{}, start, bits, out, m);
                                           }) == expected)
            << m.rows;
    }
}

TEST(Fill, FixedDivisorsAreExact) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 100'000; ++trial) {
        const auto divisor = static_cast<std::uint32_t>((random() >> 2 >> random() % 31) + 1);
        const auto x = static_cast<std::uint32_t>(random() >> 1);
        for (const std::uint32_t dividend :
             {x, x / divisor * divisor, x / divisor * divisor - (x >= divisor ? 1 : 0)}) {
            std::uint32_t quotient = dividend;
            ASSERT_EQ(wd::detail::fixed_divisor(divisor).divide(quotient), dividend % divisor);
            ASSERT_EQ(quotient, dividend / divisor);
        }
    }
}

TEST(Fill, ReplaysInAGraphAdvanceAndReseed) {
    constexpr std::size_t n = 1001;
    const device_vector<wd::stream<>> state(std::vector{start});
    const device_vector<float> out(n);
    hipStream_t queue = nullptr;
    hipGraph_t graph = nullptr;
    hipGraphExec_t replay = nullptr;
    std::size_t launches = 0;
    check(hipStreamCreate(&queue));
    check(hipStreamBeginCapture(queue, hipStreamCaptureModeGlobal));
    wd::fill(wd::gpu{queue}, state.data(), portable_normal(), out.data(), n);
    wd::advance(wd::gpu{queue}, state.data(), portable_normal(), n);
    check(hipStreamEndCapture(queue, &graph));
    check(hipGraphGetNodes(graph, nullptr, &launches));
    EXPECT_EQ(launches, 2);
    EXPECT_EQ(out.to_host(), std::vector<float>(n));
    check(hipGraphInstantiateWithFlags(&replay, graph, 0));

    auto s = start;
    for (int round = 0; round < 4; ++round, s = s.after(portable_normal(), n)) {
        if (round == 2) {
            s = wd::stream<>(99);
            check(hipMemcpy(state.data(), &s, sizeof(s), hipMemcpyHostToDevice));
        }
        check(hipGraphLaunch(replay, queue));
        check(hipStreamSynchronize(queue));
        EXPECT_TRUE(are_same(out.to_host(), at_on_host(s, portable_normal(), n))) << round;
    }
    check(hipGraphExecDestroy(replay));
    check(hipGraphDestroy(graph));
    check(hipStreamDestroy(queue));
}

template <class Word>
void expect_sobol_fills(std::size_t points, unsigned dimensions) {
    const auto directions = wd::sobol_directions<Word>(dimensions);
    const device_vector<Word> on_gpu(directions);
    const wd::sobol_stream<Word> s(directions.data(), dimensions, 5);
    for (const auto order : {wd::point_order::point_major, wd::point_order::dimension_major}) {
        std::vector<float> expected(points * dimensions);
        for (unsigned d = 0; d < dimensions; ++d) {
            wd::sobol_engine<Word> engine(&directions[8 * sizeof(Word) * d], 5);
            for (std::size_t p = 0; p < points; ++p) {
                const float x = portable_normal()(engine);
                expected[order == wd::point_order::point_major ? p * dimensions + d
                                                               : d * points + p] = x;
                ASSERT_EQ(wd::at(s, portable_normal(), p, d), x);
            }
        }
        const auto fill = [&](float* out) {
            wd::fill(wd::gpu{}, wd::sobol_stream<Word>(on_gpu.data(), dimensions).after(5),
                     portable_normal(), out, points, order);
        };
        EXPECT_TRUE(are_same(written<float>(expected.size(), 1, fill), expected));
        std::vector<float> on_cpu(expected.size());
        wd::fill(wd::cpu{}, s, portable_normal(), on_cpu.data(), points, order);
        EXPECT_TRUE(are_same(on_cpu, expected));
    }
}

TEST(Fill, GivesSobolPointsInEitherOrder) {
    for (const std::size_t points : {0U, 1U, 7U, 1001U}) {
        expect_sobol_fills<std::uint32_t>(points, 13);
        expect_sobol_fills<std::uint64_t>(points, 3);
    }
    expect_sobol_fills<std::uint32_t>(70'001, 1);
    expect_sobol_fills<std::uint32_t>(37, 300);
}

template <class Engine>
void expect_seeded_states() {
    const auto states = written<Engine>(300, 0, [](Engine* out) {
        wd::seed_states(wd::gpu{}, wd::stream<Engine>(4, 10, 3), out, 300);
    });
    for (std::size_t k = 0; k < states.size(); ++k)
        EXPECT_TRUE(states[k] == Engine(4, 10 + k, 3)) << k;
}

TEST(SeedStates, GivesEachThreadASubsequence) {
    expect_seeded_states<wd::philox4x32>();
    expect_seeded_states<wd::xorwow>();
}

template <class Write>
void expect_refusal(const std::string& cause, Write write) {
    const auto values = written<float>(64, 0, [&](float* out) {
        try {
            write(out);
            ADD_FAILURE() << "not refused: " << cause;
        } catch (const std::invalid_argument& error) {
            EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
        }
    });
    EXPECT_EQ(to_bytes(values), bytes(64 * sizeof(float), untouched));
}

template <class Source>
void expect_refusal(const std::string& cause, const Source& source, wd::fill_size size,
                    std::uint64_t first = 0) {
    expect_refusal(cause,
                   [&](float* out) { wd::fill(wd::gpu{}, start, source, out, size, first); });
}

TEST(Fill, RefusesBadOutputsByName) {
    constexpr std::size_t huge = std::size_t{1} << 62;
    const portable_normal normal;
    float* const null = nullptr;
    expect_refusal("out is null",
                   [&](float* /*out*/) { wd::fill(wd::gpu{}, start, normal, null, 1); });
    expect_refusal("out is not aligned", [&](float* out) {
        wd::fill(wd::gpu{}, start, normal,
                 reinterpret_cast<float*>(reinterpret_cast<char*>(out) + 1), 1);
    });
    expect_refusal("stream pointer is null", [&](float* out) {
        wd::fill(wd::gpu{}, static_cast<wd::stream<>*>(nullptr), normal, out, 1);
    });
    expect_refusal("directions is null", [&](float* out) {
        wd::fill(wd::gpu{}, wd::sobol_stream<std::uint32_t>(nullptr, 2), normal, out, 1);
    });
    expect_refusal("size of out overflows", normal, huge);
    expect_refusal("size of out overflows", normal, wd::matrix_layout{2, huge, 4});
    expect_refusal("first + the number", normal, 2, ~std::uint64_t{0});
    expect_refusal("leading_dimension", normal, wd::matrix_layout{4, 2, 3});
    expect_refusal("batch_stride", normal, wd::matrix_layout{4, 2, 5, 2, 8});
    expect_refusal("batch_stride", normal, wd::matrix_layout{4, 2, 4, 2});
    expect_refusal("size of out overflows", normal, {-1, 2, -1});
    expect_refusal("next subsequence", [&](float* out) {
        wd::fill(wd::gpu{}, wd::stream<wd::threefry2x32>(1), normal, out, 3,
                 (std::uint64_t{1} << 33) - 2);
    });
    EXPECT_NO_THROW(wd::fill(wd::gpu{}, start, normal, null, 0));
}

// It inherits a list of only two parameters.
struct one_more_argument : portable_normal {
    one_more_argument() = default;
    HOST_DEVICE one_more_argument(float mean, float stddev, std::uint8_t /*more*/)
        : portable_normal(mean, stddev) {}
};

TEST(Fill, RefusesBadParametersByName) {
    const float* const null = nullptr;
    expect_refusal("stddev is -1", portable_normal(0, -1), 8);
    expect_refusal("stddev is -1", portable_normal(0, -1), 0);
    expect_refusal("mean is nan", portable_normal(NAN, 1), 8);
    expect_refusal("a is 2 and b is 1", wd::uniform_real_distribution<float>(2, 1), 8);
    expect_refusal("a is 1000002 and b is 1000001",
                   wd::uniform_real_distribution<float>(1000002, 1000001), 8);
    expect_refusal("p is -0.5", wd::bernoulli_distribution<float>(-0.5f), 8);
    expect_refusal("b is not a whole number in its type's range",
                   wd::uniform_int_distribution<int>(0, 5e9), 8);
    expect_refusal("b is 100000, but the most for this type is 65504", [&](float* out) {
        wd::fill(wd::gpu{}, start,
                 wd::per_element<wd::uniform_real_distribution<wd::half>>(out, 1e5f),
                 reinterpret_cast<wd::half*>(out), 8);
    });
    expect_refusal("stddev is 1e+38", [&](float* out) {
        wd::fill(wd::gpu{}, start, wd::per_element<portable_normal>(out, 1e38f), out, 8);
    });
    expect_refusal("a is 5 and b is 1", wd::per_element<wd::uniform_int_distribution<int>>(5, 1),
                   8);
    expect_refusal("type's range",
                   wd::per_element<wd::uniform_int_distribution<std::uint8_t>>(0, 256), 8);
    expect_refusal("type's range", wd::per_element<portable_normal>(1e300, 1), 8);
    expect_refusal("type's range", wd::per_element<one_more_argument>(0, 1, 256), 8);
    expect_refusal("pointer to mean is null", wd::per_element<portable_normal>(null, 1.0f), 8);
    expect_refusal("stddev is -2", [&](float* out) {
        wd::fill(wd::gpu{}, start, wd::per_element<portable_normal>(out, -2.0f), out, 8);
    });
    expect_refusal("p is 2", [&](float* out) {
        wd::fill(wd::gpu{}, start, wd::per_element<wd::negative_binomial_distribution<int>>(out, 2),
                 reinterpret_cast<int*>(out), 8);
    });
    expect_refusal("high is -2, but low is 2", [&](float* out) {
        using truncated = wd::truncated_normal_distribution<float>;
        wd::fill(wd::gpu{}, start, wd::per_element<truncated>(out, 1, 2, -2), out, 8);
    });
}

}  // namespace
