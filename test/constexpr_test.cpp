// A distribution built at compile time must equal the one that the host builds at run time.
#include <cmath>
#include <limits>

#include "support/distribution_list.hpp"
#include "support/fills.hpp"

namespace {

using namespace support;

template <class T>
class CompileTimeMath : public testing::Test {};
using reals = testing::Types<float, double>;
TYPED_TEST_SUITE(CompileTimeMath, reals);

// A random finite real. It often has few significant bits, so that rounding ties occur.
template <class T>
T random_real(wd::mwc128x& rng, int exponent_range) {
    const int digits =
        rng() % 2 == 0 ? std::numeric_limits<T>::digits : static_cast<int>(rng() % 30 % 24) + 1;
    const auto significand =
        static_cast<T>(wd::bits_distribution<std::uint64_t>()(rng) >> (64 - digits));
    const int exponent = wd::uniform_int_distribution<int>(-exponent_range, exponent_range)(rng);
    return std::ldexp(rng() % 2 == 0 ? significand : -significand, exponent - digits);
}

TYPED_TEST(CompileTimeMath, RoundsAsTheProcessorDoes) {
    using T = TypeParam;
    constexpr int widest = std::numeric_limits<T>::max_exponent;
    wd::mwc128x rng(1);
    for (int i = 0; i < 60'000; ++i) {
        const int range = i % 3 == 0 ? widest : 30;
        const T a = random_real<T>(rng, range);
        const T b = random_real<T>(rng, range);
        const T c = i % 5 == 0 && std::isfinite(a * b) ? -(a * b) : random_real<T>(rng, range);
        ASSERT_EQ(wd::detail::compile_time::fma(a, b, c), std::fma(a, b, c))
            << a << ' ' << b << ' ' << c;
        ASSERT_EQ(wd::detail::compile_time::sqrt(std::abs(a)), std::sqrt(std::abs(a))) << a;
    }
}

// Runs on the host, so that a kernel only has to copy the distribution.
template <class Distribution>
bytes draw_bytes(const Distribution& distribution) {
    return to_bytes(on_host(64, [&](unsigned id) { return distribution(wd::mwc128x(1, id)); }));
}

template <class Distribution>
void expect_constant_equals(const char* name, void (*copy_kernel)(void*),
                            const Distribution& expected) {
    const device_vector<unsigned char> memory(sizeof(Distribution));
    launch(copy_kernel, 1, 1, memory.data());
    Distribution constant = expected;
    std::memcpy(static_cast<void*>(&constant), memory.to_host().data(), sizeof(Distribution));
    EXPECT_TRUE(constant == expected && draw_bytes(constant) == draw_bytes(expected)) << name;
}

template <class Entry>
using constant_type = decltype(Entry::template make<wd::hardware>());

template <class Entry>
__constant__ const constant_type<Entry> constant_distribution =
    Entry::template make<wd::hardware>();

template <class Entry>
__global__ void copy_constant(void* out) {
    *static_cast<constant_type<Entry>*>(out) = constant_distribution<Entry>;
}

template <class Entry>
void expect_constant_initialization() {
    static_assert(Entry::template make<wd::hardware>().valid());
    expect_constant_equals(Entry::name, copy_constant<Entry>, Entry::template make<wd::hardware>());
}

TEST(ConstantMemory, GivesTheValuesOfADistributionBuiltOnTheHost) {
    for_each_entry([](auto entry) {
        if constexpr (!owns_memory<decltype(entry)>)
            expect_constant_initialization<decltype(entry)>();
    });
}

constexpr float infinity = std::numeric_limits<float>::infinity();

// Arguments and types that take other paths through a constructor than those of the list.
#define FOR_EACH_BOUNDARY_CASE(X)                                                          \
    X(real_bound, wd::uniform_int_distribution<int>(1, 6.0))                               \
    X(widest_uniform, wd::uniform_real_distribution<double, wd::open_open>(-1e308, 1e308)) \
    X(vendor_half, wd::normal_distribution<__half>(1, 2))                                  \
    X(zero_rate, wd::exponential_distribution<double>(0))                                  \
    X(narrow_poisson, wd::poisson_distribution<int>(4.5))                                  \
    X(rare_binomial, wd::binomial_distribution<int>(30, 0.01))                             \
    X(reflected_binomial, wd::binomial_distribution<>(~std::uint64_t{0}, 0.7))             \
    X(narrow_negative_binomial, wd::negative_binomial_distribution<int>(0.7, 0.3))         \
    X(large_shape, wd::log_gamma_distribution<double>(2.7))                                \
    X(portable_math, wd::chi_squared_distribution<float, wd::portable>(5))                 \
    X(infinite_degrees, wd::fisher_f_distribution<float>(3, infinity))                     \
    X(normal_tail, wd::truncated_normal_distribution<float>(0, 1, 2, infinity))            \
    X(bfloat16_rounding, wd::stochastic_rounding<wd::bfloat16>(1.3f))                      \
    X(forwarded_arguments, wd::complex_distribution<wd::normal_distribution<float>>(1.0f, 2.0f))

#define DEFINE_BOUNDARY_CASE(tag, ...)             \
    struct tag##_case {                            \
        static constexpr const char* name = #tag;  \
        template <class Math>                      \
        HOST_DEVICE static constexpr auto make() { \
            return __VA_ARGS__;                    \
        }                                          \
    };
FOR_EACH_BOUNDARY_CASE(DEFINE_BOUNDARY_CASE)

TEST(ConstantMemory, GivesTheValuesOfTheHostAtBoundaryParameters) {
#define EXPECT_BOUNDARY_CASE(tag, ...) expect_constant_initialization<tag##_case>();
    FOR_EACH_BOUNDARY_CASE(EXPECT_BOUNDARY_CASE)
}

static_assert(wd::categorical_distribution<double>(entries::sparse_weights, 5).valid());
static_assert(!wd::normal_distribution<float>(0, -1).valid());
static_assert(wd::gamma_distribution<>(2, 3).beta() == 3);
static_assert(wd::stream<>(1, 2, 3).offset == 3);

}  // namespace
