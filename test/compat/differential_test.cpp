// Seeded random scripts give the same values on the vendor's headers and on the drop-in.
#include <algorithm>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include <support/device.hpp>

#include "calls.hpp"

namespace calls {
namespace {

script random_script(engine state, call last_call, std::mt19937_64& random) {
    // cuRAND's MRG tables end at 2^51 subsequences.
    const auto number = [&](int bits) {
        return random() >> (64 - bits) >> random() % static_cast<unsigned>(bits);
    };
    script s{state, number(64), number(51), number(64), std::vector<step>(100), nullptr, false};
    for (step& next : s.steps) {
        next.what = static_cast<call>(random() % (static_cast<unsigned>(last_call) + 1));
        next.distance = number(next.what == call::skip ? 64 : 51);
#if !defined(__CUDACC__)
        // rocRAND 5.3 rounds this float from 53 bits. Later versions, and we, use the top 32.
        if (state == engine::sobol64 && next.what == call::uniform) next.what = call::raw;
#endif
    }
    return s;
}

// rocRAND cuts a spare double to a float, and makes an MRG's doubles from float uniforms.
bool vendor_keeps_doubles([[maybe_unused]] engine state, [[maybe_unused]] call made) {
#if defined(__CUDACC__)
    return true;
#else
    return state != engine::mrg32k3a && state != engine::mrg31k3p && made != call::normal_double &&
           made != call::log_normal_double;
#endif
}

bool is_single_normal(call made) {
    return made == call::normal || made == call::log_normal || made == call::normal_double ||
           made == call::log_normal_double;
}

// A GPU's own log has an absolute error near 1, which the root magnifies in the smallest radii.
double tolerance(engine state, call made, bool on_device) {
    if (made <= call::uniform_double || (made >= call::raw4 && made <= call::uniform4_double))
        return 0;
    // rocRAND's inverse CDF is coarse.
    if (state >= engine::lfsr113 && is_single_normal(made)) return 0.03;
    const bool doubles = (made >= call::normal_double && made <= call::log_normal2_double) ||
                         made >= call::normal4_double;
    if (doubles && vendor_keeps_doubles(state, made)) return 1e-12;
    return on_device ? 1e-3 : 1e-5;
}

testing::AssertionResult are_same_from(std::size_t first, const script& s, bool on_device,
                                       const std::vector<result>& found,
                                       const std::vector<result>& expected) {
    for (std::size_t i = first; i < s.steps.size(); ++i) {
        for (int lane = 0; lane < 4; ++lane) {
            const double x = found[i].values[lane];
            const double y = expected[i].values[lane];
            if (std::abs(x - y) <=
                tolerance(s.state, s.steps[i].what, on_device) * (1 + std::abs(y)))
                continue;
            return testing::AssertionFailure()
                   << "step " << i << ", call " << static_cast<int>(s.steps[i].what) << ": " << x
                   << " and " << y;
        }
    }
    return testing::AssertionSuccess();
}

// The same steps, from another start, with the state replaced by the checkpoint halfway.
script resumed(script s) {
    ++s.offset;
    s.loads = true;
    return s;
}

// cuRAND does not know the flag of our spare for a log-normal.
void avoid_spare_log_normals([[maybe_unused]] script& s) {
#if defined(__CUDACC__)
    for (step& next : s.steps) {
        if (next.what == call::log_normal || next.what == call::log_normal_double)
            next.what = call::raw;
    }
#endif
}

// Each side saves a state in every other trial, and the other side resumes from its bytes.
void expect_same(engine state, call last_call) {
    std::mt19937_64 random(static_cast<unsigned>(state));
    for (int trial = 0; trial < 200; ++trial) {
        SCOPED_TRACE(trial);
        script s = random_script(state, last_call, random);
        if (trial < 2) s.seed = trial == 0 ? 0 : ~0ULL;
        const bool on_device = trial % 3 == 2 && support::has_device();
        const bool we_save = trial % 2 == 0;
        if (we_save) avoid_spare_log_normals(s);
        const auto saver = we_save ? drop_in::run : vendor::run;
        const auto loader = we_save ? vendor::run : drop_in::run;
        state_bytes checkpoint{};
        s.checkpoint = &checkpoint;
        const auto unbroken = loader(s, on_device);
        const auto saved = saver(s, on_device);
        if (saved.empty()) GTEST_SKIP() << "the installed library lacks this state";
        ASSERT_TRUE(are_same_from(0, s, on_device, unbroken, saved));
        ASSERT_TRUE(
            are_same_from(s.steps.size() / 2, s, on_device, loader(resumed(s), on_device), saved));
    }
}

TEST(Differential, Xorwow) { expect_same(engine::xorwow, call::log_normal2_double); }
TEST(Differential, Mrg32k3a) { expect_same(engine::mrg32k3a, call::log_normal2_double); }
TEST(Differential, Philox) { expect_same(engine::philox, call::log_normal4_double); }
TEST(Differential, Sobol32) { expect_same(engine::sobol32, call::skip); }
TEST(Differential, Sobol64) { expect_same(engine::sobol64, call::skip); }
#if defined(API_rocrand)
TEST(Differential, Mrg31k3p) { expect_same(engine::mrg31k3p, call::log_normal2_double); }
TEST(Differential, Lfsr113) { expect_same(engine::lfsr113, call::log_normal2_double); }
TEST(Differential, Threefry2x32) { expect_same(engine::threefry2x32, call::log_normal2_double); }
TEST(Differential, Threefry2x64) { expect_same(engine::threefry2x64, call::log_normal2_double); }
TEST(Differential, ScrambledSobol32) { expect_same(engine::scrambled_sobol32, call::skip); }
TEST(Differential, ScrambledSobol64) { expect_same(engine::scrambled_sobol64, call::skip); }
#endif

TEST(Differential, InnerNames) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const bool on_device = trial % 2 == 1 && support::has_device();
        const auto first = random();
        const auto second = random();
        const auto theirs = vendor::read_inner_names(first, second, on_device);
        const auto ours = drop_in::read_inner_names(first, second, on_device);
        if (theirs.empty()) GTEST_SKIP() << "the installed library lacks these names";
        ASSERT_NE(ours[0].line, 0);
        for (std::size_t i = 0; i < ours.size(); ++i) {
            EXPECT_NEAR(ours[i].value, theirs[i].value,
                        ours[i].tolerance * (1 + std::abs(theirs[i].value)))
                << "reading " << i << ", inner_names.hpp:" << ours[i].line;
        }
        ASSERT_FALSE(HasFailure()) << "trial " << trial;
    }
}

}  // namespace
}  // namespace calls
