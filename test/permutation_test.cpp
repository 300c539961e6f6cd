#include <numeric>

#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

constexpr std::uint64_t largest = std::uint64_t{1} << 63;

std::vector<std::uint64_t> order_of(std::uint64_t seed, std::size_t n) {
    std::vector<std::uint64_t> places(n);
    wd::fill(wd::cpu{}, wd::permutation(wd::stream<>(seed), n), places.data(), n);
    return places;
}

TEST(Permutation, IsABijectionWithAnInverse) {
    for (std::size_t n = 1; n < 5000; n += 1 + n / 70 * 13) {
        const auto places = order_of(n, n);
        const wd::permutation order(wd::stream<>(n), n);
        for (std::size_t i = 0; i < n; ++i) ASSERT_EQ(order.inverse(places[i]), i) << n;
    }
    for (std::uint64_t n = largest; n > 1000; n = n / 2 + 1) {
        const wd::permutation order(wd::stream<>(3), n);
        for (const std::uint64_t i : {std::uint64_t{0}, n / 3, n - 1})
            ASSERT_EQ(order.inverse(order(i)), i) << n;
    }
}

TEST(Permutation, GivesEveryOrderOfAFewEqually) {
    double orders = 1;
    for (std::size_t n = 2; n <= 5; ++n) {
        orders *= static_cast<double>(n);
        const auto ranks = on_host(n < 5 ? 200'000 : 50'000, [&](unsigned seed) {
            const auto places = order_of(seed, n);
            double rank = 0;  // the Lehmer code
            for (auto i = places.begin(); i != places.end(); ++i) {
                rank = rank * static_cast<double>(places.end() - i) +
                       static_cast<double>(std::count_if(
                           i, places.end(), [&](std::uint64_t later) { return later < *i; }));
            }
            return rank;
        });
        EXPECT_TRUE(fits(ranks, grid_law(0, 1, orders))) << n;
    }
}

// Each count is nearly Poisson, with a variance that is below the binomial's.
TEST(Permutation, ShowsNoPatternAndBothParities) {
    constexpr unsigned seeds = 3000;
    for (const std::size_t n : {64U, 150U}) {
        double neighbours = 0;
        double fixed = 0;
        double odd = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            auto places = order_of(seed, n);
            for (std::size_t i = 0; i < n; ++i) {
                neighbours +=
                    i > 0 && (places[i] + 1 == places[i - 1] || places[i] == places[i - 1] + 1) ? 1
                                                                                                : 0;
                fixed += places[i] == i ? 1 : 0;
            }
            int swaps = 0;
            for (std::size_t i = 0; i < n; ++i) {
                for (; places[i] != i; ++swaps) std::swap(places[i], places[places[i]]);
            }
            odd += swaps % 2;
        }
        const auto size = static_cast<double>(n);
        EXPECT_TRUE(is_plausible_count(neighbours, seeds * (size - 1), 2 / size));
        EXPECT_TRUE(is_plausible_count(fixed, seeds * size, 1 / size));
        EXPECT_TRUE(is_plausible_count(odd, seeds, 0.5));
    }
}

TEST(Permutation, SamplesAHugeRangeEvenly) {
    for (const std::uint64_t n : {std::uint64_t{1'000'000'000'039}, largest}) {
        const auto places = written<std::uint64_t>(100'000, 1, [&](std::uint64_t* out) {
            wd::fill(wd::gpu{}, wd::permutation(wd::stream<>(9), n), out, 100'000, 5);
        });
        EXPECT_EQ(places[2], wd::permutation(wd::stream<>(9), n)(7));
        EXPECT_TRUE(fits(to_doubles(places), uniform_law(0, static_cast<double>(n))));
        EXPECT_TRUE(
            is_serially_independent(to_doubles(places), uniform_law(0, static_cast<double>(n))));
        EXPECT_TRUE(are_independent_words(
            on_host(places.size(),
                    [&](unsigned k) { return static_cast<std::uint32_t>(places[k]); }),
            4));
        EXPECT_TRUE(is_golden("permutation of " + std::to_string(n), places));
    }
    std::vector<std::uint64_t> small;
    for (std::size_t n = 1; n < 40; ++n) {
        for (const std::uint64_t place : order_of(1, n)) small.push_back(place);
    }
    EXPECT_TRUE(is_golden("small permutations", small));
    EXPECT_TRUE(is_golden("permutation of 150", order_of(1, 150)));
}

TEST(Permutation, RefusesBadSizesAndIndices) {
    const wd::stream<> s(1);
    EXPECT_EQ(wd::permutation(s, 0)(0), ~std::uint64_t{0});
    EXPECT_EQ(wd::permutation(s, largest + 1)(0), ~std::uint64_t{0});
    EXPECT_EQ(wd::permutation(s, 5).inverse(5), ~std::uint64_t{0});
    std::uint8_t out[4] = {};
    EXPECT_THROW(wd::fill(wd::cpu{}, wd::permutation(s, ~0ULL), out, 0), std::invalid_argument);
    EXPECT_THROW(wd::fill(wd::cpu{}, wd::permutation(s, 5), out, 4, 2), std::invalid_argument);
    EXPECT_THROW(wd::fill(wd::cpu{}, wd::permutation(s, 257), out, 4), std::invalid_argument);
}

}  // namespace
