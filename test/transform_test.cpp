// Normal, log-normal and exponential values against long double, and at their extremes.
#include <cfloat>
#include <cmath>

#include "support/sampling.hpp"
#include "support/scripted.hpp"
#include "support/statistics.hpp"

namespace support {
namespace {

using std::uint32_t;
using std::uint64_t;

constexpr long double pi = 3.141592653589793238462643383279502884L;

template <class Word>
long double midpoint(Word word) {
    return std::ldexp(static_cast<long double>(word) + 0.5L, -std::numeric_limits<Word>::digits);
}

template <class Word>
long double exact_normal(Word point) {
    return point < ~point ? normal_quantile(midpoint(point))
                          : -normal_quantile(midpoint<Word>(~point));
}

template <class Real, class Policy>
struct variant {
    using real = Real;
    using math = Policy;
    using word = wd::detail::word_for<Real>;
    static constexpr double cdf_contract = sizeof(Real) == 4 ? 1e-6 : 1e-14;
    static constexpr double epsilon = std::numeric_limits<Real>::epsilon();
};

template <class Variant>
class Transform : public testing::Test {};
using variants = testing::Types<variant<float, wd::hardware>, variant<float, wd::portable>,
                                variant<double, wd::hardware>, variant<double, wd::portable>>;
TYPED_TEST_SUITE(Transform, variants);

// Recovers u and the angle from each pair of normals. If their errors are at most du, and da
// revolutions, then the error in the probability of any half-plane is at most du / 2 + 2 da.
TYPED_TEST(Transform, BoxMullerKeepsTheCdfWithinTheContract) {
    using word = typename TypeParam::word;
    const auto words = sweep_words<word>(400'000);
    const auto pairs =
        from_words<2>(wd::normal_distribution<typename TypeParam::real, typename TypeParam::math>(),
                      split(words), sizeof(word) / 2);
    long double radial = 0;
    long double angular = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const long double sine = pairs[i][0];
        const long double cosine = pairs[i][1];
        const long double squared = sine * sine + cosine * cosine;
        ASSERT_TRUE(std::isfinite(squared)) << words[2 * i];
        const long double u = midpoint(words[2 * i]);
        radial = std::max(radial, std::abs(std::exp(-squared / 2) - u));
        if (u < 0.5L) {
            ASSERT_LT(std::abs(squared / (-2 * std::log(u)) - 1), 24 * TypeParam::epsilon);
        }
        ASSERT_GT(squared, 0) << words[2 * i];
        const long double turns = std::atan2(sine, cosine) / (2 * pi);
        angular =
            std::max(angular, std::abs(std::remainder(turns - midpoint(words[2 * i + 1]), 1.0L)));
    }
    EXPECT_LT(radial / 2 + 2 * angular, TypeParam::cdf_contract);
}

TYPED_TEST(Transform, BoxMullerReachesTheFarTails) {
    const auto values = extreme_values(
        wd::normal_distribution<typename TypeParam::real, typename TypeParam::math>());
    const auto [lowest, highest] = std::minmax_element(values.begin(), values.end() - 16);
    const double reach = sizeof(typename TypeParam::real) == 4 ? 6.6 : 8.5;
    EXPECT_LT(*lowest, -reach);
    EXPECT_GT(*highest, reach);
}

// The hardware's log and reciprocal may each add one epsilon; rounding adds three.
template <class Variant, class Point>
void expect_accurate_inverses() {
    using real = typename Variant::real;
    using math = typename Variant::math;
    const auto points = sweep_words<Point>(50'000);
    const auto normals = from_points(wd::normal_distribution<real, math>(), points);
    const auto lognormals = from_points(wd::lognormal_distribution<real, math>(), points);
    const auto exponentials = from_points(wd::exponential_distribution<real, math>(), points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const long double z = exact_normal(points[i]);
        ASSERT_LT(std::abs(normals[i] - z), 5 * Variant::epsilon * std::max(std::abs(z), 1e-9L))
            << points[i];
        ASSERT_LT(std::abs(std::log(static_cast<long double>(lognormals[i])) - z),
                  5 * Variant::epsilon * (1 + std::abs(z)));
        const long double x = -std::log(midpoint<Point>(~points[i]));
        ASSERT_LT(std::abs(exponentials[i] - x), 4 * Variant::epsilon * std::max(x, 1.0L));
    }
}

TYPED_TEST(Transform, InvertsToTheTypesPrecision) {
    expect_accurate_inverses<TypeParam, uint32_t>();
    expect_accurate_inverses<TypeParam, uint64_t>();
}

TYPED_TEST(Transform, LognormalAndExponentialKeepTheCdfWithinTheContract) {
    using real = typename TypeParam::real;
    using math = typename TypeParam::math;
    using word = typename TypeParam::word;
    const auto words = sweep_words<word>(100'000);
    const auto normals =
        from_words(wd::normal_distribution<real, math>(), split(words), sizeof(word) / 2);
    const auto lognormals =
        from_words(wd::lognormal_distribution<real, math>(), split(words), sizeof(word) / 2);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        ASSERT_LT(std::abs(std::log(static_cast<long double>(lognormals[i])) - normals[i]),
                  3 * TypeParam::epsilon * (1 + std::abs(normals[i])));
    }
    const auto exponentials =
        from_words(wd::exponential_distribution<real, math>(), split(words), sizeof(word) / 4);
    for (std::size_t i = 0; i < words.size(); ++i) {
        ASSERT_LT(
            std::abs(std::exp(-static_cast<long double>(exponentials[i])) - midpoint(words[i])),
            TypeParam::cdf_contract);
    }
}

TEST(InverseNormal, HitsTheQuartile) {
    const auto values =
        from_points(wd::normal_distribution<double>(), std::vector<uint64_t>{3ULL << 62});
    EXPECT_NEAR(values[0], 0.6744897501960817, 4e-16);
}

template <class T, class Policy>
struct output {
    using type = T;
    using math = Policy;
};

template <class Output>
class Extremes : public testing::Test {};
using output_types = testing::Types<output<wd::half, wd::hardware>, output<float, wd::hardware>,
                                    output<double, wd::hardware>, output<float, wd::portable>,
                                    output<double, wd::portable>>;
TYPED_TEST_SUITE(Extremes, output_types);

TYPED_TEST(Extremes, AreFiniteAndInsideTheSupport) {
    using T = typename TypeParam::type;
    using math = typename TypeParam::math;
    for (const auto& [mean, stddev] :
         {std::pair{0.0f, 1.0f}, {60000, 10000}, {-80, 30}, {700, 100}, {0, 1e37f}, {5, 0}}) {
        EXPECT_TRUE(is_in_support(extreme_values(wd::normal_distribution<T, math>(mean, stddev)),
                                  normal_law(0, 1)))
            << mean;
        EXPECT_TRUE(is_in_support(extreme_values(wd::lognormal_distribution<T, math>(mean, stddev)),
                                  lognormal_law(0, 1)))
            << mean;
    }
    for (const float lambda : {1.0f, 1e-36f, 1e38f}) {
        EXPECT_TRUE(is_in_support(extreme_values(wd::exponential_distribution<T, math>(lambda)),
                                  exponential_law(1)))
            << lambda;
    }
}

template <class Distribution>
void expect_invalid(const Distribution& distribution) {
    EXPECT_FALSE(distribution.valid());
    for (const double value : extreme_values(distribution)) ASSERT_TRUE(std::isnan(value)) << value;
}

TYPED_TEST(Extremes, AreNanForInvalidParameters) {
    using T = typename TypeParam::type;
    using math = typename TypeParam::math;
    using real = wd::detail::wide_type<T>;
    constexpr real largest = std::numeric_limits<real>::max();
    for (const auto& [mean, stddev] : {std::pair<real, real>{0, -1},
                                       {NAN, 1},
                                       {0, NAN},
                                       {INFINITY, 1},
                                       {0, INFINITY},
                                       {0, largest}}) {
        expect_invalid(wd::normal_distribution<T, math>(mean, stddev));
        expect_invalid(wd::lognormal_distribution<T, math>(mean, stddev));
    }
    for (const real lambda : {real{-1}, real{NAN}, real{-INFINITY}}) {
        expect_invalid(wd::exponential_distribution<T, math>(lambda));
    }
}

TEST(Exponential, IsNeverZero) {
    for (const double value : extreme_values(wd::exponential_distribution<float>()))
        ASSERT_GT(value, 0);
    for (const double value : extreme_values(wd::exponential_distribution<double>()))
        ASSERT_GT(value, 0);
}

TEST(HalfNormal, IsTheFloatRoundedOnceAndKeepsItsTails) {
    constexpr unsigned threads = 78'144;  // 1e7 values
    const auto halves = sample_on_device<wd::mwc128x>(wd::normal_distribution<wd::half>(), threads);
    const auto floats = sample_on_device<wd::mwc128x>(wd::normal_distribution<float>(), 64);
    for (std::size_t i = 0; i < floats.size(); ++i)
        ASSERT_EQ(halves[i].bits, wd::half(floats[i]).bits);
    const auto beyond = std::count_if(halves.begin(), halves.end(),
                                      [](wd::half x) { return std::abs(to_double(x)) > 4; });
    const double tail = 2 * normal_law(0, 1).cdf(-4 - 0x1p-9);
    EXPECT_TRUE(
        is_plausible_count(static_cast<double>(beyond), static_cast<double>(halves.size()), tail));
}

}  // namespace
}  // namespace support
