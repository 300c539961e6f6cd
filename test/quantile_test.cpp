// The public normal quantile, the truncated normal's inverse CDF, and
// inverse_transform_distribution.
#include <limits>
#include <sstream>

#include <wavedice/io.hpp>

#include "support/sampler_checks.hpp"

namespace {

using namespace support;

template <class T>
struct quantile_of {
    const T* probabilities;
    HOST_DEVICE T operator()(unsigned k) const { return wd::normal_quantile(probabilities[k]); }
};

template <class T>
struct inverse_at {
    wd::truncated_normal_distribution<T> distribution;
    HOST_DEVICE static std::uint32_t point(unsigned k) {
        return k % 2 == 0 ? k * 0x9E3779B9U >> k % 32 : ~(k * 0x9E3779B9U >> k % 32);
    }
    HOST_DEVICE T operator()(unsigned k) const { return distribution.invert(point(k)); }
};

template <class T>
class Quantile : public testing::Test {};
using quantile_reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Quantile, quantile_reals);

TYPED_TEST(Quantile, OfTheNormalIsAccurateDownToTheLeastReal) {
    using limits = std::numeric_limits<TypeParam>;
    std::vector<TypeParam> probabilities{limits::denorm_min(), TypeParam(0.5) - limits::epsilon(),
                                         1 - limits::epsilon() / 2};
    for (int k = 1; k < 1000; ++k) {
        probabilities.push_back(static_cast<TypeParam>(k / 1000.1));
        probabilities.push_back(
            static_cast<TypeParam>(std::exp2(k * (limits::min_exponent / 1000.1))));
    }
    const device_vector<TypeParam> copy(probabilities);
    const auto z = on_device(probabilities.size(), quantile_of<TypeParam>{copy.data()});
    for (std::size_t k = 0; k < z.size(); ++k) {
        const auto exact = static_cast<double>(normal_quantile(probabilities[k]));
        ASSERT_NEAR(z[k], exact, std::abs(exact) * (sizeof(TypeParam) == 4 ? 1e-6 : 2e-15))
            << probabilities[k];
    }
    EXPECT_EQ(wd::normal_quantile(TypeParam(0)), -limits::infinity());
    EXPECT_EQ(wd::normal_quantile(TypeParam(0.5)), 0);
    EXPECT_EQ(wd::normal_quantile(TypeParam(1)), limits::infinity());
    EXPECT_TRUE(std::isnan(wd::normal_quantile(TypeParam(1.01))));
}

TYPED_TEST(Quantile, OfTheTruncatedNormalInvertsItsCdf) {
    constexpr TypeParam infinity = std::numeric_limits<TypeParam>::infinity();
    // The mean and the stddev, then the ends, one of which is near 0 so that values keep their
    // digits.
    const TypeParam cases[][4] = {{0, 1, -2, 2},         {0, 1, -infinity, infinity},
                                  {0, 1, 0, infinity},   {0.25, 3, -0.5, 9},
                                  {-0.125, 1, 0, 3},     {-5, 1, 0, 4},
                                  {30, 1, -infinity, 0}, {-2, 1, 0, 0.0625}};
    const auto expect_inverse = [](wd::truncated_normal_distribution<TypeParam> distribution,
                                   const law& expected, double least_error) {
        const auto values = on_device(1000, inverse_at<TypeParam>{distribution});
        EXPECT_TRUE(is_in_support(to_doubles(values), expected));
        for (unsigned k = 0; k < values.size(); ++k)
            ASSERT_NEAR(expected.cdf(values[k]), (inverse_at<TypeParam>::point(k) + 0.5) * 0x1p-32,
                        sizeof(TypeParam) == 4 ? 1e-6 : least_error)
                << distribution.mean() << " " << distribution.high() << " " << k;
    };
    for (const auto& [mean, stddev, low, high] : cases)
        expect_inverse(wd::truncated_normal_distribution<TypeParam>(mean, stddev, low, high),
                       truncated_normal_law(mean, stddev, low, high), 1e-14);
    using truncated = wd::truncated_normal_distribution<TypeParam>;
    expect_inverse(truncated(-1, 0x1p40f, 0, 1), uniform_law(0, 1), 1e-14);
    expect_inverse(truncated(0.5, 0x1p100f, 0, 1), uniform_law(0, 1), 1e-14);
    expect_inverse(truncated(-0x1p28f, 1, 0, 1), exponential_law(0x1p28), 1e-14);
    expect_inverse(truncated(-0x1p100f, 0x1p50f, 0, infinity), exponential_law(1), 1e-14);
    EXPECT_EQ(truncated(5, 0, -1, 1).invert(7U), 1);
    EXPECT_EQ(truncated(5, 1, 2, 2).invert(7U), 2);
    EXPECT_TRUE(std::isnan(truncated(0, 1, 1, -1).invert(7U)));
}

template <class T>
void expect_rounded_inverse(float mean, float stddev, float low, float high) {
    const wd::truncated_normal_distribution<T> narrow(mean, stddev, low, high);
    const wd::stream<> s(1);
    const auto values = filled(s, narrow, 20'000);
    const wd::truncated_normal_distribution<double> wide(mean, stddev, low, high);
    constexpr double spacing = 1.0 / (1 << wd::detail::format<T>::fraction_bits);
    for (unsigned k = 0; k < values.size(); ++k) {
        const double value = wd::detail::widen(values[k]);
        const double exact = wide.invert(wd::at(s, wd::bits_distribution<>(), k));
        ASSERT_TRUE(value >= low && value <= high) << value;
        // The nearest value, unless that is outside the interval.
        const double gap = spacing * std::abs(exact) + 1e-7;
        ASSERT_NEAR(value, exact, exact - low < gap || high - exact < gap ? gap : 0.501 * gap);
    }
}

TEST(TruncatedNormal, FillsHalvesInsideItsInterval) {
    expect_rounded_inverse<wd::bfloat16>(0, 0.02f, -0.04f, 0.04f);
    expect_rounded_inverse<wd::bfloat16>(0, 1, 3.01f, 3.3f);
    expect_rounded_inverse<__half>(0, 0.02f, -0.0333f, INFINITY);
    using narrow = wd::truncated_normal_distribution<wd::bfloat16>;
    EXPECT_FALSE(narrow(0, 1, 1.001f, 1.002f).valid());
    EXPECT_TRUE(std::isnan(float{narrow(0, -1, 0, 1)(wd::mwc128x(1))}));
    EXPECT_EQ(float{narrow(0, 1, 1.001f, 1.009f)(wd::mwc128x(1))}, 1.0078125f);
}

using truncated_float = wd::truncated_normal_distribution<float, wd::portable>;
using truncated_inverse = wd::inverse_transform_distribution<truncated_float>;

// Value k must be the base's inverse CDF at the k-th Word of the stream, and the antithetic value
// that at its complement.
template <class Word, class Distribution>
void expect_inverse_of_words(const Distribution& base) {
    const wd::inverse_transform_distribution inverse(base);
    const wd::stream<> s(4, 2);
    const wd::bits_distribution<Word> bits;
    wd::philox4x32 rng(4, 2);
    wd::philox4x32 paired_rng = rng;
    for (unsigned k = 0; k < 100; ++k) {
        const auto expected = base.invert(wd::at(s, bits, k));
        const auto reflected = base.invert(Word{~wd::at(s, bits, k)});
        ASSERT_EQ(inverse(rng), expected);
        ASSERT_EQ(wd::at(s, inverse, k), expected);
        ASSERT_EQ(wd::at(s, inverse.antithetic(), k), reflected);
        const auto pair = inverse.draw_pair(paired_rng);
        ASSERT_EQ(pair[0], expected);
        ASSERT_EQ(pair[1], reflected);
    }
    EXPECT_TRUE(inverse.antithetic().antithetic() == inverse);
    EXPECT_EQ(inverse.min(), base.min());
    EXPECT_EQ(inverse.max(), base.max());
}

TEST(InverseTransform, InvertsOneWordForAFloatAndTwoForOtherTypes) {
    expect_inverse_of_words<std::uint32_t>(truncated_float(0, 1, -1, 2));
    expect_inverse_of_words<std::uint64_t>(wd::normal_distribution<double>(1, 2));
    expect_inverse_of_words<std::uint64_t>(wd::uniform_int_distribution<int>(-3, 9));
    const double weights[] = {1, 0, 3};
    expect_inverse_of_words<std::uint64_t>(wd::categorical_distribution(weights, 3));
}

TEST(InverseTransform, TakesOneCoordinateForEachDimension) {
    const wd::sphere_distribution<float> sphere;
    const auto words = wd::draw<2>(wd::bits_distribution<>(), wd::mwc128x(1));
    const auto pair = wd::inverse_transform_distribution(sphere).draw_pair(wd::mwc128x(1));
    EXPECT_EQ(pair[0], sphere.invert(words));
    EXPECT_EQ(pair[1], sphere.invert(wd::array<std::uint32_t, 2>{{~words[0], ~words[1]}}));
}

struct second_pair {
    truncated_inverse inverse;

    HOST_DEVICE auto operator()(unsigned id) const {
        wd::mwc128x rng(5, id);
        inverse(rng);
        return inverse.draw_pair(rng);
    }
};

TEST(InverseTransform, GivesAntitheticPairsInAKernel) {
    for (const auto pair :
         on_device(1000, second_pair{truncated_inverse(truncated_float(0, 1, -2, 2))})) {
        ASSERT_NE(pair[0], 0);
        ASSERT_NEAR(pair[0], -pair[1], 1e-6);
    }
}

// With common random numbers, a greater mean gives a greater value at every index.
TEST(InverseTransform, IsMonotoneInAParameterOfEachElement) {
    const wd::stream<> s(5);
    const device_vector<float> means(std::vector<float>(1001, 0.5f));
    const auto shifted =
        filled(s, wd::per_element<truncated_inverse>(means.data(), 1, -2, 2), 1001);
    for (unsigned k = 0; k < shifted.size(); ++k) {
        ASSERT_EQ(shifted[k], wd::at(s, truncated_inverse(0.5f, 1.0f, -2.0f, 2.0f), k));
        ASSERT_GT(shifted[k], wd::at(s, truncated_inverse(truncated_float(0, 1, -2, 2)), k));
    }
    EXPECT_THROW(filled(s, wd::per_element<truncated_inverse>(means.data(), -1, -2, 2), 1),
                 std::invalid_argument);
}

TEST(InverseTransform, FillsOnTheCpuWithSimd) {
    const auto inverse =
        wd::inverse_transform_distribution(wd::normal_distribution<float, wd::portable>(1, 2))
            .antithetic();
    std::vector<float> values(1001);
    wd::fill(wd::cpu{}, wd::stream<>(6), inverse, values.data(), values.size());
    for (unsigned k = 0; k < values.size(); ++k)
        ASSERT_EQ(values[k], wd::at(wd::stream<>(6), inverse, k));
}

// A uniform whose invert() takes points of one width.
template <class Real, class Point>
struct fixed_width_uniform
    : wd::fixed_cost_distribution<fixed_width_uniform<Real, Point>, Real, 1> {
    HOST_DEVICE Real invert(Point point) const {
        return static_cast<Real>(point) * Real(sizeof(Point) == 4 ? 0x1p-32 : 0x1p-64);
    }
};

TEST(InverseTransform, RescalesThePointForAnInverseOfOneWidth) {
    const fixed_width_uniform<float, std::uint64_t> takes_64;
    const fixed_width_uniform<double, std::uint32_t> takes_32;
    const auto words = wd::mwc128x(1).next<2>();
    EXPECT_NEAR(wd::inverse_transform_distribution(takes_64)(wd::mwc128x(1)), words[0] * 0x1p-32,
                1e-7);
    EXPECT_EQ(wd::inverse_transform_distribution(takes_32)(wd::mwc128x(1)), words[1] * 0x1p-32);
    const std::uint32_t directions[32] = {0x80000000};
    EXPECT_EQ(takes_64(wd::sobol32(directions, 1)), 0.5f);
}

TEST(InverseTransform, LoadsOnlyIntoItsOwnType) {
    const truncated_inverse saved(truncated_float(1, 2, 0, 5));
    const auto load = [&](auto& distribution) {
        std::stringstream text;
        text << saved;
        return static_cast<bool>(text >> distribution);
    };
    truncated_inverse loaded;
    auto antithetic = loaded.antithetic();
    truncated_float base;
    ASSERT_TRUE(load(loaded));
    EXPECT_EQ(loaded(wd::mwc128x(1)), saved(wd::mwc128x(1)));
    EXPECT_FALSE(load(antithetic));
    EXPECT_FALSE(load(base));
}

}  // namespace
