// Mistakes that stop the program. This file is built with WAVEDICE_CHECKS, and also as a debug
// build without it.
#include <gtest/gtest.h>
#include <unistd.h>

#include <wavedice/compat/dropin/rocrand_engines.hpp>

#include "support/kernels.hpp"

namespace {

using namespace support;

// A GPU reports an aborted kernel as a runtime error, which the helpers in namespace `support` turn
// into an exception. A GPU's printf writes to stdout, and a death test matches only stderr.
template <class Function>
void run_on_device(Function function) try {
    std::fflush(stdout);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    on_device(1, function);
} catch (const std::runtime_error&) {
    std::abort();
}

template <class Engine>
struct unseeded_draw {
    HOST_DEVICE auto operator()(unsigned /*id*/) const {
        Engine rng{};
        return rng();
    }
};

template <class Engine>
void expect_stop_if_unseeded() {
    EXPECT_DEATH(unseeded_draw<Engine>()(0), "never seeded");
    EXPECT_DEATH(run_on_device(unseeded_draw<Engine>()), "never seeded");
}

// A forked child could not use the parent's GPU.
class ChecksDeathTest : public testing::Test {
    void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

TEST_F(ChecksDeathTest, AnUnseededRecurrenceStops) {
    expect_stop_if_unseeded<wd::mwc128x>();
    expect_stop_if_unseeded<wd::xorwow>();
    expect_stop_if_unseeded<wd::mrg32k3a>();
    expect_stop_if_unseeded<wd::mrg31k3p>();
    expect_stop_if_unseeded<wd::taus_lcg>();
    expect_stop_if_unseeded<wd::lfsr113>();
}

// The arguments have mixed sizes, and there are more than the 7 that one call of AMD's library
// takes.
struct print_and_stop {
    HOST_DEVICE unsigned operator()(unsigned id) const {
        if (id == 0) {
            WAVEDICE_PRINT("%d %.3f %u %lld %c %llx %04d %.15g <%5s> 100%%", -1, 2.5, 4000000000U,
                           -5000000000LL, 'c', 0xabcdef012ULL, 7, 1e-300, "text");
            WAVEDICE_STOP("stopped");
        }
        return id;
    }
};

TEST_F(ChecksDeathTest, AKernelPrintsFormattedArgumentsBeforeItStops) {
    EXPECT_DEATH(
        run_on_device(print_and_stop()),
        "wavedice: -1 2\\.500 4000000000 -5000000000 c abcdef012 0007 1e-300 < text> 100%\n"
        ".*stopped");
}

template <class Source>
struct draw_and_index {
    Source source;
    bool by_index;

    HOST_DEVICE auto operator()(unsigned id) const {
        wd::philox4x32 rng(1);
        return by_index ? wd::at(wd::stream<>(1), source, id) : source(rng);
    }
};

template <class Distribution>
void expect_stop_only_if_invalid(Distribution good, Distribution bad, const char* message) {
    for (const bool by_index : {false, true}) {
        EXPECT_EQ(on_device(1, draw_and_index<Distribution>{good, by_index}).size(), 1U);
        const draw_and_index<Distribution> function{bad, by_index};
        EXPECT_DEATH(function(0), message);
        EXPECT_DEATH(run_on_device(function), message);
    }
}

TEST_F(ChecksDeathTest, AnInvalidDistributionStopsWithItsParameterAndValue) {
    expect_stop_only_if_invalid(wd::normal_distribution(0.0f, 1),
                                wd::normal_distribution(0.0f, -1.5f),
                                "stddev.*-1.5.*invalid parameters");
    expect_stop_only_if_invalid(wd::gamma_distribution(1.0f), wd::gamma_distribution(-3.0f),
                                "alpha.*-3.*invalid parameters");
    expect_stop_only_if_invalid(wd::uniform_int_distribution(1, 2),
                                wd::uniform_int_distribution(7, 5),
                                "a must not be above b.*5.*7.*invalid parameters");
    expect_stop_only_if_invalid(wd::bernoulli_mask_distribution(0.5f),
                                wd::bernoulli_mask_distribution(-1.0f),
                                "p.*-1.*invalid parameters");
}

TEST_F(ChecksDeathTest, OtherMistakesStop) {
    const wd::stream<> s(1);
    float numbers[] = {-1, 1};
    int counts[2] = {};
    EXPECT_DEATH(wd::poisson_distribution<int>(-1)(s.engine()),
                 "mean is -1, but must be finite and not negative");
    EXPECT_DEATH(wd::at(s, wd::categorical_distribution<float>(numbers, 2), 0), "negative weights");
    EXPECT_DEATH(wd::multinomial(s.engine(), -4, numbers + 1, 1, counts), "trials is -4");
    EXPECT_DEATH(wd::sobol_stream<std::uint32_t>(nullptr, 0).engine(0), "past the stream's last");
    EXPECT_DEATH(wd::permutation(s, 5)(5), "permutation does not have");
    EXPECT_DEATH(wd::brownian_bridge(numbers + 1, numbers + 1, 1, numbers + 1), "overlaps");
}

// Each kind of distribution, and then the drop-in.
struct draws_with_bad_data {
    HOST_DEVICE bool operator()(unsigned kind) const {
        using wd::detail::is_nan;
        const wd::stream<> s(1);
        const float reals[] = {-1};
        const int integers[] = {9};
        if (kind == 0)
            return is_nan(
                wd::at(s, wd::per_element<wd::exponential_distribution<float>>(&reals[0]), 0));
        if (kind == 1)
            return is_nan(wd::at(s, wd::per_element<wd::gamma_distribution<float>>(&reals[0]), 0));
        if (kind == 2)
            return wd::at(s, wd::per_element<wd::uniform_int_distribution<int>>(&integers[0], 1),
                          0) == INT32_MAX;
        if (kind == 3)
            return wd::at(s,
                          wd::per_element<wd::categorical_distribution<float>>(
                              wd::rows{&reals[0], 1}, 1),
                          0) == UINT32_MAX;
        rocrand_state_xorwow state(1, 0, 0);
        const auto poisson = wd::compat::poisson_at(wd::detail::not_a_number<double>());
        return wd::compat::native<1>(poisson, &state)[0] == UINT32_MAX;
    }
};

TEST_F(ChecksDeathTest, BadElementsStopOnlyIfTheMacroIsSet) {
#if defined(WAVEDICE_CHECKS)
    for (unsigned kind = 0; kind < 5; ++kind)
        EXPECT_DEATH(draws_with_bad_data()(kind), "wavedice: a .*draw");
#else
    EXPECT_EQ(on_host(5, draws_with_bad_data()), std::vector<unsigned char>(5, 1));
#endif
}

}  // namespace
