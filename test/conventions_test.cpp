// What users of <random> expect of engines, distributions and arrays.
#include <limits>

#include <wavedice/discrete_table.hpp>

#include "support/fills.hpp"

namespace {

using namespace support;

template <class Engine>
void expect_seed_to_construct() {
    Engine rng(9, 8, 7);
    rng();
    rng.seed(1, 2, 3);
    EXPECT_TRUE(rng == Engine(1, 2, 3));
    rng.seed(4);
    EXPECT_TRUE(rng == Engine(4));
    rng.seed();
    EXPECT_TRUE(rng == Engine(0));
}

TEST(Conventions, SeedIsTheSameAsConstructing) {
    expect_seed_to_construct<wd::philox4x32>();
    expect_seed_to_construct<wd::threefry2x64>();
    expect_seed_to_construct<wd::mwc128x>();
    expect_seed_to_construct<wd::xorwow>();
    expect_seed_to_construct<wd::mrg32k3a>();
    expect_seed_to_construct<wd::taus_lcg>();
    expect_seed_to_construct<wd::lfsr113>();

    const std::uint32_t directions[32] = {1U << 31, 1U << 30};
    wd::owen_sobol32 points(directions, 1, 2);
    points.seed(3, 4, 2);
    EXPECT_TRUE(points == wd::owen_sobol32(directions, 3, 4, 2));

    wd::generator<> gen(9);
    gen.seed(1, 2, 3);
    EXPECT_TRUE(gen == wd::generator<>(1, 2, 3));
}

struct with_temporary_engines {
    HOST_DEVICE bool operator()(unsigned id) const {
        const wd::normal_distribution<float> fresh;
        wd::mwc128x own(1, id);
        const auto [x, y, z] = wd::draw<3>(fresh, own);

        // The functor now caches a value. Draws from temporary engines must neither use it
        // nor replace it.
        wd::normal_distribution<float> normal;
        wd::mwc128x other(2, id);
        normal(other);
        const auto before = normal;
        const float first = normal(wd::mwc128x(1, id));
        auto [u, v, w] = wd::draw<3>(normal, wd::mwc128x(1, id));
        const bool kept_cache = normal == before;

        wd::mwc128x named(1, id);
        const wd::uniform_int_distribution<int> die(1, 6);
        return first == x && u == x && v == y && w == z && kept_cache &&
               die(wd::mwc128x(1, id)) == die(named) &&
               wd::gamma_distribution<float>(2)(wd::mwc128x(1, id)) > 0 &&
               wd::bernoulli_mask_distribution<float>(1)(wd::mwc128x(1, id)) == ~0U;
    }
};

TEST(Conventions, TemporaryEnginesLeaveTheCacheAlone) {
    EXPECT_EQ(on_device(64, with_temporary_engines()), std::vector<unsigned char>(64, 1));
}

TEST(Conventions, BindingsReferToTheArray) {
    wd::array<int, 2> pair{{1, 2}};
    auto& [a, b] = pair;
    a = b + 1;
    EXPECT_EQ(pair[0], 3);
    const auto& [c, d] = pair;
    EXPECT_EQ(&d, &c + 1);
    const auto [only] = wd::array<int, 1>{{7}};
    EXPECT_EQ(only, 7);
}

template <class Distribution>
void expect_all_differ(std::initializer_list<Distribution> all) {
    for (const Distribution& a : all) {
        for (const Distribution& b : all) {
            EXPECT_EQ(a == Distribution(b), &a == &b) << typeid(a).name();
            EXPECT_EQ(a != b, &a != &b) << typeid(a).name();
        }
    }
}

// distribution_list_test.cpp changes each scalar parameter of every distribution.
TEST(Conventions, EqualityComparesWideIntegersAndArrays) {
    using die = wd::uniform_int_distribution<std::uint64_t>;
    expect_all_differ({die(0), die(1), die(0, ~std::uint64_t{1})});
    using counts = wd::multinomial_distribution<int, 2>;
    expect_all_differ({counts(1, {{1, 2}}), counts(2, {{1, 2}})});
    using parts = wd::dirichlet_distribution<float, 2>;
    const float weights[] = {1, 2, 2};
    expect_all_differ({parts(weights), parts(weights + 1)});
    using pick = wd::categorical_distribution<float>;
    expect_all_differ({pick(weights, 2), pick(weights, 3), pick(weights + 1, 2)});
}

template <class Distribution>
void expect_support(const Distribution& distribution, double low, double high) {
    static_assert(std::is_same_v<decltype(distribution.min()), typename Distribution::result_type>);
    EXPECT_EQ(static_cast<double>(distribution.min()), low) << typeid(distribution).name();
    EXPECT_EQ(static_cast<double>(distribution.max()), high) << typeid(distribution).name();
}

TEST(Conventions, MinAndMaxAreTheEndsOfTheSupport) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    expect_support(wd::bits_distribution<std::uint8_t>(), 0, 255);
    expect_support(wd::bernoulli_distribution<>(), 0, 1);
    expect_support(wd::uniform_int_distribution<int>(-3, 9), -3, 9);
    expect_support(wd::uniform_real_distribution<wd::half>(-3, 9), -3, 9);
    expect_support(wd::normal_distribution<float>(), -infinity, infinity);
    expect_support(wd::normal_distribution<wd::fp8_e4m3>(), -448, 448);
    expect_support(wd::student_t_distribution<>(), -infinity, infinity);
    expect_support(wd::log_gamma_distribution<>(), -infinity, infinity);
    expect_support(wd::cauchy_distribution<>(), -infinity, infinity);
    expect_support(wd::lognormal_distribution<wd::half>(), 0, infinity);
    expect_support(wd::exponential_distribution<>(), 0, infinity);
    expect_support(wd::gamma_distribution<>(), 0, infinity);
    expect_support(wd::chi_squared_distribution<>(), 0, infinity);
    expect_support(wd::fisher_f_distribution<>(), 0, infinity);
    expect_support(wd::weibull_distribution<>(), 0, infinity);
    expect_support(wd::beta_distribution<>(), 0, 1);
    expect_support(wd::truncated_normal_distribution<>(0, 1, -2, 5), -2, 5);
    expect_support(wd::binomial_distribution<int>(7), 0, 7);
    expect_support(wd::poisson_distribution<short>(), 0, 32767);
    expect_support(wd::geometric_distribution<short>(), 0, 32767);
    expect_support(wd::negative_binomial_distribution<short>(), 0, 32767);
    const double weights[] = {1, 2, 3};
    expect_support(wd::categorical_distribution<double>(weights, 3), 0, 2);
    const wd::discrete_table table(weights, 3, 10);
    expect_support(table.distribution(), 10, 12);
}

}  // namespace
