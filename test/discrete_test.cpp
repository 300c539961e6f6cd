#include <cfloat>
#include <cmath>
#include <numeric>
#include <random>

#include <wavedice/device_discrete_table.hpp>

#include "support/sampling.hpp"
#include "support/scripted.hpp"
#include "support/statistics.hpp"

namespace support {
namespace {

using std::uint64_t;
using weights = std::vector<double>;

wd::discrete_table table_of(const weights& w) { return {w.data(), w.size()}; }

// Reads the probabilities back from both halves of a table.
void expect_exact(const weights& w) {
    const auto table = wd::detail::build_alias_table(w.data(), w.size());
    const std::size_t buckets = table.size() - w.size();
    // How many of the 2^64 possible inputs give each item.
    std::vector<__uint128_t> words(buckets);
    for (std::size_t i = 0; i < buckets; ++i) {
        const uint64_t staying = table[i] / buckets;
        words[i] += staying;
        words[table[i] % buckets] += (__uint128_t{1} << 64) / buckets - staying;
    }
    const long double total = std::accumulate(w.rbegin(), w.rend(), 0.0L);
    for (std::size_t i = 0; i < buckets; ++i) {
        if (i >= w.size() || w[i] == 0) {
            ASSERT_TRUE(words[i] == 0) << "item " << i;
            continue;
        }
        ASSERT_LT(std::abs(std::ldexp(static_cast<long double>(words[i]), -64) - w[i] / total),
                  0x1p-50L)
            << "item " << i;
        ASSERT_TRUE(words[i] / 2 == table[buckets + i] - (i == 0 ? 0 : table[buckets + i - 1]));
    }
}

TEST(Discrete, HoldsEachProbabilityWithin2ToTheMinus50) {
    weights inverse_squares(1'000'000);
    for (std::size_t i = 0; i < inverse_squares.size(); ++i)
        inverse_squares[i] = std::pow(to_double(i + 1), -2);
    expect_exact(inverse_squares);
    for (const weights& w : {weights{5},
                             {0, 1, 0},
                             {1, 1, 1, 1},
                             {DBL_MAX, DBL_MAX, 1},
                             {5e-324, 1e-323},
                             weights(1000, 0.1)})
        expect_exact(w);

    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        weights w(1 + random() % 200);
        const double spread = 1 + trial % 80;
        for (double& weight : w)
            weight = random() % 3 == 0
                         ? 0
                         : std::exp2(std::uniform_real_distribution<>(0, spread)(random));
        w[random() % w.size()] = 1;
        expect_exact(w);
    }
}

TEST(Discrete, NeverDrawsAZeroWeight) {
    for (const auto& [w, only] :
         {std::pair{weights{0, 1, 0}, 1}, {weights{2}, 0}, {weights{0, 0, 0, 0, 3}, 4}}) {
        const wd::device_discrete_table table(table_of(w));
        for (const double value : extreme_values(table.distribution())) ASSERT_EQ(value, only);
    }
}

TEST(Discrete, IsMonotoneOnSobolAndReachesRareItems) {
    weights w(1000, 1);
    w.front() = w.back() = 1e-12;
    const wd::device_discrete_table table(table_of(w));
    auto points = sweep_words<uint64_t>(20'000);
    std::sort(points.begin(), points.end());
    const auto values = from_points(table.distribution(), points);
    EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
    EXPECT_EQ(values.front(), 0U);
    EXPECT_EQ(values.back(), 999U);
}

TEST(Discrete, FollowsAPoissonRate) {
    for (const double rate : {0.3, 12.0, 999.0, 1e6}) {
        const wd::device_discrete_table table(wd::discrete_table::poisson(rate));
        EXPECT_TRUE(fits(to_doubles(sample_on_device<wd::philox4x32>(table.distribution(), 4096)),
                         poisson_law(rate)))
            << rate;
    }
    for (const double rate : {0.0, 1e-9, 45.5, 4e9}) {
        const wd::device_discrete_table table(wd::discrete_table::poisson(rate));
        const auto points = sweep_words<std::uint32_t>(2000);
        EXPECT_EQ(from_points(table.distribution(), points),
                  from_points(wd::poisson_distribution<std::uint32_t>(rate), points))
            << rate;
    }
}

template <class Build>
std::string refusal(Build build) {
    try {
        build();
    } catch (const std::invalid_argument& error) {
        return std::string(error.what()).substr(std::strlen("wavedice::discrete_table: "));
    }
    return "accepted";
}

TEST(Discrete, RefusesBadInputByName) {
    const auto refusal_of = [](const weights& w) { return refusal([&] { table_of(w); }); };
    EXPECT_EQ(refusal_of({0, 0}), "weights are all zero");
    EXPECT_EQ(refusal_of({1, -1}), "weights[1] is negative");
    EXPECT_EQ(refusal_of({1, 2, NAN}), "weights[2] is not finite");
    EXPECT_EQ(refusal_of({INFINITY}), "weights[0] is not finite");
    EXPECT_EQ(refusal_of({}), "count is 0, but there must be 1 to 2^31 weights");
    EXPECT_EQ(refusal([] { return wd::discrete_table(nullptr, 3); }), "weights is null");
    const double one = 1;
    EXPECT_EQ(refusal([&] { return wd::discrete_table(&one, 1ULL << 32); }),
              "count is 4294967296, but there must be 1 to 2^31 weights");
    for (const double rate : {-1.0, double{NAN}, 5e9}) {
        EXPECT_EQ(refusal([&] { wd::discrete_table::poisson(rate); }),
                  "mean must be from 0 to 4e9");
    }
}

TEST(Discrete, IsInvalidWithoutATable) {
    const wd::discrete_distribution<wd::device_memory> empty;
    EXPECT_FALSE(empty.valid());
    for (const double value : extreme_values(empty)) ASSERT_EQ(value, 0xffffffff);
}

TEST(Discrete, KeepsItsFunctorsWhenATableMoves) {
    wd::device_discrete_table table(table_of({0, 1}));
    const auto functor = table.distribution();
    const wd::device_discrete_table moved = std::move(table);
    EXPECT_EQ(from_words(functor, std::vector<unsigned>{0})[0], 1U);
    EXPECT_TRUE(moved.distribution().valid());
}

TEST(Discrete, WorksAgainAfterADeviceReset) {
    for (int use = 0; use < 2; ++use) {
        check(hipDeviceReset());
        const wd::device_discrete_table table(table_of({0, 0, 1}));
        EXPECT_EQ(sample_on_device<wd::xorwow>(table.distribution(), 64).back(), 2U);
    }
}

}  // namespace
}  // namespace support
