// With random valid parameters, checks the distributions under fast-math options, and the
// floating-point exception flags on the host.
#include <algorithm>
#include <cfenv>
#include <limits>
#include <random>
#include <set>
#include <stdexcept>

#include "../support/statistics.hpp"
#include "samplers.hpp"

namespace environment {
namespace {

using namespace support;

std::string to_string(arguments given) {
    return testing::PrintToString(std::vector<double>{given.a, given.b, given.c, given.d});
}

// Words of every magnitude, near both ends of the range, in either order of significance.
leading_words words_with_tails(std::size_t draws) {
    std::mt19937_64 random(1);
    leading_words words;
    while (words.size() < 2 * draws) {
        std::uint64_t pair = random() >> (random() % 2 == 0 ? 0 : random() % 64) >> random() % 2;
        if (random() % 2 == 0) pair = ~pair;
        const auto first = static_cast<std::uint32_t>(pair >> random() % 2 * 32);
        words.insert(words.end(), {first, static_cast<std::uint32_t>(pair >> 32)});
    }
    return words;
}

// Chooses parameters that T holds, with magnitudes from 2^-reach to 2^reach.
template <class T>
struct chooser {
    std::mt19937_64& random;
    bool to_the_ends;

    double magnitude(double reach) const {
        using limits = std::numeric_limits<T>;
        const T ends[] = {0, limits::denorm_min(), limits::min(), T(0x1p-99),
                          1, limits::max() / 16,   limits::max(), limits::infinity()};
        if (to_the_ends && random() % 3 == 0) return ends[random() % std::size(ends)];
        if (to_the_ends) reach = limits::max_exponent - 1;
        if (random() % 2 == 0) reach = 6;
        return static_cast<T>(std::exp2(std::uniform_real_distribution(-reach, reach)(random)));
    }

    double operator()(role kind) const {
        const double sign = random() % 2 == 0 ? 1 : -1;
        const double size = magnitude(kind == role::exponent ? 1 : 60);
        const double below_1{static_cast<T>(size > 1 ? 1 / size : size)};
        switch (kind) {
            case role::exponent:
                return sign * (to_the_ends ? size : below_1);
            case role::location:
                return random() % 3 == 0 ? 0 : sign * size;
            case role::probability:
                return sign > 0 ? below_1 : static_cast<T>(1 - below_1);
            case role::trials:
                return std::floor(std::ldexp(static_cast<double>(random() >> 11),
                                             11 - static_cast<int>(random() % 64)));
            default:
                return size;
        }
    }
};

arguments valid_arguments(const sampler& s, std::mt19937_64& random, bool to_the_ends) {
    for (;;) {
        double values[max_parameter_count] = {};
        for (std::size_t i = 0; i < s.roles.size(); ++i) {
            values[i] = s.is_float ? chooser<float>{random, to_the_ends}(s.roles[i])
                                   : chooser<double>{random, to_the_ends}(s.roles[i]);
        }
        const arguments given{values[0], values[1], values[2], values[3]};
        if (s.valid(given)) return given;
    }
}

const sampler& named(const std::vector<sampler>& all, const std::string& name) {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const sampler& s) { return s.name == name; });
    if (found == all.end()) throw std::invalid_argument("no sampler is named " + name);
    return *found;
}

// These tests choose the arguments, so entries of the same type would repeat each other.
std::vector<std::string> names() {
    std::vector<std::string> all;
    std::set<decltype(sampler::on_host)> functions;
    for (const sampler& s : strict::samplers()) {
        if (functions.insert(s.on_host).second) all.push_back(s.name);
    }
    return all;
}

class EachSampler : public testing::TestWithParam<std::string> {
protected:
    sampler strict_ = named(strict::samplers(), GetParam());
    sampler fast_ = named(fast_math::samplers(), GetParam());
    std::mt19937_64 random_{1};
};
INSTANTIATE_TEST_SUITE_P(All, EachSampler, testing::ValuesIn(names()),
                         [](const auto& name) { return name.param; });

TEST_P(EachSampler, RaisesNoFlagThatMayTrap) {
    constexpr int trapping = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO;
    const leading_words words = words_with_tails(100);
    for (int trial = 0; trial < 500; ++trial) {
        const arguments given = valid_arguments(strict_, random_, true);
        std::feclearexcept(FE_ALL_EXCEPT);
        const auto values = strict_.on_host(given, words);
        ASSERT_EQ(std::fetestexcept(trapping), 0) << "draws, " << to_string(given);
        const auto expected = strict_.by_index(given, 100);
        ASSERT_EQ(std::fetestexcept(trapping), 0) << "at, " << to_string(given);
        for (const double value : values) ASSERT_FALSE(std::isnan(value)) << to_string(given);
        if (strict_.by_cpu_fill == nullptr) continue;
        // With traps enabled, this also catches a flag that the fill raises and then clears.
        feenableexcept(trapping);
        const auto filled = strict_.by_cpu_fill(given, 100);
        fedisableexcept(trapping);
        ASSERT_EQ(std::fetestexcept(trapping), 0) << "a fill, " << to_string(given);
        ASSERT_EQ(filled, expected) << to_string(given);
    }
}

double median(std::vector<double> values) {
    std::nth_element(values.begin(),
                     values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2), values.end());
    return values[values.size() / 2];
}

// Each fast-math value must be close to the corresponding strict value, relative to its distance
// from the median. Up to one in 100 may differ, since rounding can decide whether a proposal is
// accepted.
testing::AssertionResult are_twins(const std::vector<double>& fast,
                                   const std::vector<double>& strict, bool is_float) {
    const double middle = median(strict);
    std::vector<double> distances;
    distances.reserve(strict.size());
    for (const double x : strict) distances.push_back(std::abs(x - middle));
    const double spread = median(distances);
    const double epsilon = is_float ? 0x1p-23 : 0x1p-52;
    const double least = is_float ? 0x1p-120 : 0x1p-1000;  // below which fast math flushes to zero
    std::size_t far = 0;
    std::size_t example = 0;
    for (std::size_t i = 0; i < strict.size(); ++i) {
        const double allowed = (is_float ? 2e-3 : 1e-9) * (distances[i] + spread) +
                               32 * epsilon * std::abs(strict[i]) + least;
        if (fast[i] == strict[i] || std::abs(fast[i] - strict[i]) <= allowed) continue;
        ++far;
        example = i;
    }
    return testing::AssertionResult(far <= strict.size() / 100)
           << far << " values differ, such as " << fast[example] << " for " << strict[example];
}

TEST_P(EachSampler, GivesNearlyTheSameValuesUnderFastMath) {
    leading_words words = words_with_tails(512);
    // The binomial's inversion subtracts probabilities from u, so within about 2^-45 of u = 1 the
    // result depends on rounding.
    const bool searches = GetParam().rfind("binomial", 0) == 0 || GetParam() == "multinomial";
    for (std::size_t i = 0; searches && i < words.size(); i += 2) {
        if (words[i + 1] == UINT32_MAX) words[i] &= ~(1U << 24);
    }
    for (int trial = 0; trial < 100; ++trial) {
        const arguments given = valid_arguments(strict_, random_, false);
        SCOPED_TRACE(to_string(given));
        ASSERT_TRUE(are_twins(fast_.on_device(given, words), strict_.on_device(given, words),
                              strict_.is_float));
        ASSERT_TRUE(are_twins(fast_.on_host(given, words), strict_.on_host(given, words),
                              strict_.is_float));
        if (fast_.by_cpu_fill == nullptr) continue;
        ASSERT_TRUE(are_twins(fast_.by_cpu_fill(given, 512), strict_.by_index(given, 512),
                              strict_.is_float));
    }
}

TEST_P(EachSampler, RefusesTheSameParametersUnderFastMath) {
    using limits = std::numeric_limits<double>;
    if (strict_.roles.empty()) return;
    for (int trial = 0; trial < 200; ++trial) {
        for (const double odd :
             {limits::quiet_NaN(), -limits::quiet_NaN(), limits::infinity(), -limits::infinity()}) {
            arguments given = valid_arguments(strict_, random_, false);
            double* const parameters[] = {&given.a, &given.b, &given.c, &given.d};
            *parameters[random_() % strict_.roles.size()] = odd;
            ASSERT_EQ(fast_.valid(given), strict_.valid(given)) << to_string(given);
        }
    }
}

TEST(FastMath, LawsFit) {
    const auto all = fast_math::samplers();
    std::mt19937 random(2);
    leading_words words(100'000);
    for (auto& word : words) word = static_cast<std::uint32_t>(random());
    const auto expect_fit = [&](const std::string& name, arguments given, const law& expected) {
        const sampler& s = named(all, name);
        EXPECT_TRUE(fits(s.on_device(given, words), expected)) << name << to_string(given);
        if (s.by_cpu_fill == nullptr) return;
        EXPECT_TRUE(fits(s.by_cpu_fill(given, 50'000), expected)) << "a fill of " << name;
    };
    for (const std::string name : {"uniform_float", "half_open_uniform_double"})
        expect_fit(name, {-2, 5, 0, 0}, uniform_law(-2, 5));
    for (const std::string type : {"_float", "_double"}) {
        expect_fit("normal" + type, {1, 3, 0, 0}, normal_law(1, 3));
        expect_fit("scaled_lognormal" + type, {1, 0.5, 0, 0}, lognormal_law(1, 0.5));
        expect_fit("scaled_exponential" + type, {4, 0, 0, 0}, exponential_law(4));
        expect_fit("bernoulli" + type, {0.25, 0, 0, 0}, weighted_law({3, 1}));
        expect_fit("cauchy" + type, {0, 1, 0, 0}, student_t_law(1));
        expect_fit("laplace" + type, {0, 1, 0, 0}, laplace_law(0, 1));
        expect_fit("logistic" + type, {0, 1, 0, 0}, logistic_law(0, 1));
        expect_fit("gumbel" + type, {0, 1, 0, 0}, gumbel_law(0, 1));
        expect_fit("weibull" + type, {2, 1, 0, 0}, weibull_law(2, 1));
        expect_fit("student_t" + type, {2.5, 0, 0, 0}, student_t_law(2.5));
        expect_fit("gamma" + type, {0.25, 3, 0, 0}, gamma_law(0.25, 3));
        expect_fit("gamma" + type, {1e4, 1, 0, 0}, gamma_law(1e4, 1));
        expect_fit("log_gamma" + type, {0x1p-10, 3, 0, 0}, log_gamma_law(0x1p-10, 3));
        expect_fit("beta" + type, {0.5, 3, 0, 0}, beta_law(0.5, 3));
        expect_fit("fisher_f" + type, {3, 7, 0, 0}, fisher_f_law(3, 7));
        expect_fit("dirichlet" + type, {0.5, 1, 3, 0}, beta_law(0.5, 4));
        expect_fit("truncated_normal" + type, {0, 1, 5, 9}, truncated_normal_law(0, 1, 5, 9));
        expect_fit("truncated_normal" + type, {0, 1e10, 0, 1}, uniform_law(0, 1));
        expect_fit("categorical" + type, {1, 5, 2, 0}, weighted_law({1, 5, 2}));
        expect_fit("logits" + type, {0, 1, -1, 0}, weighted_law({1, std::exp(1), std::exp(-1)}));
    }
    for (const double rate : {3.7, 750.0})
        expect_fit("poisson_small", {rate, 0, 0, 0}, poisson_law(rate));
    expect_fit("poisson_small", {1e17, 0, 0, 0}, normal_law(1e17, std::sqrt(1e17)));
    expect_fit("binomial_rejection", {1459, 0.4, 0, 0}, binomial_law(1459, 0.4));
    expect_fit("binomial_rejection", {1e15, 5e-16, 0, 0}, poisson_law(0.5));
    expect_fit("geometric", {1e-17, 0, 0, 0}, exponential_law(1e-17));
    expect_fit("negative_binomial", {3, 0.3, 0, 0}, negative_binomial_law(3, 0.3));
}

TEST(FastMath, KeepsTheGumbelsFarTail) {
    const sampler gumbel = named(fast_math::samplers(), "gumbel_float");
    EXPECT_NEAR(gumbel.on_device({0, 1, 0, 0}, {~0U - 17, 0})[0], std::log(0x1p32 / 17.5), 1e-4);
}

}  // namespace
}  // namespace environment
