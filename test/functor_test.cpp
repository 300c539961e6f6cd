// How functors behave as objects, and how they work with users' own engines and distributions.
#if defined(__NVCC__)
#pragma nv_diag_suppress 20011, \
    20014  // some engines here are host-only, and only the host calls them
#endif

#include <cmath>
#include <random>
#include <utility>

#include "support/kernels.hpp"
#include "support/statistics.hpp"

namespace support {
namespace {

template <int N, class Distribution, class Engine>
void append_batch(Distribution& distribution, Engine& rng, std::vector<double>& values) {
    for (const auto value : wd::draw<N>(distribution, rng)) values.push_back(to_double(value));
}

template <class Distribution, class Engine, int... Sizes>
void expect_one_sequence(Engine rng, std::integer_sequence<int, Sizes...> /*sizes*/) {
    constexpr decltype(&append_batch<1, Distribution, Engine>) batches[] = {
        append_batch<Sizes, Distribution, Engine>...};
    Engine batched_rng = rng;
    Distribution batched;
    std::vector<double> values;
    std::mt19937 random(1);
    while (values.size() < 5000) batches[random() % sizeof...(Sizes)](batched, batched_rng, values);
    Distribution single;
    for (const double value : values) ASSERT_EQ(to_double(single(rng)), value);
    EXPECT_TRUE(rng == batched_rng);
}

template <class Distribution>
class Functor : public testing::Test {};
using distributions =
    testing::Types<wd::bits_distribution<std::uint8_t>, wd::bits_distribution<>,
                   wd::normal_distribution<float>, wd::uniform_real_distribution<double>,
                   wd::uniform_int_distribution<>>;
TYPED_TEST_SUITE(Functor, distributions);

TYPED_TEST(Functor, GivesOneSequenceForAnyMixOfBatchSizes) {
    constexpr std::integer_sequence<int, 1, 2, 3, 4, 5, 7, 8> sizes;
    expect_one_sequence<TypeParam>(wd::philox4x32(1, 2, 3), sizes);
    expect_one_sequence<TypeParam>(std::mt19937_64(1), sizes);
}

TEST(Functor, KeepsItsCachedValueInACheckpointUntilReset) {
    wd::philox4x32 rng(5);
    wd::normal_distribution<float> normal;
    const auto expected = wd::draw<4>(normal, rng);

    rng = wd::philox4x32(5);
    EXPECT_EQ(normal(rng), expected[0]);
    EXPECT_TRUE(rng == wd::philox4x32(5, 0, 2));
    static_assert(std::is_trivially_copyable_v<decltype(normal)>);
    wd::normal_distribution<float> restored(9, 9);
    std::memcpy(static_cast<void*>(&restored), &normal, sizeof(normal));
    EXPECT_EQ(restored(rng), expected[1]);
    normal.reset();
    EXPECT_EQ(normal(rng), expected[2]);
}

template <class Distribution, class Engine>
std::vector<double> sample(Distribution distribution, Engine rng) {
    std::vector<double> values(1 << 17);
    for (double& value : values) value = to_double(distribution(rng));
    return values;
}

TEST(Functor, WorksOnTheStandardEngines) {
    EXPECT_TRUE(fits(sample(wd::normal_distribution<float>(), std::mt19937(1)), normal_law(0, 1)));
    EXPECT_TRUE(
        fits(sample(wd::normal_distribution<double>(), std::mt19937_64(1)), normal_law(0, 1)));
    EXPECT_TRUE(fits(sample(wd::poisson_distribution<int>(20), std::mt19937(1)), poisson_law(20)));
    EXPECT_TRUE(
        fits(sample(wd::uniform_int_distribution<>(1, 6), std::mt19937_64(1)), grid_law(1, 1, 6)));
}

// The larger of two words has the CDF x^2.
struct larger_of_two : wd::fixed_cost_distribution<larger_of_two, float, 2> {
    HOST_DEVICE static wd::array<float, 1> transform(wd::array<std::uint32_t, 2> words) {
        return {{static_cast<float>(words[0] > words[1] ? words[0] : words[1]) * 0x1p-32f}};
    }
};

TEST(Functor, CanBeAUsersOwn) {
    auto squares = sample(larger_of_two(), wd::mrg32k3a(1));
    for (double& value : squares) value *= value;
    EXPECT_TRUE(fits(squares, uniform_law(0, 1)));
}

struct antithetic : wd::philox4x32 {
    explicit antithetic(uint64_t seed) : wd::philox4x32(seed) {}
    uint32_t operator()() { return ~wd::philox4x32::operator()(); }
};

struct half_normal : wd::normal_distribution<float> {
    float operator()(wd::xorwow& rng) { return std::abs(normal_distribution::operator()(rng)); }
};

TEST(Functor, CallsADerivedClassesOwnOperator) {
    antithetic mirrored(1);
    EXPECT_EQ(wd::bits_distribution<>()(mirrored), ~wd::philox4x32(1)());
    wd::xorwow rng(1);
    for (const float value : wd::draw<32>(half_normal(), rng)) EXPECT_GE(value, 0);
}

TEST(Functor, DeducesItsTypeAsTheStandardsDo) {
    testing::StaticAssertTypeEq<decltype(wd::normal_distribution(0.0f, 1.0f)),
                                wd::normal_distribution<float>>();
    testing::StaticAssertTypeEq<decltype(wd::uniform_real_distribution(0, 1)),
                                wd::uniform_real_distribution<double>>();
    const wd::lognormal_distribution<float, wd::portable> original = {};
    const wd::lognormal_distribution copy(original);
    testing::StaticAssertTypeEq<decltype(copy), decltype(original)>();
    EXPECT_EQ(copy.s(), 1);
}

struct to_half {
    const float* values;
    HOST_DEVICE wd::half operator()(unsigned id) const { return wd::half(values[id]); }
};

TEST(Half, RoundsEveryValueAndEveryTieToNearestEven) {
    std::vector<float> values;
    std::vector<std::uint64_t> expected;
    for (unsigned bits = 0; bits < 0x7c00; ++bits) {
        const auto magnitude = [](unsigned b) {
            return std::ldexp(static_cast<float>(b % 1024 + (b < 1024 ? 0 : 1024)),
                              std::max(static_cast<int>(b / 1024), 1) - 25);
        };
        const float tie = (magnitude(bits) + magnitude(bits + 1)) / 2;
        values.insert(values.end(), {magnitude(bits), -magnitude(bits), std::nextafter(tie, 0.0f),
                                     tie, std::nextafter(tie, 1e9f)});
        expected.insert(expected.end(), {bits, bits | 0x8000, bits, bits + bits % 2, bits + 1});
        ASSERT_EQ(static_cast<float>(wd::half(-magnitude(bits))), -magnitude(bits));
    }
    const device_vector<float> on_gpu(values);
    EXPECT_EQ(to_bits(on_device(values.size(), to_half{on_gpu.data()})), expected);
    EXPECT_EQ(to_bits(on_host(values.size(), to_half{values.data()})), expected);
    EXPECT_TRUE(std::isinf(static_cast<float>(wd::half(1e30f))));
    EXPECT_TRUE(std::isnan(static_cast<float>(wd::half(NAN))));
}

#if defined(__FLT16_MANT_DIG__) && !defined(__NVCC__)
TEST(Half, CanBeTheCompilersOwnType) {
    EXPECT_EQ(sample(wd::normal_distribution<_Float16>(), wd::xorwow(1)),
              sample(wd::normal_distribution<wd::half>(), wd::xorwow(1)));
}
#endif

}  // namespace
}  // namespace support
