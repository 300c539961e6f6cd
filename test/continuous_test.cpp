// The continuous distributions beyond the uniform, normal, log-normal and exponential.
#include <limits>
#include <numeric>

#include "support/sampler_checks.hpp"
#include "support/scripted.hpp"

namespace {

using namespace support;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr long double pi = 3.14159265358979323846264L;

template <class T>
constexpr T least = std::numeric_limits<T>::min();
template <class T>
constexpr T most = std::numeric_limits<T>::max();

template <class T>
class Continuous : public testing::Test {
protected:
    static law positive(const law& exact) { return rounded_to<T>(exact, least<T>, most<T>); }
    static law real(const law& exact) { return rounded_to<T>(exact, -most<T>, most<T>); }
    static law share(const law& exact) {
        return rounded_to<T>(exact, least<T>, std::nextafter(T(1), T(0)));
    }
};
using reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Continuous, reals);

// The first 128 points approach the two ends of the range, 64 for each. The rest are evenly spread.
HOST_DEVICE std::uint64_t point_of(unsigned k) {
    if (k >= 128) return k * 0x9E3779B97F4A7C15;
    return k % 2 == 0 ? ~std::uint64_t{0} >> k / 2 >> 1 : ~std::uint64_t{0} << k / 2;
}

template <class Distribution>
struct inverted {
    Distribution distribution;
    HOST_DEVICE auto operator()(unsigned k) const { return distribution.invert(point_of(k)); }
};

template <class Distribution, class Cdf>
void expect_quantiles(const char* name, Distribution distribution, Cdf cdf) {
    const auto values = on_device(20'000, inverted<Distribution>{distribution});
    const double tolerance = sizeof(values[0]) == 4 ? 1e-6 : 1e-14;
    for (unsigned k = 0; k < values.size(); ++k) {
        const long double p = (static_cast<long double>(point_of(k)) + 0.5L) * 0x1p-64L;
        const long double error = std::abs(cdf(values[k]) - p);
        ASSERT_LT(error, tolerance) << name << " at " << p;
        ASSERT_LT(error, 100 * tolerance * std::min(p, 1 - p) + 0x1p-62L) << name << " at " << p;
    }
    for (const auto x : on_extreme_words(distribution)) EXPECT_TRUE(std::isfinite(x)) << name;
}

TYPED_TEST(Continuous, QuantilesAreAccurateInBothTails) {
    using T = TypeParam;
    using wide = long double;
    expect_quantiles("Cauchy", wd::cauchy_distribution<T>(1, 2),
                     [](wide x) { return std::atan2(2.0L, 1 - x) / pi; });
    expect_quantiles("Laplace", wd::laplace_distribution<T>(1, 2), [](wide x) {
        return x < 1 ? std::exp((x - 1) / 2) / 2 : 1 - std::exp((1 - x) / 2) / 2;
    });
    expect_quantiles("logistic", wd::logistic_distribution<T>(1, 2),
                     [](wide x) { return 1 / (1 + std::exp((1 - x) / 2)); });
    expect_quantiles("Gumbel", wd::extreme_value_distribution<T>(1, 2),
                     [](wide x) { return std::exp(-std::exp((1 - x) / 2)); });
    for (const T a : {T(0.5), T(1), T(2)}) {
        expect_quantiles("Weibull", wd::weibull_distribution<T>(a, 1000),
                         [=](wide x) { return -std::expm1(-std::pow(x / 1000, wide{a})); });
    }
}

TEST(Weibull, ALargeShapeKeepsTheCdfWithinItsBound) {
    auto words = sweep_words<std::uint32_t>(100'000);
    words.push_back(0xa7e6a49c);
    for (const float shape : {16.0f, 50.0f, 1000.0f}) {
        const auto values = from_points(wd::weibull_distribution<float>(shape), words);
        for (std::size_t k = 0; k < words.size(); ++k) {
            const double cdf = -std::expm1(-std::pow(double{values[k]}, shape));
            ASSERT_NEAR(cdf, (words[k] + 0.5) * 0x1p-32, 6.4e-8 * shape + (shape < 50 ? 1e-6 : 0))
                << shape << " " << words[k];
        }
    }
}

TYPED_TEST(Continuous, Weibull) {
    for (const double a : {0.002, 0.3, 50.0}) {
        const law exact{[=](long double x) {
                            return static_cast<double>(-std::expm1(-std::pow(x / 1e20L, a)));
                        },
                        0,
                        0,
                        0,
                        0,
                        0};
        EXPECT_LAW(this->positive(exact),
                   wd::weibull_distribution<TypeParam>(TypeParam(a), TypeParam(1e20)));
    }
}

TYPED_TEST(Continuous, Gamma) {
    using T = TypeParam;
    for (const T shape :
         {T(1e-4), T(0.03), T(0.5), T(0.999), T(1), T(2.5), T(30), T(1e4), T(1e7)}) {
        SCOPED_TRACE(shape);
        EXPECT_LAW(this->positive(gamma_law(shape, 3)), wd::gamma_distribution<T>(shape, 3));
    }
    for (const T shape : {T(1e-30), T(1e-3), T(5)})
        EXPECT_LAW(this->real(log_gamma_law(shape, 3)), wd::log_gamma_distribution<T>(shape, 3));
    EXPECT_LAW(this->positive(gamma_law(1.5, 2)), wd::chi_squared_distribution<T>(3));
    expect_law(to_doubles(filled(wd::stream<>(2), wd::gamma_distribution<T>(0.75), 2'000'000)),
               this->positive(gamma_law(0.75, 1)), "a fill");
    const double huge = sizeof(T) == 4 ? 0x1p34 : 0x1p80;
    EXPECT_LAW(this->positive(normal_law(huge, std::sqrt(huge))),
               wd::gamma_distribution<T>(T(huge)));
}

// An error in the acceptance test shifts the CDF. This checks it directly, since no feasible number
// of samples could detect so small an error.
TYPED_TEST(Continuous, GammasAcceptanceBoundDoesNotCancel) {
    using T = TypeParam;
    for (int power = 0; power < 16; ++power) {
        const auto shape = static_cast<T>(std::pow(1.7, power));
        const wd::detail::gamma_sampler<T, wd::hardware> sampler(shape);
        const long double d = shape - 1.0L / 3;
        for (int step = -200; step < 400; ++step) {
            const T x = static_cast<T>(step) / 100;
            const long double t = x / (3 * std::sqrt(d));
            const long double exact = -3 * d * (std::log1p(t) - t + t * t / 2 - t * t * t / 3);
            ASSERT_LT(std::abs(sampler.acceptance_bound(x) - exact),
                      (sizeof(T) == 4 ? 1e-6 : 1e-14) * (1 + x * x))
                << shape << " " << x;
            // The squeeze must not accept a proposal that is at the bound.
            ASSERT_FALSE(sampler.is_within_squeeze(x, sampler.acceptance_bound(x)))
                << shape << " " << x;
        }
    }
}

TYPED_TEST(Continuous, Beta) {
    using T = TypeParam;
    const T shapes[][2] = {{T(0.001), T(0.001)}, {T(0.5), T(0.5)}, {1, 1},
                           {T(0.2), 5},          {2000, 3},        {T(1e5), T(3e5)},
                           {T(1e-20), T(3e-20)}};
    for (const auto& [a, b] : shapes) {
        SCOPED_TRACE(testing::Message() << a << " " << b);
        EXPECT_LAW(this->share(beta_law(a, b)), wd::beta_distribution<T>(a, b));
    }
    const auto values = drawn(wd::beta_distribution<T>(T(0.001), T(0.001)));
    const auto inside =
        std::count_if(values.begin(), values.end(), [](T x) { return x > 0.1 && x < 0.9; });
    EXPECT_TRUE(is_plausible_count(static_cast<double>(inside), 100'000, 0.002194));
}

TYPED_TEST(Continuous, StudentAndFisher) {
    using T = TypeParam;
    for (const T n : {T(0.01), T(1), T(2.5), T(1000)}) {
        SCOPED_TRACE(n);
        EXPECT_LAW(this->real(student_t_law(n)), wd::student_t_distribution<T>(n));
        EXPECT_LAW(this->positive(fisher_f_law(n, 3)), wd::fisher_f_distribution<T>(n, 3));
        EXPECT_LAW(this->positive(fisher_f_law(0.5, n)), wd::fisher_f_distribution<T>(0.5, n));
    }
    EXPECT_LAW(normal_law(0, 1), wd::student_t_distribution<T>(most<T>));
}

TYPED_TEST(Continuous, TruncatedNormal) {
    using T = TypeParam;
    const double ends[][2] = {
        {-infinity, infinity}, {-2, 2},   {-0.125, 3},     {0, infinity},    {0, 0x1p-20},
        {-0x1p-12, 0x1p-9},    {1, 1.25}, {5.5, infinity}, {-infinity, -10}, {100, 101},
        {-40.0078125, -40}};
    for (const auto& [low, high] : ends) {
        SCOPED_TRACE(testing::Message() << low << " " << high);
        const law exact = truncated_normal_law(0, 2, 2 * low, 2 * high);
        EXPECT_LAW(rounded_to<T>(exact, T(std::max(2 * low, -1e3)), T(std::min(2 * high, 1e3))),
                   wd::truncated_normal_distribution<T>(0, 2, T(2 * low), T(2 * high)));
    }
    EXPECT_LAW(uniform_law(0, 0x1p-100),
               wd::truncated_normal_distribution<T>(0, most<T>, 0, T(0x1p-100)));
    auto far_apart = to_doubles(
        drawn(wd::truncated_normal_distribution<T>(most<T>, most<T>, -most<T>, most<T>)));
    for (double& x : far_apart) x /= most<T>;
    EXPECT_TRUE(fits(far_apart, truncated_normal_law(1, 1, -1, 1)));
    // This far into the tail, the excess over the bound is exponentially distributed.
    EXPECT_LAW(exponential_law(1e20), wd::truncated_normal_distribution<T>(T(-1e20), 1, 0, 1));
    for (const auto& [low, mean] : {std::pair{5.5, 5.6714}, std::pair{10.0, 10.0981}}) {
        const auto values =
            to_doubles(drawn(wd::truncated_normal_distribution<T>(0, 1, T(low), T(infinity))));
        EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / 1e5, mean,
                    1e-4 + z_limit() * (mean - low) / std::sqrt(1e5));
    }
}

template <class Distribution>
struct word_count {
    Distribution distribution;
    const std::uint32_t* words;

    HOST_DEVICE unsigned operator()(unsigned k) const {
        scripted_engine<std::uint32_t> engine{words + std::size_t{16} * k, 16};
        Distribution own = distribution;
        own(engine);
        return engine.calls;
    }
};

TYPED_TEST(Continuous, TruncatedNormalAcceptsMostAttemptsInAFarTail) {
    using distribution = wd::truncated_normal_distribution<TypeParam>;
    const device_vector<std::uint32_t> words(
        at_on_host(wd::stream<>(5), wd::bits_distribution<>(), 16'000));
    for (const double mean : {-1e3, -1e8, -3e12, -1e30}) {
        const auto counts = on_device(
            1000, word_count<distribution>{distribution(TypeParam(mean), 1, 0, TypeParam(infinity)),
                                           words.data()});
        const double attempt_words = *std::min_element(counts.begin(), counts.end());
        EXPECT_LE(attempt_words, 6) << mean;
        EXPECT_GT(1000 * attempt_words / std::accumulate(counts.begin(), counts.end(), 0.0), 0.7);
    }
}

// Each component of a Dirichlet has a beta distribution, and so does x0 / (x0 + x1).
TYPED_TEST(Continuous, Dirichlet) {
    using T = TypeParam;
    for (const T scale : {T(0.001), T(1), T(500)}) {
        const T alpha[] = {scale / 2, scale, 3 * scale};
        const auto points = drawn(wd::dirichlet_distribution<T, 3>(alpha));
        for (const auto& x : points)
            ASSERT_NEAR(x[0] + x[1] + x[2], 1, 4 * std::numeric_limits<T>::epsilon());
        for (unsigned i = 0; i < 3; ++i) {
            const auto part = on_host(points.size(), [&](unsigned k) {
                return double{std::min(points[k][i], T(0.999))};
            });
            expect_law(
                part, rounded_to<T>(beta_law(alpha[i], 4.5 * scale - alpha[i]), least<T>, T(0.999)),
                "a part");
        }
        const auto ratio = on_host(points.size(), [&](unsigned k) {
            return double{points[k][0] / (points[k][0] + points[k][1])};
        });
        EXPECT_TRUE(scale < 1 || fits(ratio, beta_law(alpha[0], alpha[1])));
    }
}

// A point of the sphere has a uniform height along any axis.
TYPED_TEST(Continuous, Directions) {
    using T = TypeParam;
    const double tolerance = sizeof(T) == 4 ? 3e-6 : 2e-15;
    const auto circle = drawn(wd::circle_distribution<T>());
    const auto sphere = drawn(wd::sphere_distribution<T>());
    for (const auto& x : circle) ASSERT_NEAR(std::hypot(x[0], x[1]), 1, tolerance);
    for (const auto& x : sphere) ASSERT_NEAR(std::hypot(x[0], x[1], x[2]), 1, tolerance);
    EXPECT_TRUE(fits(
        on_host(circle.size(),
                [&](unsigned k) { return std::atan2(double{circle[k][1]}, double{circle[k][0]}); }),
        uniform_law(-M_PI, M_PI)));
    const double axes[][3] = {{1, 0, 0}, {0, 0, 1}, {2.0 / 7, -3.0 / 7, 6.0 / 7}};
    for (const double* axis : axes) {
        EXPECT_TRUE(fits(on_host(sphere.size(),
                                 [&](unsigned k) {
                                     return axis[0] * sphere[k][0] + axis[1] * sphere[k][1] +
                                            axis[2] * sphere[k][2];
                                 }),
                         uniform_law(-1, 1)));
    }
}

template <template <class, class> class Distribution, class T, class... Arguments>
void expect_in_range(T lowest, T highest, Arguments... arguments) {
    const Distribution<T, wd::hardware> distribution(arguments...);
    ASSERT_TRUE(distribution.valid());
    for (const auto& values :
         {on_extreme_words(distribution), at_on_host(wd::stream<>(1), distribution, 50)}) {
        for (const T x : values)
            ASSERT_TRUE(x >= lowest && x <= highest)
                << x << " from " << typeid(distribution).name()
                << testing::PrintToString(std::vector<T>{arguments...});
    }
}

TYPED_TEST(Continuous, ExtremeParametersAndWordsStayInTheSupport) {
    using T = TypeParam;
    for (const T a : {T(0x1p-99), T(1e-5), T(1), T(1e20), most<T>}) {
        expect_in_range<wd::student_t_distribution>(-most<T>, most<T>, a);
        for (const T b : {T(0x1p-99), T(1), most<T>}) {
            expect_in_range<wd::gamma_distribution>(least<T>, most<T>, a, b);
            expect_in_range<wd::log_gamma_distribution>(-most<T>, most<T>, a, b);
            expect_in_range<wd::weibull_distribution>(least<T>, most<T>, a, b);
            expect_in_range<wd::fisher_f_distribution>(least<T>, most<T>, a, b);
            expect_in_range<wd::beta_distribution>(least<T>, std::nextafter(T(1), T(0)), a, b);
            expect_in_range<wd::truncated_normal_distribution>(-a, b, T(0), b, -a, b);
            expect_in_range<wd::truncated_normal_distribution>(a, a, T(0), T(1), a, a);
        }
    }
}

TYPED_TEST(Continuous, InvalidParametersGiveNan) {
    using T = TypeParam;
    const auto expect_nan = [](auto distribution) {
        EXPECT_FALSE(distribution.valid());
        EXPECT_TRUE(std::isnan(wd::at(wd::stream<>(1), distribution, 0)));
    };
    for (const T bad : {T(-1e-5), T(-1), T(NAN), T(-infinity)}) {
        expect_nan(wd::cauchy_distribution<T>(0, bad));
        expect_nan(wd::weibull_distribution<T>(bad));
        expect_nan(wd::student_t_distribution<T>(bad));
        expect_nan(wd::gamma_distribution<T>(bad));
        expect_nan(wd::log_gamma_distribution<T>(1, bad));
        expect_nan(wd::chi_squared_distribution<T>(bad));
        expect_nan(wd::beta_distribution<T>(1, bad));
        expect_nan(wd::fisher_f_distribution<T>(bad));
        expect_nan(wd::truncated_normal_distribution<T>(0, bad, -1, 1));
        expect_nan(wd::truncated_normal_distribution<T>(0, 1, 2, bad));
        expect_nan(wd::cauchy_distribution<T>(0, T(infinity)));
        expect_nan(wd::gamma_distribution<T>(T(infinity)));
        expect_nan(wd::weibull_distribution<T>(0));
        EXPECT_TRUE(std::isnan(wd::at(
            wd::stream<>(1), wd::dirichlet_distribution<T, 2>(wd::array<T, 2>{{1, bad}}), 0)[0]));
    }
}

static_assert(std::is_same_v<decltype(wd::cauchy_distribution(0.0f, 1))::result_type, float>);
static_assert(std::is_same_v<decltype(wd::gamma_distribution(1.0f, 1.0))::result_type, double>);

}  // namespace
