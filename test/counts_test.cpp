// Binomial, hypergeometric, geometric, negative binomial and categorical draws.
#include <utility>

#include "support/sampler_checks.hpp"
#include "support/scripted.hpp"

namespace {

using namespace support;

constexpr std::uint64_t all_ones = ~std::uint64_t{0};
using binomial = wd::binomial_distribution<>;

TEST(Binomial, FollowsItsLaw) {
    const std::pair<std::uint64_t, double> cases[] = {
        {1, 0.9},     {19, 0.5},   {20, 0.5},         {1000, 0.00999},
        {1000, 0.99}, {1459, 0.4}, {10'000'000, 0.3}, {1'000'000'000'000, 2e-11}};
    for (const auto& [t, p] : cases) {
        SCOPED_TRACE(testing::Message() << t << " " << p);
        EXPECT_LAW(binomial_law(static_cast<double>(t), p), binomial(t, p));
    }
    EXPECT_TRUE(
        has_moments(to_doubles(drawn(binomial(1459, 0.4))), normal_law(583.6, std::sqrt(350.16))));
}

TEST(Binomial, IsExactWithSixtyFourBitTrials) {
    EXPECT_LAW(poisson_law(4), binomial(all_ones, 0x1p-62));
    EXPECT_LAW(poisson_law(64), binomial(all_ones, 0x1p-58));
    const auto counts = drawn(binomial(all_ones, 0.75));
    const auto offset = [&](unsigned k) {
        return static_cast<double>(static_cast<std::int64_t>(counts[k] - (std::uint64_t{3} << 62)));
    };
    EXPECT_TRUE(fits(on_host(counts.size(), offset), normal_law(0, std::sqrt(0x3p60))));
    EXPECT_TRUE(fits(
        on_host(counts.size(), [&](unsigned k) { return static_cast<double>(counts[k] % 128); }),
        grid_law(0, 1, 128)));
}

// P(k + 1) / P(k) = (n - k) p / ((k + 1) (1 - p))
TEST(Binomial, LogWeightsHaveTheRightRatios) {
    for (const std::uint64_t n :
         {std::uint64_t{40}, std::uint64_t{1000}, std::uint64_t{1} << 31, all_ones - 3}) {
        const wd::detail::binomial_sampler sampler(n, 0.25);
        const auto reach = static_cast<std::int64_t>(3.2 * std::sqrt(static_cast<double>(n) / 4));
        const auto centre = static_cast<std::int64_t>(n > 1ULL << 53 ? 1ULL << 62 : n / 4) -
                            (n > 1ULL << 53 ? 1 : 0);
        for (std::int64_t offset = -reach; offset < 2 * reach; offset += 1 + reach / 50) {
            const auto k = static_cast<long double>(centre + offset);
            EXPECT_NEAR(
                sampler.log_weight(offset + 1) - sampler.log_weight(offset),
                static_cast<double>(std::log((static_cast<long double>(n) - k) / (k + 1) / 3)),
                1e-13)
                << n << " " << offset;
        }
    }
}

// The approximate acceptance test allows each of its four terms this error.
struct approximate_term_error {
    HOST_DEVICE double operator()(unsigned id) const {
        const auto u = wd::draw<3>(wd::uniform_real_distribution<double>(), wd::philox4x32(1, id));
        const double mean = 10 * wd::portable::exp2(60 * u[0] * u[0] * u[0]);
        const double spread = id % 2 == 0 ? 8 * wd::portable::sqrt(mean) : mean * u[2];
        const double x = floor(wd::detail::at_least(mean + (2 * u[1] - 1) * spread, 1.0));
        const double exact = wd::detail::saddle_point_term(x, mean, x - mean);
        const float estimate = wd::detail::approximate_saddle_point_term(
            static_cast<float>(x), static_cast<float>(mean), static_cast<float>(x - mean));
        return fabs(estimate - exact) / (3e-4 + 1e-4 * fabs(exact));
    }
};

TEST(Binomial, RoughTermsAreWithinTheirBound) {
    const auto errors = on_device(100'000, approximate_term_error());
    EXPECT_LT(*std::max_element(errors.begin(), errors.end()), 1);
}

// Bisects on the host for the last point at which is_below holds, and returns a point at
// a random distance from it, of 2^-40 to 2^-6 times the range of points.
template <class Predicate>
std::uint64_t find_point_near_boundary(wd::mwc128x& rng, Predicate is_below) {
    std::uint64_t point = 0;
    for (std::uint64_t bit = std::uint64_t{1} << 63; bit >> 24 != 0; bit >>= 1) {
        if (is_below(point + bit)) point += bit;
    }
    const std::uint64_t distance = wd::bits_distribution<std::uint64_t>()(rng) >> (6 + rng() % 34);
    return rng() % 2 == 0 ? point + distance : point - distance;
}

double draw_power_of_two(wd::mwc128x& rng, double low, double high) {
    return std::exp2(wd::uniform_real_distribution<>(low, high)(rng));
}

struct binomial_proposal {
    std::uint64_t trials;
    double p;
    std::uint64_t u_point;
    std::uint64_t v_point;

    HOST_DEVICE auto get_words() const {
        using wd::detail::high, wd::detail::low;
        return wd::array<std::uint32_t, 4>{
            {low(u_point), high(u_point), low(v_point), high(v_point)}};
    }
    auto try_exactly() const {
        return wd::detail::binomial_sampler(trials, p).try_proposal_exactly(get_words());
    }
};

struct try_binomial_proposal {
    const binomial_proposal* proposals;

    HOST_DEVICE auto operator()(unsigned id) const {
        const binomial_proposal given = proposals[id];
        return wd::detail::binomial_sampler(given.trials, given.p).try_proposal(given.get_words());
    }
};

// Half of the proposals are near a change of the count, and half near a change of the decision.
TEST(Binomial, ProposalsInFloatsEqualThePortableOnes) {
    wd::mwc128x rng(1);
    const auto proposals = on_host(4000, [&](unsigned k) {
        const double mean = 10.01 * draw_power_of_two(rng, 0, k % 3 == 0 ? 58 : 12);
        const auto trials = static_cast<std::uint64_t>(
            std::min(std::ceil(mean * draw_power_of_two(rng, 1, k % 5 == 0 ? 40 : 4)), 0x1p63));
        const auto points = wd::draw<2>(wd::bits_distribution<std::uint64_t>(), rng);
        binomial_proposal result{trials, mean / static_cast<double>(trials), points[0], points[1]};
        binomial_proposal probe = result;
        constexpr std::uint64_t sign = std::uint64_t{1} << 63;
        if (k % 2 == 0) {
            const std::uint64_t count = result.try_exactly().value;
            result.u_point =
                sign ^ find_point_near_boundary(rng, [&](std::uint64_t point) {
                    probe.u_point = point ^ sign;
                    return point < (points[0] ^ sign) && probe.try_exactly().value != count;
                });
        } else {
            result.v_point = find_point_near_boundary(rng, [&](std::uint64_t point) {
                probe.v_point = point;
                return probe.try_exactly().is_final;
            });
        }
        return result;
    });
    const device_vector<binomial_proposal> on_gpu(proposals);
    const auto found = on_device(proposals.size(), try_binomial_proposal{on_gpu.data()});
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto expected = proposals[i].try_exactly();
        ASSERT_EQ(found[i].value, expected.value) << i;
        ASSERT_EQ(found[i].is_final, expected.is_final) << i;
    }
}

// For a sampler that uses proposals, the point is u and the result is whether `count` is accepted.
struct hypergeometric_query {
    std::uint64_t marked;
    std::uint64_t sample;
    std::uint64_t total;
    std::uint64_t count;
    std::uint64_t point;

    HOST_DEVICE wd::detail::hypergeometric_sampler make_sampler() const {
        return {marked, sample, total};
    }
    std::uint32_t evaluate_exactly() const {
        const auto sampler = make_sampler();
        const auto u = wd::detail::unit_midpoint<double>(point);
        return sampler.uses_proposals() ? sampler.test_exactly(u, count) : sampler.search(u);
    }
};

struct evaluate_hypergeometric_approximately {
    const hypergeometric_query* queries;

    HOST_DEVICE wd::detail::tentative<std::uint32_t> operator()(unsigned id) const {
        const hypergeometric_query given = queries[id];
        const auto sampler = given.make_sampler();
        if (!sampler.uses_proposals())
            return sampler.search_approximately(wd::detail::high(given.point));
        const auto test =
            sampler.test_approximately(wd::detail::unit_midpoint<double>(given.point), given.count);
        return {test.value ? 1U : 0U, test.is_final};
    }
};

TEST(Hypergeometric, FinalResultsInFloatsEqualThePortableOnes) {
    wd::mwc128x rng(2);
    const auto queries = on_host(4000, [&](unsigned k) {
        const double mean = draw_power_of_two(rng, -3, k % 3 == 0 ? 40 : 9);
        const double marked = std::ceil(mean * draw_power_of_two(rng, 1, k % 5 == 0 ? 11 : 3));
        const double sample = std::ceil(mean * draw_power_of_two(rng, 1, k % 7 == 0 ? 11 : 3));
        const double total = std::max(marked * sample / mean, 2 * std::max(marked, sample));
        const double count =
            std::clamp(mean + wd::normal_distribution<>(0, 2 * std::sqrt(mean))(rng), 0.0,
                       std::min(marked, sample));
        const auto to_count = [](double x) { return static_cast<std::uint64_t>(x); };
        hypergeometric_query query{to_count(marked), to_count(sample), to_count(total),
                                   to_count(count), 0};
        const bool uses_proposals = query.make_sampler().uses_proposals();
        query.point = find_point_near_boundary(rng, [&](std::uint64_t point) {
            query.point = point;
            return uses_proposals ? query.evaluate_exactly() == 1
                                  : query.evaluate_exactly() <= query.count;
        });
        return query;
    });
    const device_vector<hypergeometric_query> on_gpu(queries);
    const auto found =
        on_device(queries.size(), evaluate_hypergeometric_approximately{on_gpu.data()});
    std::size_t final_count = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (!found[i].is_final) continue;
        ++final_count;
        ASSERT_EQ(found[i].value, queries[i].evaluate_exactly()) << i;
    }
    EXPECT_GT(final_count, found.size() / 10);
}

// From 2^19 values on, each thread of a GPU fill interleaves the proposals of several.
TEST(Binomial, InterleavedProposalsGiveTheValuesOfAt) {
    const wd::stream<> s(3, 1, 5);
    const wd::binomial_distribution<int> distribution(1459, 0.6);
    const auto values = filled(s, distribution, (1 << 19) + 999);
    for (std::size_t k = 0; k < values.size(); k += 7)
        ASSERT_EQ(values[k], wd::at(s, distribution, k)) << k;
}

TEST(Counts, ExtremeWordsStayInTheSupport) {
    for (const auto count : on_extreme_words(binomial(1, 0.9))) EXPECT_LE(count, 1);
    for (const auto count : on_extreme_words(binomial(20, 0.5))) EXPECT_LE(count, 20);
    for (const auto count : on_extreme_words(binomial(all_ones, 0x1p-64))) EXPECT_LE(count, 30);
    for (const auto count : on_extreme_words(binomial(all_ones, 0))) EXPECT_EQ(count, 0);
    for (const auto count : on_extreme_words(binomial(all_ones, 1))) EXPECT_EQ(count, all_ones);
    for (const auto count : on_extreme_words(binomial(0, 0.5))) EXPECT_EQ(count, 0);
    for (const auto count : on_extreme_words(wd::geometric_distribution<int>(1)))
        EXPECT_EQ(count, 0);
    for (const auto count : on_extreme_words(wd::geometric_distribution<int>(1e-320)))
        EXPECT_EQ(count, INT32_MAX);
    for (const auto count : on_extreme_words(wd::negative_binomial_distribution<int>(1e308, 1)))
        EXPECT_EQ(count, 0);
    for (const auto count : on_extreme_words(wd::negative_binomial_distribution<int>(1e9, 1e-320)))
        EXPECT_EQ(count, INT32_MAX);
}

TEST(Counts, GeometricAndNegativeBinomialFollowTheirLaws) {
    for (const double p : {0.99, 0.3, 1e-4}) {
        SCOPED_TRACE(p);
        EXPECT_LAW(negative_binomial_law(1, p), wd::geometric_distribution<>(p));
        for (const double k : {0.5, 3.0, 400.0})
            EXPECT_LAW(negative_binomial_law(k, p), wd::negative_binomial_distribution<>(k, p));
    }
    EXPECT_LAW(exponential_law(1e-17), wd::geometric_distribution<>(1e-17));
}

TEST(Counts, InvalidParametersGiveTheMaximum) {
    const wd::stream<> s(1);
    EXPECT_EQ(wd::at(s, wd::binomial_distribution<int>(-1), 0), INT32_MAX);
    EXPECT_EQ(wd::at(s, wd::negative_binomial_distribution<int>(-1), 0), INT32_MAX);
    for (const double p : {-0.5, 1.5, double{NAN}}) {
        EXPECT_EQ(wd::at(s, binomial(5, p), 0), all_ones);
        EXPECT_EQ(wd::at(s, wd::geometric_distribution<>(p), 0), all_ones);
        EXPECT_EQ(wd::at(s, wd::negative_binomial_distribution<>(5, p), 0), all_ones);
    }
}

TEST(Categorical, FollowsWeightsAndLogitsAtAnyScale) {
    const std::vector<double> weights{0, 3, 0, 0.01, 7, 1, 0};
    for (const double scale : {1e-310, 1.0, 2e307}) {
        const device_vector<double> scaled(
            on_host(7, [&](unsigned k) { return weights[k] * scale; }));
        const device_vector<float> logits(on_host(
            7, [&](unsigned k) { return static_cast<float>(std::log(weights[k] * scale)); }));
        for (const auto& picks :
             {drawn(wd::categorical_distribution<double>(scaled.data(), 7)),
              drawn(wd::logit_categorical_distribution<float>(logits.data(), 7))}) {
            EXPECT_TRUE(fits(to_doubles(picks), weighted_law(weights)));
            for (const auto pick : picks) ASSERT_GT(weights.at(pick), 0);
        }
    }
    const auto extremes = on_extreme_words(wd::categorical_distribution(weights.data(), 7));
    EXPECT_EQ(extremes.front(), 1);
    EXPECT_EQ(extremes.back(), 5);
}

// A GPU first searches in floats, and the host only in doubles.
template <class Distribution>
void expect_host_indices_near_steps(double (*to_entry)(double)) {
    wd::mwc128x rng(3);
    for (const unsigned count : {1U, 2U, 9U, 128U}) {
        const auto entries = on_host(count, [&](unsigned k) {
            return static_cast<float>(to_entry(k % 4 == 2 ? 0 : draw_power_of_two(rng, -9, 3)));
        });
        const Distribution on_cpu(entries.data(), count);
        const auto points = on_host(500, [&](unsigned k) {
            return find_point_near_boundary(
                rng, [&](std::uint64_t point) { return on_cpu.invert(point) < k % (count + 1); });
        });
        const device_vector<float> on_gpu(entries);
        const auto found = from_points(Distribution(on_gpu.data(), count), points);
        for (std::size_t i = 0; i < found.size(); ++i)
            ASSERT_EQ(found[i], on_cpu.invert(points[i])) << count << " " << i;
    }
}

TEST(Categorical, SearchInFloatsEqualsTheSearchInDoubles) {
    expect_host_indices_near_steps<wd::categorical_distribution<float>>([](double x) { return x; });
    expect_host_indices_near_steps<wd::logit_categorical_distribution<float>>(
        [](double x) { return x == 0 ? -HUGE_VAL : std::log(x); });
}

TEST(Categorical, TakesARowForEachElementAndMarksBadRows) {
    const std::vector<float> entries{0, 5,         0,         -INFINITY, -INFINITY, 0, 0,
                                     0, 0,         1,         NAN,       1,         1, INFINITY,
                                     1, -INFINITY, -INFINITY, -INFINITY, -200,      0, -200};
    const device_vector<__half> matrix(
        on_host(entries.size(), [&](unsigned k) { return __half(entries[k]); }));
    const wd::rows rows{matrix.data(), 3};
    constexpr std::uint32_t bad = ~0U;
    EXPECT_EQ(
        filled(wd::stream<>(1), wd::per_element<wd::categorical_distribution<__half>>(rows, 3), 7),
        (std::vector<std::uint32_t>{1, bad, bad, bad, 1, bad, bad}));
    auto picks = filled(wd::stream<>(1),
                        wd::per_element<wd::logit_categorical_distribution<__half>>(rows, 3), 7);
    // The pinned hash leaves out the row with an infinite logit.
    EXPECT_EQ(std::exchange(picks[4], bad), 1);
    EXPECT_TRUE(is_golden("logit rows", to_bits(picks)));
    EXPECT_THROW(
        filled(wd::stream<>(1), wd::per_element<wd::categorical_distribution<__half>>(rows, -1), 7),
        std::invalid_argument);
    EXPECT_THROW(
        filled(wd::stream<>(1), wd::per_element<wd::categorical_distribution<__half>>(rows, 0), 7),
        std::invalid_argument);
    picks[0] = picks[2] = 0;
    EXPECT_EQ(picks, (std::vector<std::uint32_t>{0, 2, 0, bad, bad, bad, 1}));
}

}  // namespace
