// Built with -ffast-math or --use_fast_math, where a test for NaN must read the bits.
#include <cmath>

#include <gtest/gtest.h>

#include <wavedice/fill.hpp>

#include "../support/scripted.hpp"

namespace {

using namespace support;

// Maps reals to integers with the same order. Infinities and NaNs map beyond the finite values.
template <class T>
std::int64_t rank(T x) {
    const volatile auto bits = wd::detail::bit_cast<wd::detail::signed_word_for<T>>(x);
    return bits < 0 ? -(bits & std::numeric_limits<wd::detail::signed_word_for<T>>::max()) : bits;
}

template <class T>
class FastMath : public testing::Test {
protected:
    // Uses every combination of four extreme words, and then words of every magnitude.
    template <class Distribution>
    static auto values_of(const Distribution& distribution) {
        std::vector<std::uint32_t> words = every_four_extreme_words();
        for (const std::uint32_t word : sweep_words<std::uint32_t>(1 << 16)) words.push_back(word);
        return from_words(distribution, words, 4);
    }

    static void expect_within(const char* name, const std::vector<T>& values, T low, T high) {
        for (const T x : values)
            ASSERT_TRUE(rank(low) <= rank(x) && rank(x) <= rank(high)) << name << " gave " << x;
    }

    static T from_bits(wd::detail::word_for<T> bits) {
        const volatile auto hidden = bits;
        return wd::detail::bit_cast<T>(wd::detail::word_for<T>{hidden});
    }
};
using reals = testing::Types<float, double>;
TYPED_TEST_SUITE(FastMath, reals, );

#define EXPECT_WITHIN(low, high, ...) \
    this->expect_within(#__VA_ARGS__, this->values_of(wd::__VA_ARGS__), low, high)

TYPED_TEST(FastMath, ValuesStayFiniteAndInsideTheirSupport) {
    using T = TypeParam;
    constexpr T most = std::numeric_limits<T>::max();
    constexpr T least = std::numeric_limits<T>::denorm_min();
    constexpr T below_1 = 1 - std::numeric_limits<T>::epsilon() / 2;
    EXPECT_WITHIN(0, below_1, uniform_real_distribution<T>());
    EXPECT_WITHIN(1, 2 * below_1, uniform_real_distribution<T>(1, 2));
    EXPECT_WITHIN(-most, most, uniform_real_distribution<T>(-most, most));
    EXPECT_WITHIN(least, 3 * below_1, uniform_real_distribution<T, wd::open_open>(0, 3));
    EXPECT_WITHIN(-10, 10, normal_distribution<T>());
    EXPECT_WITHIN(-10, 10, normal_distribution<T, wd::portable>());
    EXPECT_WITHIN(least, most, lognormal_distribution<T>(0, 500));
    EXPECT_WITHIN(least, 64, exponential_distribution<T>());
    for (const T scale : {T(1e-30), T(1), T(1e30)}) {
        EXPECT_WITHIN(-most, most, cauchy_distribution<T>(0, scale));
        EXPECT_WITHIN(-most, most, laplace_distribution<T>(0, scale));
        EXPECT_WITHIN(-most, most, logistic_distribution<T>(0, scale));
        EXPECT_WITHIN(-most, most, extreme_value_distribution<T>(0, scale));
        EXPECT_WITHIN(-most, most, student_t_distribution<T>(scale));
        EXPECT_WITHIN(-most, most, log_gamma_distribution<T>(scale));
        EXPECT_WITHIN(least, most, weibull_distribution<T>(scale, scale));
        EXPECT_WITHIN(least, most, gamma_distribution<T>(scale, scale));
        EXPECT_WITHIN(least, most, fisher_f_distribution<T>(2 * scale, 2 * scale));
        EXPECT_WITHIN(least, below_1, beta_distribution<T>(scale, scale));
        EXPECT_WITHIN(5, 9, truncated_normal_distribution<T>(0, scale, 5, 9));
    }
    this->expect_within(
        "the normal quantile",
        from_points(wd::normal_distribution<T>(), sweep_words<std::uint64_t>(10'000)), -10, 10);
}

TYPED_TEST(FastMath, CountsStayInsideTheirSupport) {
    for (const double mean : {0.0, 4.0, 45.0, 5000.0, 1e12}) {
        for (const auto count : this->values_of(wd::poisson_distribution<>(mean)))
            ASSERT_LE(std::abs(static_cast<double>(count) - mean), 10 * std::sqrt(mean) + 25)
                << mean;
    }
    for (const int trials : {1, 30, 1459}) {
        for (const int count : this->values_of(wd::binomial_distribution<int>(trials, 0.9)))
            ASSERT_TRUE(count >= 0 && count <= trials) << trials;
    }
    for (const int count : this->values_of(wd::geometric_distribution<int>(0.5)))
        ASSERT_TRUE(count >= 0 && count <= 65);
}

// Returns the number of words that a draw used, which must stay within a fixed bound, and whether
// the distribution is valid.
template <class Distribution>
struct invalid_draw {
    Distribution distribution;

    HOST_DEVICE wd::array<unsigned, 2> operator()(unsigned /*id*/) const {
        const std::uint32_t word = 0x9E3779B9;
        scripted_engine<std::uint32_t> engine{&word, 1};
        Distribution own = distribution;
        own(engine);
        return {{engine.calls, distribution.valid() ? 1U : 0U}};
    }
};

TYPED_TEST(FastMath, InvalidParametersEndAtOnce) {
    using T = TypeParam;
    constexpr auto infinity = wd::detail::real_traits<T>::infinity_bits;
    const auto expect_invalid = [](auto distribution) {
        const auto found = on_device(1, invalid_draw<decltype(distribution)>{distribution})[0];
        EXPECT_LE(found[0], 4U) << typeid(distribution).name();
        EXPECT_EQ(found[1], 0U) << typeid(distribution).name();
    };
    for (const T bad :
         {this->from_bits(infinity), this->from_bits(infinity | infinity >> 1), T(-1)}) {
        expect_invalid(wd::uniform_real_distribution<T>(0, bad));
        expect_invalid(wd::normal_distribution<T>(0, bad));
        expect_invalid(wd::gamma_distribution<T>(bad));
        expect_invalid(wd::beta_distribution<T>(1, bad));
        expect_invalid(wd::truncated_normal_distribution<T>(0, bad, 0, 1));
        if (rank(bad) != rank(this->from_bits(infinity)))
            expect_invalid(wd::bernoulli_mask_distribution<T>(bad));
        expect_invalid(wd::poisson_distribution<>(bad));
        expect_invalid(wd::binomial_distribution<>(1000, bad));
        expect_invalid(wd::negative_binomial_distribution<>(bad));
        T out = 0;
        EXPECT_THROW(
            wd::fill(wd::cpu{}, wd::stream<>(1), wd::normal_distribution<T>(0, bad), &out, 1),
            std::invalid_argument);
    }
}

}  // namespace
