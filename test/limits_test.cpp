// Parameters that are at the limit of their range, just outside it, or too large for their integer
// type.
#include <cfloat>

#include <wavedice/piecewise_table.hpp>
#include <wavedice/test_data.hpp>

#include "support/fills.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

const wd::stream<> any_stream(11);
constexpr double just_below_zero = 0.3 - 0.1 - 0.2;
constexpr double unbounded = HUGE_VAL;

// Checks on the device and on the host. A fill must accept the parameters too.
template <class Distribution>
void expect_always(double expected, const Distribution& distribution, const char* name) {
    EXPECT_NO_THROW(wd::detail::check_source<wd::host_memory>(distribution, 1)) << name;
    for (const auto& values :
         {at_on_device(any_stream, distribution, 300), at_on_host(any_stream, distribution, 300)}) {
        for (const auto value : values) ASSERT_EQ(static_cast<double>(value), expected) << name;
    }
}
#define EXPECT_ALWAYS(expected, ...) expect_always(expected, wd::__VA_ARGS__, #__VA_ARGS__)

TEST(Limits, GiveTheLimitsValue) {
    for (const float zero : {0.0f, static_cast<float>(just_below_zero), -0x1p-20f}) {
        SCOPED_TRACE(zero);
        EXPECT_ALWAYS(2, normal_distribution<float>(2, zero));
        EXPECT_ALWAYS(1, lognormal_distribution<float>(0, zero));
        EXPECT_ALWAYS(unbounded, exponential_distribution<float>(zero));
        EXPECT_ALWAYS(unbounded, exponential_distribution<wd::half>(zero));
        EXPECT_ALWAYS(448, exponential_distribution<wd::fp8_e4m3>(zero));
        EXPECT_ALWAYS(2, cauchy_distribution<float>(2, zero));
        EXPECT_ALWAYS(0, weibull_distribution<float>(2, zero));
        EXPECT_ALWAYS(0, gamma_distribution<float>(zero, 1));
        EXPECT_ALWAYS(0, gamma_distribution<float>(1, zero));
        EXPECT_ALWAYS(-unbounded, log_gamma_distribution<float>(zero));
        EXPECT_ALWAYS(0, chi_squared_distribution<float>(zero));
        EXPECT_ALWAYS(0, beta_distribution<float>(zero, 2));
        EXPECT_ALWAYS(1, beta_distribution<float>(2, zero));
        EXPECT_ALWAYS(0, fisher_f_distribution<float>(zero, 2));
        EXPECT_ALWAYS(unbounded, fisher_f_distribution<float>(2, zero));
        EXPECT_ALWAYS(3, truncated_normal_distribution<float>(0, zero, 3, 4));
        EXPECT_ALWAYS(0, truncated_normal_distribution<float>(1, 1, 0, zero));
        EXPECT_ALWAYS(0, uniform_real_distribution<float>(0, zero));
        EXPECT_ALWAYS(0, bernoulli_distribution<float>(zero));
        EXPECT_ALWAYS(0, poisson_distribution<int>(zero));
        EXPECT_ALWAYS(0, binomial_distribution<int>(50, zero));
        EXPECT_ALWAYS(50, binomial_distribution<int>(50, 1 - zero));
        EXPECT_ALWAYS(0, geometric_distribution<int>(1 - zero));
        EXPECT_ALWAYS(INT32_MAX, geometric_distribution<int>(zero));
        EXPECT_ALWAYS(0, negative_binomial_distribution<int>(zero, 0.3));
        EXPECT_ALWAYS(0, negative_binomial_distribution<int>(3, 1 - zero));
        EXPECT_ALWAYS(INT32_MAX, negative_binomial_distribution<int>(1e-3, zero));
        for (const float x : at_on_device(any_stream, wd::student_t_distribution<float>(zero), 99))
            ASSERT_TRUE(std::isinf(x));
    }
    EXPECT_ALWAYS(2, uniform_real_distribution<float>(2, 2));
    EXPECT_ALWAYS(2, uniform_real_distribution<double, wd::open_open>(2, 2));
    EXPECT_ALWAYS(2, uniform_real_distribution<wd::half>(2, 2));
    EXPECT_ALWAYS(1e9, uniform_real_distribution<float>(1e9f, std::nextafter(1e9f, 0.0f)));
    EXPECT_ALWAYS(0, exponential_distribution<float>(INFINITY));
    EXPECT_ALWAYS(4, weibull_distribution<float>(INFINITY, 4));
}

template <class Real>
void expect_tolerance(Real tolerance) {
    for (const Real distance : {tolerance, std::nextafter(tolerance, Real(1))}) {
        const bool is_within = distance == tolerance;
        const Real above_one = is_within ? 1 + tolerance : std::nextafter(1 + tolerance, Real(2));
        SCOPED_TRACE(distance);
        EXPECT_EQ(wd::poisson_distribution<>(-distance).valid(), is_within);
        EXPECT_EQ(wd::normal_distribution<>(0, -distance).valid(), is_within);
        EXPECT_EQ(wd::normal_distribution<Real>(0, -distance).valid(), is_within);
        EXPECT_EQ(wd::exponential_distribution<>(-distance).valid(), is_within);
        EXPECT_EQ(wd::chi_squared_distribution<>(-distance).valid(), is_within);
        EXPECT_EQ(wd::beta_distribution<>(1, -distance).valid(), is_within);
        EXPECT_EQ(wd::laplace_distribution<>(1, -distance).valid(), is_within);
        EXPECT_EQ(wd::bernoulli_distribution<>(-distance).valid(), is_within);
        EXPECT_EQ(wd::uniform_real_distribution<>(0, -distance).valid(), is_within);
        EXPECT_EQ(wd::binomial_distribution<>(5, above_one).valid(), is_within);
        const Real negative = -distance;
        EXPECT_EQ(wd::per_element<wd::poisson_distribution<>>(&negative)[0].valid(), is_within);
        const auto scalar = wd::per_element<wd::normal_distribution<>>(&distance, negative);
        if (is_within) {
            EXPECT_NO_THROW(wd::detail::check_source<wd::host_memory>(scalar, 1));
        } else {
            EXPECT_THROW(wd::detail::check_source<wd::host_memory>(scalar, 1),
                         std::invalid_argument);
        }
    }
}

TEST(Limits, EndAtTheToleranceOfTheArgumentsType) {
    expect_tolerance(0x1p-20f);
    expect_tolerance(0x1p-49);
    EXPECT_FALSE(wd::beta_distribution<>(0, 0).valid());
}

TEST(Limits, OfAnIntervalAreRelativeToItsEnds) {
    EXPECT_FALSE(wd::uniform_real_distribution<double>(6.25e-7, 2.5e-8).valid());
    EXPECT_FALSE(wd::uniform_real_distribution<float>(6.25e-7f, 2.5e-8f).valid());
    EXPECT_FALSE(wd::uniform_real_distribution<float>(6.25e-7f, 0).valid());
    EXPECT_FALSE(wd::truncated_normal_distribution<float>(0, 1e-7f, 6.25e-7f, 2.5e-8f).valid());
    EXPECT_TRUE(wd::uniform_real_distribution<double>(1e-30, std::nextafter(1e-30, 0.0)).valid());
}

TEST(Limits, OfAWeightAreRelativeToTheSum) {
    std::vector<float> weights(10, 0.1f);
    weights.push_back(-0x1p-23f);  // 1 minus the sum of the others, in floats
    const std::vector<double> doubles(weights.begin(), weights.end());
    int counts[11];
    EXPECT_TRUE(wd::multinomial(any_stream.engine(), 1000, weights.data(), 11, counts));
    EXPECT_EQ(counts[10], 0);
    EXPECT_TRUE((wd::multinomial_distribution<int, 11>(1000, weights.data()).valid()));
    EXPECT_LT(wd::at(any_stream, wd::categorical_distribution(weights.data(), 11), 0), 10);
    EXPECT_NO_THROW(wd::discrete_table(doubles.data(), 11));

    const int integers[] = {2'000'000, -1};
    EXPECT_FALSE(wd::multinomial(any_stream.engine(), 1000, integers, 2, counts));
    const double mistaken[] = {1, -1e-9};
    EXPECT_EQ(wd::at(any_stream, wd::categorical_distribution(mistaken, 2), 0), UINT32_MAX);
    EXPECT_THROW(wd::discrete_table(mistaken, 2), std::invalid_argument);
}

TEST(Limits, OfANarrowFloatsSupportLieInItsInterval) {
    const wd::truncated_normal_distribution<wd::bfloat16> truncated(0, 0.02f, -0.04f, 0.04f);
    const wd::uniform_real_distribution<wd::bfloat16> uniform(-0.04f, 0.04f);
    for (const float end : {+truncated.max(), -truncated.min(), +uniform.max(), -uniform.min()})
        EXPECT_EQ(end, 0x1.46p-5f);
}

TEST(Limits, APieceOfNoWidthIsAStepOrAPoint) {
    const float boundaries[] = {0, 2, 2, 5};
    const double weights[] = {1, 1, 4, 4};
    const auto count_values = [](const wd::piecewise_table<float>& table, auto predicate) {
        const auto values = at_on_host(any_stream, table.distribution(), 20'000);
        return static_cast<double>(std::count_if(values.begin(), values.end(), predicate));
    };
    EXPECT_TRUE(
        is_plausible_count(count_values(wd::piecewise_table<float>::linear(boundaries, 4, weights),
                                        [](float x) { return x < 2; }),
                           20'000, 1.0 / 7));
    EXPECT_TRUE(is_plausible_count(
        count_values(wd::piecewise_table<float>::constant(boundaries, 4, weights),
                     [](float x) { return x == 2; }),
        20'000, 1.0 / 6));
    EXPECT_THROW(wd::piecewise_table<float>::linear(boundaries + 1, 2, weights),
                 std::invalid_argument);
}

TEST(Limits, ABridgeTakesSubnormalSteps) {
    const float normals[] = {1, 1};
    for (const auto& times :
         {wd::array<float, 2>{{1e-40f, 2e-40f}}, wd::array<float, 2>{{1e-30f, 1e20f}}}) {
        float path[2];
        wd::brownian_bridge(normals, times.data(), 2, path);
        const double share = double{times[0]} / times[1];
        const double end = std::sqrt(double{times[1]});
        EXPECT_NEAR(path[1] / end, 1, 1e-6);
        EXPECT_NEAR(path[0] / (share * end + std::sqrt(times[0] * (1 - share))), 1, 1e-6);
    }
    EXPECT_NEAR(
        wd::brownian_bridge(wd::array<float, 3>{{1}}, 2e-40f)[2] / std::sqrt(double{2e-40f}), 1,
        1e-6);
}

TEST(Limits, OfInfiniteDegreesAndTinyRatesAreLaws) {
    const auto values = [](auto distribution) {
        return to_doubles(at_on_device(any_stream, distribution, 20'000));
    };
    EXPECT_TRUE(fits(values(wd::student_t_distribution<float>(INFINITY)), normal_law(0, 1)));
    EXPECT_TRUE(
        fits(values(wd::fisher_f_distribution<float>(3, INFINITY)), gamma_law(1.5, 2.0 / 3)));
    EXPECT_TRUE(fits(values(wd::exponential_distribution<float>(0x1p-127f)),
                     rounded_to(exponential_law(0x1p-127), 0.0f, FLT_MAX)));
}

TEST(Limits, LeaveADirichletsOtherPartsTheirLaw) {
    const auto parts = at_on_device(
        any_stream, wd::dirichlet_distribution(wd::array<float, 3>{{4, 0, 6}}), 20'000);
    for (const auto& x : parts) ASSERT_EQ(x[1], 0);
    EXPECT_TRUE(fits(on_host(parts.size(), [&](unsigned k) { return double{parts[k][0]}; }),
                     beta_law(4, 6)));
    EXPECT_FALSE((wd::dirichlet_distribution(wd::array<float, 2>{{0, 0}}).valid()));
}

TEST(Limits, ARatioAboveOneAlwaysFires) {
    for (const float ratio : {1.0000001f, 3.0f, INFINITY}) {
        EXPECT_ALWAYS(1, bernoulli_distribution<float>(ratio));
        EXPECT_ALWAYS(UINT32_MAX, bernoulli_mask_distribution<double>(ratio));
    }
}

TEST(Limits, InfiniteEntriesShareTheDraws) {
    const device_vector<float> entries({1e4f, INFINITY, 3e4f, INFINITY});
    for (const auto& picks :
         {at_on_device(any_stream, wd::logit_categorical_distribution(entries.data(), 4), 9999),
          at_on_device(any_stream, wd::categorical_distribution(entries.data(), 4), 9999)}) {
        const auto ones = std::count(picks.begin(), picks.end(), 1);
        EXPECT_EQ(ones + std::count(picks.begin(), picks.end(), 3), 9999);
        EXPECT_TRUE(is_plausible_count(static_cast<double>(ones), 9999, 0.5));
    }
}

TEST(Limits, AWeightJustBelowZeroIsNeverDrawn) {
    const double weights[] = {just_below_zero, 0.3};
    const wd::discrete_table table(weights, 2);
    const auto none = wd::discrete_table::poisson(just_below_zero);
    for (unsigned k = 0; k < 100; ++k) {
        EXPECT_EQ(wd::at(any_stream, table.distribution(), k), 1);
        EXPECT_EQ(wd::at(any_stream, wd::categorical_distribution(weights, 2), k), 1);
        EXPECT_EQ(wd::at(any_stream, none.distribution(), k), 0);
    }
}

TEST(Limits, NothingIsShuffledOrBridged) {
    int* const nowhere = nullptr;
    EXPECT_NO_THROW(wd::fill(wd::gpu{}, wd::permutation(any_stream, 0), nowhere, 0));
    const double normals[] = {1, 2, 3, 4};
    const double times[] = {0.5, 0.5, 0.5, 2};
    double path[4] = {};
    wd::brownian_bridge(normals, times, 4, path);
    EXPECT_TRUE(std::isfinite(path[0]) && path[0] == path[1] && path[1] == path[2]);
    wd::brownian_bridge(path + 1, times, 3, path);
    EXPECT_TRUE(std::isnan(path[0]));
}

TEST(IntegerParameters, MustFitTheirType) {
    const std::size_t n = 256;
    EXPECT_TRUE(wd::uniform_int_distribution<std::uint8_t>(0, n - 1).valid());
    EXPECT_TRUE(wd::uniform_int_distribution<std::int64_t>(-0x1p63, 5e9).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<std::uint8_t>(0, n).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<>(0, 5e9).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<>(0, 5'000'000'000).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<>(0, 2.5).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<std::uint64_t>(-1, 5).valid());
    EXPECT_FALSE(wd::uniform_int_distribution<std::uint64_t>(0, 0x1p64).valid());
    EXPECT_FALSE(wd::binomial_distribution<std::uint64_t>(-1).valid());
    EXPECT_FALSE(wd::binomial_distribution<int>(1LL << 32).valid());
    const float weight = 1;
    EXPECT_FALSE(wd::categorical_distribution<float>(&weight, (1ULL << 32) + 1).valid());
    testing::StaticAssertTypeEq<decltype(wd::uniform_int_distribution(1L, 6L))::result_type,
                                long>();
    testing::StaticAssertTypeEq<decltype(wd::binomial_distribution(6U, 0.5))::result_type,
                                unsigned>();
}

TEST(Widening, KeepsInfinity) {
    for (const float x :
         filled_as<wd::half>(any_stream, wd::infinity_distribution<wd::fp8_e5m2>(), 99))
        ASSERT_TRUE(std::isinf(x));
}

}  // namespace
