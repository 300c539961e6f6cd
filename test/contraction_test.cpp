// When the parameters are literals, a compiler simplifies more, and may then contract operations
// into an fma that it otherwise could not. Portable values must be the same either way.
#include <gtest/gtest.h>

#include <wavedice/sobol_directions.hpp>
#include <wavedice/wavedice.hpp>

namespace {

namespace wd = wavedice;

template <class T>
T hidden(T value) {
    const volatile T copy = value;
    return copy;
}

template <class Distribution, class Engine, class Real>
[[gnu::always_inline]] inline int differences(Engine rng, Real a, Real b) {
    Engine twin = rng;
    Distribution literal(a, b);
    Distribution opaque(hidden(a), hidden(b));
    int count = 0;
    for (int i = 0; i < 10'000; ++i) count += literal(rng) != opaque(twin) ? 1 : 0;
    return count;
}

template <class Real, class Engine>
void expect_same_values(Engine rng) {
    using normal = wd::normal_distribution<Real, wd::portable>;
    using lognormal = wd::lognormal_distribution<Real, wd::portable>;
    const Real product = hidden(Real(0.7)) * hidden(Real(1.3));
    EXPECT_EQ(differences<normal>(rng, Real(5), Real(1)), 0);
    EXPECT_EQ(differences<normal>(rng, product, Real(1)), 0);
    EXPECT_EQ(differences<lognormal>(rng, hidden(Real(0.3)), wd::detail::ln_2<Real>), 0);
    EXPECT_EQ(differences<wd::uniform_real_distribution<Real>>(rng, Real(0), Real(1)), 0);
    EXPECT_EQ(differences<wd::uniform_real_distribution<Real>>(rng, Real(0.1), product), 0);
}

TEST(Contraction, LeavesPortableValuesAlone) {
    const auto directions = wd::sobol_directions<std::uint32_t>(2);
    expect_same_values<float>(wd::sobol32(&directions[32]));
    expect_same_values<double>(wd::sobol32(&directions[32]));
    expect_same_values<float>(wd::mwc128x(1));
    expect_same_values<double>(wd::mwc128x(1));
}

}  // namespace
