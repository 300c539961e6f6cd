// Bits, bounded integers, uniform reals and Bernoulli: all exact, so mostly checked word by word.
#if defined(__NVCC__)
#pragma nv_diag_suppress 20011, \
    20014  // some engines here are host-only, and only the host calls them
#endif

#include <cfloat>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "support/sampling.hpp"
#include "support/scripted.hpp"
#include "support/statistics.hpp"

namespace support {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using words = std::vector<uint32_t>;
using long_words = std::vector<uint64_t>;

TEST(Bits, SplitAndJoinWordsLowestFirst) {
    const words script{0x44332211, 0x88776655};
    EXPECT_EQ(from_words<5>(wd::bits_distribution<uint8_t>(), script, 2)[0],
              (wd::array<uint8_t, 5>{{0x11, 0x22, 0x33, 0x44, 0x55}}));
    EXPECT_EQ(from_words<3>(wd::bits_distribution<uint16_t>(), script, 2)[0],
              (wd::array<uint16_t, 3>{{0x2211, 0x4433, 0x6655}}));
    EXPECT_EQ(from_words(wd::bits_distribution<uint64_t>(), script, 2)[0], 0x8877665544332211U);
}

TEST(Bits, TakeTheTopOfAPoint) {
    EXPECT_EQ(from_points(wd::bits_distribution<uint8_t>(), words{0x44332211})[0], 0x44);
    EXPECT_EQ(from_points(wd::bits_distribution<uint16_t>(), long_words{0x8877665544332211})[0],
              0x8877);
    EXPECT_EQ(from_points(wd::bits_distribution<uint64_t>(), words{0x44332211})[0],
              0x4433221100000000U);
}

TEST(Bits, ComeFromA64BitEngine) {
    const long_words script{0x2222222211111111, 0x4444444433333333};
    EXPECT_EQ(from_words(wd::bits_distribution<uint64_t>(), script), script);
    EXPECT_EQ(from_words<2>(wd::bits_distribution<uint32_t>(), script, 2)[0],
              (wd::array<uint32_t, 2>{{0x22222222, 0x44444444}}));
}

struct lowest_and_highest_mrg {
    using result_type = uint32_t;
    bool highest = true;
    static constexpr uint32_t min() { return wd::mrg32k3a::min(); }
    static constexpr uint32_t max() { return wd::mrg32k3a::max(); }
    uint32_t operator()() {
        highest = !highest;
        return highest ? max() : min();
    }
};

TEST(Bits, ReachBothEndsFromAnMrg) {
    lowest_and_highest_mrg rng;
    EXPECT_EQ(wd::draw<2>(wd::bits_distribution<>(), rng),
              (wd::array<uint32_t, 2>{{0, 0xfffffffe}}));
}

template <class Int>
std::vector<double> integers(Int a, Int b) {
    return to_doubles(sample_on_device<wd::mwc128x>(wd::uniform_int_distribution<Int>(a, b), 4096));
}

TEST(UniformInt, IsFlatWhereAModuloWouldNotBe) {
    EXPECT_TRUE(fits(integers<uint32_t>(0, 2'999'999'999), grid_law(0, 1, 3e9)));
    EXPECT_TRUE(fits(integers<uint8_t>(0, 99), grid_law(0, 1, 100)));
    // Without rejection, every third of the 3 * 2^30 values would come from two words, and so be
    // twice as likely.
    auto residues = integers<uint32_t>(0, 0xbfffffff);
    for (double& value : residues) value = std::fmod(value, 3);
    EXPECT_TRUE(fits(residues, grid_law(0, 1, 3)));
    auto wide = sample_on_device<wd::mwc128x>(
        wd::uniform_int_distribution<uint64_t>(0, (3ULL << 62) - 1), 4096);
    for (uint64_t& value : wide) value %= 3;
    EXPECT_TRUE(fits(to_doubles(wide), grid_law(0, 1, 3)));
}

template <class Int>
class UniformIntOf : public testing::Test {};
using integer_types = testing::Types<std::int8_t, uint8_t, std::int16_t, uint16_t, std::int32_t,
                                     uint32_t, std::int64_t, uint64_t>;
TYPED_TEST_SUITE(UniformIntOf, integer_types);

TYPED_TEST(UniformIntOf, CoversItsFullRange) {
    using limits = std::numeric_limits<TypeParam>;
    const double lowest = to_double(limits::min());
    const double count = std::ldexp(1.0, 8 * sizeof(TypeParam));
    EXPECT_TRUE(fits(integers(limits::min(), limits::max()), grid_law(lowest, 1, count)));
    const wd::uniform_int_distribution<TypeParam> full(limits::min(), limits::max());
    const std::vector<TypeParam> ends{limits::min(), limits::max()};
    EXPECT_EQ(from_words(full, words{0, 0xffffffff}), ends);
    EXPECT_EQ(from_points(full, long_words{0, ~0ULL}), ends);
}

TYPED_TEST(UniformIntOf, StaysInItsBoundsOnExtremeWords) {
    EXPECT_TRUE(is_in_support(extreme_values(wd::uniform_int_distribution<TypeParam>(5, 104)),
                              grid_law(5, 1, 100)));
    EXPECT_EQ(from_words(wd::uniform_int_distribution<TypeParam>(7, 7), words{0, 0xffffffff}),
              (std::vector<TypeParam>{7, 7}));
    const wd::uniform_int_distribution<TypeParam> reversed(2, 1);
    EXPECT_FALSE(reversed.valid());
    for (const double value : extreme_values(reversed))
        ASSERT_EQ(value, to_double(std::numeric_limits<TypeParam>::max()));
}

template <class Interval>
class UniformReal : public testing::Test {};
using intervals =
    testing::Types<wd::closed_open, wd::open_closed, wd::open_open, wd::closed_closed>;
TYPED_TEST_SUITE(UniformReal, intervals);

template <class T, class Interval, class Real>
void expect_inside(Real a, Real b) {
    const wd::uniform_real_distribution<T, Interval> uniform(a, b);
    ASSERT_TRUE(uniform.valid()) << a << ", " << b;
    const auto values = extreme_values(uniform);
    const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
    EXPECT_TRUE(Interval::includes_low ? *lowest >= a : *lowest > a)
        << *lowest << " in " << a << ", " << b;
    EXPECT_TRUE(Interval::includes_high ? *highest <= b : *highest < b)
        << *highest << " in " << a << ", " << b;
    EXPECT_TRUE(
        std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); }));
    EXPECT_GE(*highest / 2 - *lowest / 2, 0.3 * (b / 2 - a / 2)) << a << ", " << b;
}

TYPED_TEST(UniformReal, StaysInsideAfterScalingAndNarrowing) {
    std::vector<std::pair<float, float>> bounds{{0, 1},       {1, 2},          {-1, 0},
                                                {-1, 1},      {0.1f, 0.7f},    {-65504, 65504},
                                                {1000, 1003}, {1e-44f, 50000}, {0, 1e-6f}};
    std::mt19937 random(1);
    while (bounds.size() < 30) {
        const float a = std::uniform_real_distribution<float>(-8, 8)(random);
        bounds.emplace_back(a, a + std::exp2(std::uniform_real_distribution<float>(-4, 8)(random)));
    }
    for (const auto& [a, b] : bounds) {
        expect_inside<wd::half, TypeParam>(a, b);
        expect_inside<float, TypeParam>(a, b);
        expect_inside<double, TypeParam>(a, b);
    }
    expect_inside<float, TypeParam>(-FLT_MAX, FLT_MAX);
    expect_inside<float, TypeParam>(1e-41f, 2e-41f);
    expect_inside<float, TypeParam>(1.0f, 1 + 4 * FLT_EPSILON);
    expect_inside<double, TypeParam>(-DBL_MAX, DBL_MAX);
    expect_inside<double, TypeParam>(0.0, 1e-320);
}

TYPED_TEST(UniformReal, ReachesExactlyTheEndsThatItIncludes) {
    const words ends{0, 0xffffffff};
    const auto expected = [](double step) {
        return std::vector{TypeParam::includes_low ? 0 : step,
                           TypeParam::includes_high ? 1 : 1 - step};
    };
    EXPECT_EQ(to_doubles(from_words(wd::uniform_real_distribution<wd::half, TypeParam>(), ends)),
              expected(0x1p-11));
    EXPECT_EQ(to_doubles(from_words(wd::uniform_real_distribution<float, TypeParam>(), ends)),
              expected(0x1p-24));
    EXPECT_EQ(to_doubles(from_words(wd::uniform_real_distribution<double, TypeParam>(), ends)),
              expected(0x1p-53));
}

TYPED_TEST(UniformReal, CountsEveryHalfOnItsGridEqually) {
    words patterns(1 << 16);
    for (uint32_t i = 0; i < patterns.size(); ++i) patterns[i] = i << 16 | i;
    for (const auto& [a, b, cells] : {std::tuple{0.0f, 1.0f, 2048},
                                      {1.0f, 2.0f, 1024},
                                      {-1.0f, 1.0f, 4096},
                                      {0.0f, 3.0f, 1536}}) {
        std::map<double, int> counts;
        for (const auto value :
             from_words(wd::uniform_real_distribution<wd::half, TypeParam>(a, b), patterns))
            ++counts[to_double(value)];
        const int points = cells - 1 + int{TypeParam::includes_low} + int{TypeParam::includes_high};
        EXPECT_EQ(static_cast<int>(counts.size()), points);
        for (const auto& [value, count] : counts)
            ASSERT_LT(std::abs(count - 65536.0 / points), 1) << value;
    }
}

TEST(UniformHalf, IsFlatOnAGridThatIsNoPowerOfTwo) {
    const auto values = sample_on_device<wd::mwc128x>(
        wd::uniform_real_distribution<wd::half, wd::closed_closed>(-1, 1), 1 << 15);
    std::vector<double> counts(4097);
    for (const wd::half value : values)
        ++counts[static_cast<std::size_t>(2048 * (1 + to_double(value)))];
    const double mean = to_double(values.size()) / 4097;
    for (double& count : counts) count = (count - mean) / std::sqrt(mean);
    EXPECT_TRUE(has_moments(counts, normal_law(0, 1)));
    const auto least = from_words(wd::uniform_real_distribution<wd::half, wd::closed_closed>(-1, 1),
                                  words{0xffffffff / 4097, 0xffffffff / 4097 + 1});
    EXPECT_EQ(to_doubles(least), (std::vector{-1.0, -1 + 0x1p-11}));
}

template <class T, class Interval, class Real>
void expect_invalid(Real a, Real b) {
    const wd::uniform_real_distribution<T, Interval> uniform(a, b);
    EXPECT_FALSE(uniform.valid()) << a << ", " << b;
    for (const double value : extreme_values(uniform)) ASSERT_TRUE(std::isnan(value));
}

TYPED_TEST(UniformReal, GivesNanForAnEmptyOrInfiniteInterval) {
    for (const auto& [a, b] :
         {std::pair{2.0f, 1.0f}, {NAN, 1}, {0, NAN}, {0, INFINITY}, {-INFINITY, 0}}) {
        expect_invalid<wd::half, TypeParam>(a, b);
        expect_invalid<float, TypeParam>(a, b);
        expect_invalid<double, TypeParam>(a, b);
    }
    expect_invalid<wd::half, TypeParam>(0.0f, 70000.0f);
    expect_invalid<wd::half, TypeParam>(1000.1f, 1000.2f);
}

void expect_full_doubles(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    // Among 2^20 values of 53 bits, a repeat has probability 6e-5. The probability that three of
    // them are exactly representable as floats is 1e-9.
    EXPECT_EQ(std::adjacent_find(values.begin(), values.end()), values.end());
    EXPECT_LE(std::count_if(values.begin(), values.end(),
                            [](double x) { return x == static_cast<float>(x); }),
              2);
}

template <class Case>
class DoubleFrom : public testing::Test {};
TYPED_TEST_SUITE(DoubleFrom, pseudo_random_engines, case_names);

TYPED_TEST(DoubleFrom, Has53RandomBits) {
    using engine = typename TypeParam::type;
    const auto values = sample_on_device<engine>(wd::uniform_real_distribution<double>(), 8192);
    expect_full_doubles(values);
    expect_full_doubles(sample_on_device<engine>(wd::normal_distribution<double>(), 8192));
    words lowest_bits(1 << 14);
    for (std::size_t i = 0; i < lowest_bits.size(); ++i)
        lowest_bits[i] = static_cast<uint32_t>(static_cast<uint64_t>(values[i] * 0x1p53));
    EXPECT_TRUE(are_independent_words(lowest_bits, 4));
}

template <class P>
void expect_bernoulli(P p, double value) {
    for (const double drawn : extreme_values(wd::bernoulli_distribution<P>(p)))
        ASSERT_EQ(drawn, value) << p;
}

TEST(Bernoulli, NeverFiresAtZeroAndAlwaysAtOne) {
    expect_bernoulli(0.0f, 0);
    expect_bernoulli(0.0, 0);
    expect_bernoulli(1.0f, 1);
    expect_bernoulli(1.0, 1);
}

TEST(Bernoulli, IsFalseWhenInvalid) {
    for (const float p : {-0.1f, NAN, -INFINITY}) {
        EXPECT_FALSE(wd::bernoulli_distribution<float>(p).valid());
        expect_bernoulli(p, 0);
        expect_bernoulli(double{p}, 0);
    }
}

TEST(Bernoulli, FiresForExactlyItsShareOfWords) {
    const std::vector<unsigned char> step{1, 0};
    for (const double p : {1e-10, 1e-18, 0.3, 1 - 0x1p-53}) {
        const auto share = static_cast<uint64_t>(p * 0x1p64);
        EXPECT_EQ(from_words(wd::bernoulli_distribution<double>(p), long_words{share - 1, share}),
                  step);
    }
    for (const float p : {1e-9f, 0.3f, 1 - 0x1p-24f}) {
        const auto share = static_cast<uint32_t>(p * 0x1p32);
        EXPECT_EQ(from_words(wd::bernoulli_distribution<float>(p), words{share - 1, share}), step);
    }
    EXPECT_EQ(from_words(wd::bernoulli_distribution<wd::half>(wd::half(0.5f)),
                         words{0x7fffffff, 0x80000000}),
              step);
}

}  // namespace
}  // namespace support
