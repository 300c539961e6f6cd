// stream, at, fold_in and after.
#include <set>

#include "support/engines.hpp"
#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

constexpr std::uint64_t last = ~std::uint64_t{0};
using words = wd::bits_distribution<>;
using portable_normal = wd::normal_distribution<float, wd::portable>;

// A user's sampler that takes any number of words.
struct tries_until_small {
    using result_type = unsigned;

    template <class Engine>
    HOST_DEVICE unsigned operator()(Engine& engine) const {
        unsigned failures = 0;
        while (words()(engine) >= 1U << 29) ++failures;
        return failures;
    }
};

struct shifted_integer : wd::uniform_int_distribution<int> {
    HOST_DEVICE shifted_integer() : uniform_int_distribution(7, 7) {}

    template <class Engine>
    HOST_DEVICE int operator()(Engine& engine) const {
        return 100 + uniform_int_distribution::operator()(engine);
    }
};

template <class Case>
class Stream : public testing::Test {};
TYPED_TEST_SUITE(Stream, pseudo_random_engines, case_names);

template <class Engine, class Distribution>
void expect_one_sequence(Distribution distribution) {
    // The last offset crosses 2^64, or lies near the end of a subsequence that is shorter.
    constexpr std::uint64_t last_offset = wd::detail::engine_traits<Engine>::last_offset;
    for (const std::uint64_t offset :
         {std::uint64_t{0}, std::uint64_t{3}, last_offset == last ? last - 6 : last_offset - 86}) {
        const wd::stream<Engine> s(11, 5, offset);
        auto engine = s.engine();
        distribution.reset();
        const auto drawn = on_host(40, [&](unsigned /*k*/) { return distribution(engine); });
        EXPECT_TRUE(are_same(at_on_host(s, distribution, 40), drawn)) << offset;
        if (offset > 3) continue;
        EXPECT_EQ(s.after(distribution, 40).engine()(), engine());
    }
}

TYPED_TEST(Stream, AtGivesWhatRepeatedDrawsDo) {
    using engine = typename TypeParam::type;
    expect_one_sequence<engine>(wd::bits_distribution<std::uint8_t>());
    expect_one_sequence<engine>(portable_normal());
    expect_one_sequence<engine>(wd::bits_distribution<std::uint64_t>());
}

TYPED_TEST(Stream, KernelsGiveThePinnedValues) {
    const wd::stream<typename TypeParam::type> s(11, 5, 3);
    EXPECT_TRUE(
        is_golden(TypeParam::name() + " at", to_bits(at_on_device(s, words(), 64, last - 63))));
    EXPECT_TRUE(is_golden(TypeParam::name() + " child streams",
                          to_bits(at_on_host(s, tries_until_small(), 64))));
}

template <class Stream, class Source>
struct five_at {
    Stream s;
    Source source;

    HOST_DEVICE auto operator()(unsigned k) const {
        return wd::at<5>(s, source, 5 * std::uint64_t{k});
    }
};

template <class Stream, class Source>
void expect_batches_match(Stream s, Source source) {
    EXPECT_TRUE(
        are_same(on_device(20, five_at<Stream, Source>{s, source}), at_on_host(s, source, 100)));
}

TEST(At, BatchesMatchSingleValuesAtEveryPhase) {
    for (std::uint64_t offset = 0; offset < 4; ++offset) {
        expect_batches_match(wd::stream<>(1, 2, offset), portable_normal());
        expect_batches_match(wd::stream<>(1, 2, offset), wd::bits_distribution<std::uint16_t>());
        expect_batches_match(wd::stream<wd::threefry2x64>(1, 2, offset), words());
        expect_batches_match(wd::stream<wd::mwc128x>(1, 2, offset), portable_normal());
        expect_batches_match(wd::stream<>(1, 2, offset), tries_until_small());
    }
}

TEST(At, IgnoresACachedValue) {
    const wd::stream<wd::xorwow> s(1);
    portable_normal used;
    auto engine = s.engine();
    used(engine);
    EXPECT_TRUE(are_same(at_on_host(s, used, 4), at_on_host(s, portable_normal(), 4)));
}

TEST(At, GivesARejectingSamplerItsLaw) {
    std::vector<double> weights(300);
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = std::pow(0.875, k);
    const auto values = to_doubles(filled(wd::stream<>(3), tries_until_small(), 200'001));
    EXPECT_TRUE(fits(values, weighted_law(weights)));
    EXPECT_TRUE(is_serially_independent(values, weighted_law(weights)));
}

// Without rejection, half of the values would be multiples of 3.
TEST(At, RetriesAnIntegerWithoutBias) {
    const wd::uniform_int_distribution<unsigned> wide(0, (3U << 30) - 1);
    const wd::stream<> s(3, 0, 2);
    const auto values = filled(s, wide, 200'001);
    const auto thirds = on_host(values.size(), [&](unsigned k) { return values[k] % 3; });
    EXPECT_TRUE(fits(to_doubles(thirds), grid_law(0, 1, 3)));
    EXPECT_TRUE(is_serially_independent(to_doubles(values), uniform_law(0, 0x3p30)));
    EXPECT_EQ(values, at_on_host(s, wide, values.size()));
    EXPECT_EQ(at_on_host(s.after(wide, 1000), wide, 100), at_on_host(s, wide, 100, 1000));
    EXPECT_TRUE(is_golden("integer retries", to_bits(values)));
}

TEST(FoldIn, NeighbouringLabelsSeedsAndDepthsGiveIndependentStreams) {
    const wd::stream<> root(0);
    auto chain = root;
    const auto first_words = [](auto stream_for) {
        return on_host(1 << 16, [&](unsigned k) { return wd::at(stream_for(k), words(), 0); });
    };
    EXPECT_TRUE(are_independent_words(first_words([&](unsigned k) { return root.fold_in(k); }), 4));
    EXPECT_TRUE(are_independent_words(
        first_words([](unsigned k) { return wd::stream<>(k).fold_in(k); }), 4));
    EXPECT_TRUE(are_independent_words(
        first_words([&](unsigned /*k*/) { return chain = chain.fold_in(0); }), 4));
}

TEST(FoldIn, DependsOnEveryBitAndOnTheOrderOfLabels) {
    const wd::stream<> root(0);
    std::set<std::uint64_t> seeds{root.seed, root.fold_in(0).seed, root.fold_in(1).fold_in(2).seed,
                                  root.fold_in(2).fold_in(1).seed};
    for (std::uint64_t bit = 1; bit != 0; bit <<= 1) {
        seeds.insert({root.fold_in(bit).seed, wd::stream<>(bit).fold_in(0).seed,
                      wd::stream<>(0, bit).fold_in(0).seed,
                      wd::stream<>(0, 0, bit).fold_in(0).seed});
    }
    EXPECT_EQ(seeds.size(), 4 + 4 * 64);
}

TEST(FoldIn, IsPinned) {
    const auto folded = wd::stream<>(11, 5, 3).fold_in(7);
    const auto beyond = wd::stream<>(11, 5, last).after(words(), 2);
    EXPECT_TRUE(is_golden("derived streams", {folded.seed, folded.subsequence, folded.offset,
                                              beyond.seed, beyond.subsequence, beyond.offset}));
}

TEST(At, CallsADerivedDistributionsOwnOperator) {
    EXPECT_EQ(wd::at(wd::stream<>(1), shifted_integer(), 0), 107);
}

TEST(After, SkipsAWholePairAndNeverWraps) {
    EXPECT_NE(wd::stream<wd::threefry2x32>(7).after(words(), std::uint64_t{1} << 33).seed, 7);
    EXPECT_NE(wd::stream<wd::lfsr113>(7).after(words(), std::uint64_t{1} << 55).seed, 7);
    const wd::stream<> s(1, 2, 3);
    EXPECT_EQ(s.after(portable_normal(), 0), s);
    EXPECT_EQ(s.after(portable_normal(), 5), wd::stream<>(1, 2, 9));
    EXPECT_EQ(s.after(tries_until_small(), 5), wd::stream<>(1, 2, 8));
    EXPECT_NE(s.after(wd::normal_distribution<double>(), last / 2 + 1).seed, s.seed);
}

template <class Engine>
void expect_no_subsequence_wrap() {
    const auto draw_words = [](std::uint64_t subsequence) {
        Engine engine(1, subsequence);
        return on_host(4, [&](unsigned /*k*/) { return engine(); });
    };
    std::set<std::vector<typename Engine::result_type>> distinct{draw_words(0), draw_words(1)};
    for (int bit = 2; bit < 64; ++bit) {
        distinct.insert({draw_words(1ULL << bit), draw_words((1ULL << bit) + 1)});
    }
    EXPECT_EQ(distinct.size(), 2 + 2 * 62);
}

TEST(Subsequence, PastTheLastDoesNotWrap) {
    expect_no_subsequence_wrap<wd::threefry2x32>();
    expect_no_subsequence_wrap<wd::lfsr113>();
}

template <class Engine>
void expect_own_values_past_the_subsequence() {
    constexpr std::uint64_t length = wd::detail::engine_traits<Engine>::last_offset + 1;
    const wd::stream<Engine> s(7, 2);
    const auto values = at_on_device(s, words(), 64, length - 8);
    EXPECT_EQ(values, at_on_host(s, words(), 64, length - 8));
    Engine engine(7, 2, length - 8);
    for (unsigned k = 0; k < 8; ++k) EXPECT_EQ(values[k], engine());

    std::set<std::uint32_t> distinct(values.begin(), values.end());
    for (const std::uint64_t subsequence : {2U, 3U}) {
        const auto first = at_on_host(wd::stream<Engine>(7, subsequence), words(), 64);
        distinct.insert(first.begin(), first.end());
    }
    EXPECT_EQ(distinct.size(), 3 * 64);
}

TEST(Subsequence, AtPastItsEndGivesValuesOfNoOtherSubsequence) {
    expect_own_values_past_the_subsequence<wd::threefry2x32>();
    expect_own_values_past_the_subsequence<wd::lfsr113>();
}

// Streams that overlapped would share values, and so inflate the variance of this sum.
TEST(After, MakesAdjacentPoissonFillsIndependent) {
    const wd::poisson_distribution<unsigned> poisson(9.5);
    constexpr std::size_t n = 20'000;
    std::vector<double> sums(n);
    wd::stream<> s(8);
    for (int round = 0; round < 10; ++round, s = s.after(poisson, n)) {
        const auto counts = filled(s, poisson, n);
        for (std::size_t k = 0; k < n; ++k) sums[k] += counts[k];
    }
    EXPECT_TRUE(has_moments(sums, poisson_law(95)));
    EXPECT_TRUE(is_serially_independent(sums, poisson_law(95)));
}

}  // namespace
