// This file also runs with each vendor's approximate instructions emulated at their worst-case
// error.
#include <cmath>
#include <random>

#include "support/sampling.hpp"
#include "support/scripted.hpp"
#include "support/statistics.hpp"

namespace support {

using std::uint64_t;

struct query {
    double rate;
    uint64_t point;
};

// Builds the distribution in the kernel, with a rate for each thread.
struct quantile_of {
    const query* queries;

    HOST_DEVICE uint64_t operator()(unsigned id) const {
        return wd::poisson_distribution<>(queries[id].rate).invert(queries[id].point);
    }
};

namespace {

std::vector<uint64_t> quantiles(const std::vector<query>& queries) {
    const device_vector<query> on_gpu(queries);
    return on_device(queries.size(), quantile_of{on_gpu.data()});
}

template <class Engine = wd::mwc128x>
std::vector<uint64_t> counts(double rate, unsigned threads = 8192) {
    return sample_on_device<Engine>(wd::poisson_distribution<>(rate), threads);
}

std::vector<double> rates_to_sweep() {
    std::vector<double> rates{1e-18, 1e-9, 0.5,  1,         9.9999999, 10,  64,  501,
                              999,   3999, 4001, 4095.9999, 4096,      1e5, 1e6, 3e7};
    std::mt19937 random(1);
    for (const auto& [low, high, count] :
         {std::tuple{-6.0, 3.4, 200}, {3.3, 7.0, 300}, {7.0, 16.0, 40}}) {
        for (int i = 0; i < count; ++i)
            rates.push_back(std::exp2(std::uniform_real_distribution<>(low, high)(random)));
    }
    return rates;
}

// A sampler is exact if its result changes from n to n + 1 where the CDF says. Each step is probed
// from both sides: at a distance of 2e-14, or in a tail of 1e-9 times the tail probability, and
// then at larger distances.
TEST(Poisson, StepsWhereTheExactCdfDoes) {
    std::vector<query> queries;
    std::vector<uint64_t> expected;
    for (const double rate : rates_to_sweep()) {
        const double root = std::sqrt(rate);
        const auto stride = static_cast<uint64_t>(1 + root / 8);
        for (auto n = static_cast<uint64_t>(std::max(rate - 9 * root, 0.0));
             to_double(n) < rate + 9 * root + 12; n += stride) {
            const long double below = poisson_cdf(rate, to_double(n));
            const long double tail = std::min(below, poisson_upper_tail(rate, to_double(n)));
            const long double cells = std::ldexp(tail, 64);
            for (const long double distance :
                 {tail < 1e-3L ? 1e-9L : 2e-14L / tail, 1e-6L, 1e-5L}) {
                if (cells < 1000) continue;
                const auto inner = static_cast<uint64_t>(cells * (1 + distance)) + 1;
                const auto outer = static_cast<uint64_t>(cells * (1 - distance)) - 1;
                queries.push_back({rate, below == tail ? outer : ~inner});
                queries.push_back({rate, below == tail ? inner : ~outer});
                expected.insert(expected.end(), {n, n + 1});
            }
        }
    }
    const auto found = quantiles(queries);
    ASSERT_GT(found.size(), 100'000U);
    for (std::size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i], expected[i])
            << "rate " << queries[i].rate << ", point " << queries[i].point;
    }
}

// A result that the fast float estimate accepts must equal that of the portable arithmetic. This
// covers rates that are too large for Boost's CDF.
TEST(Poisson, GivesThePortableResultEverywhere) {
    std::mt19937_64 random(2);
    std::vector<query> queries;
    for (const uint64_t point : sweep_words<uint64_t>(300'000)) {
        const bool in_body = queries.size() % 8 != 0;
        queries.push_back(
            {std::exp2(std::uniform_real_distribution<>(in_body ? 3 : -8, 32)(random)),
             in_body ? random() : point});
    }
    const auto found = quantiles(queries);
    for (std::size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i],
                  wd::detail::poisson::portable_quantile(queries[i].rate, queries[i].point))
            << queries[i].rate;
    }
}

// The estimates' margins matter only near a step. This finds steps by bisection, and probes each at
// distances from 2^-33 to 2^-13.
TEST(Poisson, GivesThePortableResultNearItsSteps) {
    using wd::detail::poisson::portable_quantile;
    std::mt19937_64 random(3);
    const auto draw_power_of_two = [&](double low, double high) {
        return std::exp2(std::uniform_real_distribution<>(low, high)(random));
    };
    std::vector<query> queries;
    for (int i = 0; i < 1000; ++i) {
        const double rate = i % 2 == 0 ? draw_power_of_two(-12, 4) : draw_power_of_two(3, 30);
        const uint64_t in_tail = random() >> (i % 3 == 0 ? random() % 20 : 0);
        const uint64_t start = rate < 1 || random() % 2 == 0 ? ~in_tail : in_tail;
        const uint64_t count = portable_quantile(rate, start);
        uint64_t step = 0;
        for (uint64_t bit = uint64_t{1} << 63; bit >> 28 != 0; bit >>= 1) {
            if (portable_quantile(rate, step + bit) < std::max<uint64_t>(count, 1)) step += bit;
        }
        for (int probe = 0; probe < 24; ++probe) {
            const auto distance = static_cast<uint64_t>(draw_power_of_two(31, 51));
            queries.push_back({rate, probe % 2 == 0 ? step + distance : step - distance});
        }
    }
    const auto found = quantiles(queries);
    for (std::size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i], portable_quantile(queries[i].rate, queries[i].point))
            << "rate " << queries[i].rate << ", point " << queries[i].point;
    }
}

TEST(Poisson, FitsTheExactLawWhereOthersApproximate) {
    for (const double rate : {0.5, 64.0, 999.0, 3999.0, 4001.0, 1e6}) {
        const auto values = to_doubles(counts(rate));
        EXPECT_TRUE(fits(values, poisson_law(rate))) << rate;
        EXPECT_TRUE(has_moments(values, poisson_law(rate))) << rate;
    }
}

// Sobol points integrate the third moment far better than random ones would.
TEST(Poisson, HasItsSkewnessOnSobol) {
    for (const double rate : {501.0, 750.0, 4001.0}) {
        const auto values = to_doubles(counts<wd::sobol32>(rate));
        double mean = 0;
        double skewness = 0;
        for (const double value : values) {
            mean += value / to_double(values.size());
            skewness += std::pow((value - rate) / std::sqrt(rate), 3) / to_double(values.size());
        }
        EXPECT_NEAR(mean, rate, 0.01);
        EXPECT_NEAR(skewness, 1 / std::sqrt(rate), 5e-4);
    }
}

TEST(Poisson, IsRightAtHugeRates) {
    for (const double rate : {1e10, 1e16, 1.8e19}) {
        std::vector<double> deviations;
        std::vector<double> residues;
        for (const uint64_t count : counts(rate, 2048)) {
            deviations.push_back(
                to_double(static_cast<std::int64_t>(count - static_cast<uint64_t>(rate))));
            residues.push_back(to_double(count % 16));
        }
        // The skewness is at most 1e-5, far too small to detect with this many values.
        EXPECT_TRUE(fits(deviations, normal_law(0, std::sqrt(rate)))) << rate;
        EXPECT_TRUE(has_moments(deviations, normal_law(0, std::sqrt(rate)))) << rate;
        EXPECT_TRUE(fits(residues, grid_law(0, 1, 16))) << rate;
    }
}

TEST(Poisson, Saturates) {
    for (const double value : extreme_values(wd::poisson_distribution<std::uint32_t>(1e10)))
        ASSERT_EQ(value, 0xffffffff);
    for (const double value : extreme_values(wd::poisson_distribution<std::int8_t>(1000)))
        ASSERT_EQ(value, 127);
    const auto found =
        quantiles({{0x1p64, 1ULL << 62}, {0x1p64, 3ULL << 62}, {0x1.8p64, 0}, {1e300, 0}});
    EXPECT_NEAR(to_double(~found[0]), 0.6744897501960817 * 0x1p32, 2);
    EXPECT_EQ(std::vector(found.begin() + 1, found.end()), std::vector<uint64_t>(3, ~0ULL));
}

TEST(Poisson, StaysNearItsMeanOnExtremeWords) {
    for (const double rate : {0.0, 1e-300, 1e-19, 1e-9, 0.5, 9.99, 10.0, 45.0, 85.0, 4000.0, 1e7}) {
        const auto values = extreme_values(wd::poisson_distribution<>(rate));
        const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
        EXPECT_GE(*lowest, rate - 10 * std::sqrt(rate)) << rate;
        EXPECT_LE(*highest, rate < 1e-20 ? 0 : poisson_law(rate).highest) << rate;
        EXPECT_GE(*highest, rate < 1e-20 ? 0 : rate + 9 * std::sqrt(rate)) << rate;
    }
}

TEST(Poisson, GivesTheMaximumForAnInvalidRate) {
    for (const double rate : {double{NAN}, -1.0, -1e-5, double{INFINITY}}) {
        EXPECT_FALSE(wd::poisson_distribution<>(rate).valid());
        EXPECT_EQ(quantiles({{rate, 0}, {rate, ~0ULL}}), std::vector<uint64_t>(2, ~0ULL));
    }
}

}  // namespace
}  // namespace support
