// Packed Bernoulli masks.
#include <bitset>

#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

const wd::stream<> mask_stream(31);
using mask = wd::bernoulli_mask_distribution<float>;

double ones(std::uint32_t word) { return static_cast<double>(std::bitset<32>(word).count()); }

// Gives the words of a list, and then zeros.
struct listed_words {
    std::uint32_t words[80];
    int used = 0;

    HOST_DEVICE static constexpr std::uint32_t min() { return 0; }
    HOST_DEVICE static constexpr std::uint32_t max() { return ~0U; }
    HOST_DEVICE std::uint32_t operator()() { return words[used++]; }
};

// All decisions stay open for `depth` words. After six, the last of them compares `own`.
template <class P, class Word>
std::uint32_t mask_for(P p, int depth, Word own) {
    listed_words engine{};
    std::fill_n(engine.words, depth, ~0U);
    if (depth == 6) std::memcpy(&engine.words[6 + 31 * sizeof(P) / 4], &own, sizeof(own));
    return wd::bernoulli_mask_distribution<P>(p)(engine);
}

// A decision ends at depth k < 6 with probability 2^-(k + 1), and else is true for `rest` of its
// own words.
template <class P>
void expect_exact(P p) {
    const auto threshold = wd::bernoulli_distribution<P>(p).threshold();
    const auto rest = threshold << 6;
    auto probability = rest >> 6;
    for (int depth = 0; depth < 6; ++depth) {
        const std::uint32_t word = mask_for(p, depth, 0);
        ASSERT_TRUE(word == 0 || word == ~0U);
        if (word != 0) probability += wd::detail::top_bit<decltype(probability)> >> depth;
    }
    EXPECT_EQ(probability, threshold) << p;
    EXPECT_EQ(mask_for(p, 6, rest), rest == 0 ? 0 : ~0U >> 1) << p;
    EXPECT_EQ(mask_for(p, 6, rest - 1), rest == 0 ? 0 : ~0U) << p;
}

TEST(Mask, HasExactlyTheProbabilityOfASingleDecision) {
    for (unsigned k = 0; k < 2000; ++k) {
        const double p =
            std::ldexp(wd::at(mask_stream, wd::uniform_real_distribution<double>(0, 0.99), k),
                       -static_cast<int>(k % 66));
        expect_exact(p);
        expect_exact(static_cast<float>(p));
    }
}

TEST(Mask, NeverAndAlways) {
    EXPECT_EQ(filled(mask_stream, mask(0), 1000), std::vector<std::uint32_t>(1000, 0));
    EXPECT_EQ(filled(mask_stream, mask(1), 1000), std::vector<std::uint32_t>(1000, ~0U));
    EXPECT_EQ(wd::at(mask_stream, mask(NAN), 0), 0);
    EXPECT_EQ(wd::at(mask_stream, mask(-2), 0), 0);
}

TEST(Mask, DecisionsAreIndependent) {
    constexpr std::size_t n = 100'000;
    for (const float level : {0.1f, 0.5f, 0.9f}) {
        const double p = level;
        const auto words = filled(mask_stream, mask(level), n);
        std::vector<double> binomial{1};
        for (int k = 0; k < 32; ++k) {
            binomial.push_back(binomial.back() * (32 - k) / (k + 1) * p / (1 - p));
            const auto count = std::count_if(words.begin(), words.end(), [&](std::uint32_t word) {
                return (word >> k & 1) != 0;
            });
            EXPECT_TRUE(is_plausible_count(static_cast<double>(count), n, p)) << "bit " << k;
        }
        const auto counts = on_host(n, [&](unsigned k) { return ones(words[k]); });
        EXPECT_TRUE(fits(counts, weighted_law(binomial)));
        EXPECT_TRUE(is_serially_independent(counts, weighted_law(binomial)));
    }
    EXPECT_TRUE(are_independent_words(filled(mask_stream, mask(0.5f), n), 4));
}

TEST(Mask, AtRecomputesWhatFillWrote) {
    const auto words = filled(mask_stream, mask(0.9f), 1003, 5);
    EXPECT_EQ(words, at_on_device(mask_stream, mask(0.9f), 1003, 5));
    EXPECT_EQ(words, at_on_host(mask_stream, mask(0.9f), 1003, 5));
    EXPECT_TRUE(is_golden("mask float", to_bits(words)));
    EXPECT_TRUE(
        is_golden("mask double",
                  to_bits(at_on_device(mask_stream, wd::bernoulli_mask_distribution(0.9), 1003))));
}

TEST(Bernoulli16, IsExactToItsResolution) {
    for (const float p :
         {0.0f, -1e-9f, 0x1p-18f, 0x1p-17f, 0.1f, 0.9f, 1 - 0x1p-18f, 1.0f, INFINITY}) {
        const wd::bernoulli16_distribution trial(p);
        const double expected = std::floor(std::clamp(double{p}, 0.0, 1.0) * 65536 + 0.5);
        wd::array<double, 3> successes{};
        for (std::uint32_t bits = 0; bits < 65536; ++bits) {
            successes[0] += trial.transform({{bits | 0x12340000}})[0] ? 1 : 0;
            successes[1] += trial.transform({{bits << 16 | 0x1234}})[1] ? 1 : 0;
            successes[2] += trial.invert(bits << 16) ? 1 : 0;
        }
        for (const double count : successes) EXPECT_EQ(count, expected) << p;
        EXPECT_EQ(trial.rounded_p() * 65536, expected) << p;
    }
    EXPECT_FALSE(wd::bernoulli16_distribution(NAN).valid());
    EXPECT_FALSE(wd::bernoulli16_distribution(NAN).transform({{0}})[0]);
}

TEST(Bernoulli16, FillsAndIsPinned) {
    const wd::bernoulli16_distribution trial(0.9f);
    const auto values = filled(mask_stream, trial, 100'001, 0, 0);
    EXPECT_TRUE(are_same(values, at_on_host(mask_stream, trial, values.size())));
    EXPECT_TRUE(is_plausible_count(static_cast<double>(std::count(values.begin(), values.end(), 1)),
                                   100'001, trial.rounded_p()));
    EXPECT_TRUE(is_golden("bernoulli16", to_bits(values)));
}

}  // namespace
