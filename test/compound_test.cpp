// Laws that are built from others: counts of several kinds, vectors, and piecewise densities.
#include <numeric>

#include <wavedice/device_piecewise_table.hpp>

#include "support/sampler_checks.hpp"

namespace {

using namespace support;

template <class Values, class Function>
std::vector<double> each(const Values& values, Function function) {
    return on_host(values.size(),
                   [&](unsigned k) { return static_cast<double>(function(values[k])); });
}

template <class Distribution>
auto indexed(const Distribution& distribution, std::size_t n) {
    return filled(wd::stream<>(5), distribution, n);
}

TEST(Multinomial, EachPartAndSumIsBinomial) {
    for (const double scale : {1e-310, 1.0, 2e307}) {
        const auto counts = indexed(wd::multinomial_distribution<int, 4>(
                                        200, {{scale * 7, 0, scale * 0.125, scale * 2.875}}),
                                    30'000);
        EXPECT_TRUE(fits(each(counts, [](auto c) { return c[0]; }), binomial_law(200, 0.7)));
        EXPECT_TRUE(fits(each(counts, [](auto c) { return c[2]; }), binomial_law(200, 0.0125)));
        EXPECT_TRUE(
            fits(each(counts, [](auto c) { return c[0] + c[3]; }), binomial_law(200, 0.9875)));
        for (const auto& c : counts) ASSERT_TRUE(c[1] == 0 && c[0] + c[2] + c[3] == 200);
    }
}

struct counts_of_any_length {
    const double* weights;
    std::uint64_t* counts;

    HOST_DEVICE bool operator()(unsigned id) const {
        return wd::multinomial(wd::mwc128x(1, id), ~std::uint64_t{0}, weights, 4,
                               counts + 4 * std::size_t{id});
    }
};

TEST(Multinomial, KeepsTinyWeightsAfterALargeOne) {
    const std::vector<double> weights{1, 0x1p-62, 0x1p-60, 0};
    constexpr std::size_t n = 30'000;
    const device_vector<double> copy(weights);
    const device_vector<std::uint64_t> out(4 * n);
    EXPECT_EQ(on_device(n, counts_of_any_length{copy.data(), out.data()}), bytes(n, 1));
    const auto counts = out.to_host();
    const auto fixed = indexed(
        wd::multinomial_distribution<std::uint64_t, 4>(~std::uint64_t{0}, weights.data()), n);
    for (const unsigned i : {1U, 2U}) {
        const law expected = poisson_law(weights[i] * 0x1p64);
        EXPECT_TRUE(
            fits(to_doubles(on_host(n, [&](unsigned k) { return counts[4 * k + i]; })), expected));
        EXPECT_TRUE(fits(each(fixed, [&](auto c) { return c[i]; }), expected));
    }
    for (std::size_t k = 0; k < n; ++k)
        ASSERT_EQ(counts[4 * k] + counts[4 * k + 1] + counts[4 * k + 2], ~std::uint64_t{0});
}

TEST(Multinomial, ALongRowFitsItsWeightsAndBadOnesAreMarked) {
    auto weights = on_host(1000, [](unsigned k) { return std::exp(-0.01 * k); });
    std::vector<int> counts(1000);
    wd::philox4x32 rng(1);
    ASSERT_TRUE(wd::multinomial(rng, 200'000, weights.data(), 1000, counts.data()));
    std::vector<double> picks;
    for (unsigned k = 0; k < 1000; ++k)
        picks.insert(picks.end(), static_cast<std::size_t>(counts[k]), k);
    EXPECT_EQ(picks.size(), 200'000U);
    EXPECT_TRUE(fits(picks, weighted_law(weights)));
    for (const double bad : {-1.0, double{NAN}, double{INFINITY}}) {
        weights[999] = bad;
        EXPECT_FALSE(wd::multinomial(rng, 5, weights.data(), 1000, counts.data()));
        EXPECT_EQ(counts, std::vector<int>(1000, INT32_MAX));
    }
    using two = wd::multinomial_distribution<int, 2>;
    EXPECT_EQ(two(0, {{0, 0}})(rng), (wd::array<int, 2>{}));
    EXPECT_EQ(two(1, {{0, 0}})(rng)[0], INT32_MAX);
    EXPECT_FALSE(two(-1, {{1, 1}}).valid());
}

TEST(Multinomial, FillsWithTrialsForEachElement) {
    using two = wd::multinomial_distribution<int, 2>;
    const device_vector<int> trials(std::vector<int>{0, 50, 7});
    const wd::array<double, 2> weights{{1, 3}};
    const wd::stream<> s(1);
    EXPECT_EQ(filled(s, wd::per_element<two>(trials.data(), weights), 3)[1],
              wd::at(s, two(50, weights), 1));
}

using hypergeometric = wd::hypergeometric_distribution<>;

TEST(Hypergeometric, FollowsItsLaw) {
    const double cases[][3] = {
        {1, 1, 1},    {5, 45, 10},        {45, 5, 47},     {20, 20, 20},      {21, 21, 21},
        {60, 40, 75}, {1000, 1e12, 4e11}, {3e4, 5e4, 6e4}, {1e18, 3e18, 100}, {4e18, 30, 1e18}};
    for (const auto& [good, bad, draws] : cases) {
        SCOPED_TRACE(testing::Message() << good << " " << bad << " " << draws);
        const auto counts = drawn(hypergeometric(good, bad, draws), 30'000);
        if (good > 2e18) {
            const auto bad_drawn = [all = static_cast<std::uint64_t>(draws)](std::uint64_t c) {
                return all - c;
            };
            expect_law(each(counts, bad_drawn), binomial_law(bad, 0.25), "");
        } else {
            expect_law(to_doubles(counts), hypergeometric_law(good, bad, draws), "");
        }
    }
    const auto counts = drawn(hypergeometric(1ULL << 62, 1ULL << 62, 1ULL << 62), 30'000);
    EXPECT_TRUE(
        fits(each(counts, [](auto c) { return static_cast<std::int64_t>(c - (1ULL << 61)); }),
             normal_law(0, std::sqrt(0x1p59))));
    EXPECT_TRUE(fits(each(counts, [](auto c) { return c % 128; }), grid_law(0, 1, 128)));
}

TEST(Hypergeometric, AtItsLimits) {
    for (const auto count : on_extreme_words(hypergeometric(0, 0, 0))) EXPECT_EQ(count, 0);
    for (const auto count : on_extreme_words(hypergeometric(7, 3, 10))) EXPECT_EQ(count, 7);
    for (const auto count : on_extreme_words(hypergeometric(7, 0, 4))) EXPECT_EQ(count, 4);
    for (const auto count : on_extreme_words(hypergeometric(50, 50, 50))) EXPECT_LE(count, 50);
    EXPECT_FALSE(hypergeometric(7, 3, 11).valid());
    EXPECT_FALSE(hypergeometric(-1, 3, 1).valid());
    EXPECT_FALSE(hypergeometric(1ULL << 63, 1, 1).valid());
    EXPECT_EQ(wd::hypergeometric_distribution<int>(3, -1, 1)(wd::mwc128x(1)), INT32_MAX);
}

template <class T>
class Compound : public testing::Test {};
using compound_reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Compound, compound_reals);

TYPED_TEST(Compound, NoncentralChiSquaredFollowsItsLaw) {
    using noncentral = wd::noncentral_chi_squared_distribution<TypeParam>;
    const TypeParam cases[][2] = {{0, 3}, {0.25, 0.5}, {0.5, 100}, {1, 2}, {1.5, 0}, {7, 30}};
    for (const auto& [degrees, lambda] : cases) {
        SCOPED_TRACE(testing::Message() << degrees << " " << lambda);
        expect_law(
            to_doubles(drawn(noncentral(degrees, lambda), 30'000)),
            lambda == 0 ? gamma_law(degrees / 2, 2) : noncentral_chi_squared_law(degrees, lambda),
            "");
    }
    if constexpr (sizeof(TypeParam) == 8) {
        for (const double lambda : {1e17, 1e20})
            EXPECT_TRUE(fits(drawn(noncentral(0.5, lambda), 30'000),
                             normal_law(lambda, 2 * std::sqrt(lambda))));
    }
    EXPECT_EQ(noncentral(0, 0)(wd::mwc128x(1)), 0);
    EXPECT_TRUE(std::isnan(noncentral(1, -1)(wd::mwc128x(1))));
}

TYPED_TEST(Compound, MultivariateNormalsProjectionsAreNormal) {
    using three = wd::multivariate_normal_distribution<TypeParam, 3>;
    const auto x = drawn(three({{1, 2, 3}}, {{{{2, 0, 0}}, {{-1, 3, 0}}, {{0.5, 4, 0}}}}), 30'000);
    EXPECT_TRUE(fits(each(x, [](auto v) { return v[0]; }), normal_law(1, 2)));
    EXPECT_TRUE(fits(each(x, [](auto v) { return v[0] + v[1]; }), normal_law(3, std::sqrt(10.0))));
    EXPECT_TRUE(fits(each(x, [](auto v) { return v[2] - v[1]; }), normal_law(1, std::sqrt(3.25))));
    EXPECT_EQ(three({1, 2, 3}, {{2, 0, 0}, {-1, 3, 0}, {0.5, 4, 0}}).cholesky()[2][1], 4);
    const TypeParam upper[] = {1, 1, 0, 0, 1, 0, 0, 0, 1};
    EXPECT_TRUE(std::isnan(three(upper, upper)(wd::mwc128x(1))[2]));
    EXPECT_FALSE(three({{0, NAN, 0}}, {}).valid());
}

TYPED_TEST(Compound, DiskBallAndHemisphereFollowTheirLaws) {
    const auto turn = [](auto v) { return std::atan2(v[1], v[0]); };
    const auto square = [](auto v) {
        return std::inner_product(v.begin(), v.end(), v.begin(), 0.0);
    };
    const law angle = uniform_law(-3.1415926535897931, 3.1415926535897931);
    const law unit = uniform_law(0, 1);
    const auto disk = drawn(wd::disk_distribution<TypeParam>(), 30'000);
    expect_law(each(disk, square), unit, "disk");
    EXPECT_TRUE(fits(each(disk, turn), angle));
    EXPECT_TRUE(fits(each(disk, [](auto v) { return (v[0] + 1) / 2; }), beta_law(1.5, 1.5)));
    const auto ball = drawn(wd::ball_distribution<TypeParam>(), 30'000);
    expect_law(each(ball, [&](auto v) { return std::pow(square(v), 1.5); }), unit, "ball");
    for (int i = 0; i < 3; ++i)
        EXPECT_TRUE(fits(each(ball, [&](auto v) { return (v[i] + 1) / 2; }), beta_law(2, 2)));
    const auto up = drawn(wd::cosine_hemisphere_distribution<TypeParam>(), 30'000);
    expect_law(each(up, [](auto v) { return v[2]; }), beta_law(2, 1), "hemisphere");
    EXPECT_TRUE(fits(each(up, turn), angle));
    for (const auto& v : up) ASSERT_NEAR(square(v), 1, 4e-6);
    for (const auto& v : on_extreme_words(wd::ball_distribution<TypeParam>()))
        EXPECT_LT(square(v), 1);
    for (const auto& v : on_extreme_words(wd::cosine_hemisphere_distribution<TypeParam>()))
        EXPECT_GT(v[2], 0);
}

TYPED_TEST(Compound, PiecewiseTablesFollowTheirDensities) {
    using table = wd::piecewise_table<TypeParam>;
    const TypeParam boundaries[] = {-1, 0, 0.5, 2, 4};
    const double weights[] = {2, 0, 0, 1, 3};
    // The integral of each piece's density, from its low end to x.
    const auto law_of = [&](auto mass) {
        const auto sum = [=](double x) {
            double total = 0;
            for (int i = 0; i < 4; ++i) {
                const double width = boundaries[i + 1] - boundaries[i];
                total += mass(i, std::clamp((x - boundaries[i]) / width, 0.0, 1.0), width);
            }
            return total;
        };
        return law{[=](double x) { return sum(x) / sum(4); }, -1, 4, 0, 0, 0};
    };
    const std::pair<table, law> cases[] = {
        {table::constant(boundaries, 5, weights),
         law_of([&](int i, double t, double) { return weights[i] * t; })},
        {table::linear(boundaries, 5, weights), law_of([&](int i, double t, double width) {
             return width * t * (weights[i] + (weights[i + 1] - weights[i]) * t / 2);
         })}};
    for (const auto& [own, expected] : cases) {
        const wd::device_piecewise_table copy(own);
        expect_law(to_doubles(drawn(copy.distribution())), expected, "");
        const auto pick = own.distribution();
        for (std::uint32_t k = 0; k < 4096; ++k)
            ASSERT_NEAR(expected.cdf(pick.invert(k << 20)), k / 4096.0 + 0x1p-33,
                        sizeof(TypeParam) == 4 ? 1e-6 : 1e-14);
        for (const auto x : on_extreme_words(pick)) EXPECT_TRUE(x >= -1 && x < 4);
    }
    if constexpr (sizeof(TypeParam) == 8) {
        const double far_apart[] = {0, 1e-200, 1e200};
        const double steep[] = {1e200, 1e-200, 1e-200};
        const table wide = table::linear(far_apart, 3, steep);
        EXPECT_NEAR(wide.distribution().invert(0xaaaaaaaaU) / 1e200, 0.5, 1e-9);
    }
    const TypeParam unsorted[] = {0, 2, 1};
    EXPECT_THROW(table::constant(unsorted, 3, weights), std::invalid_argument);
    EXPECT_THROW(table::linear(boundaries, 1, weights), std::invalid_argument);
    EXPECT_THROW(table::linear(boundaries, 2, weights + 1), std::invalid_argument);
}

}  // namespace
