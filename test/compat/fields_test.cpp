// Programs that reach into a state: its fields, its member functions and its saved bytes.
#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/rocrand_kernel.h>

#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <wavedice/compat/upgrade.hpp>
#include <wavedice/sobol_directions.hpp>

namespace {

namespace wd = wavedice;

std::vector<unsigned> words_of(uint4 v) { return {v.x, v.y, v.z, v.w}; }

TEST(DropInFields, HaveRocrandsSizes) {
    EXPECT_EQ(sizeof(rocrand_state_xorwow), 48U);
    EXPECT_EQ(sizeof(rocrand_state_philox4x32_10), 64U);
    EXPECT_EQ(sizeof(rocrand_state_lfsr113), 32U);
    EXPECT_EQ(sizeof(rocrand_state_scrambled_sobol32), 140U);
    EXPECT_EQ(sizeof(rocrand_state_scrambled_sobol64), 536U);
    EXPECT_EQ(alignof(rocrand_state_threefry2x64_20), alignof(ulonglong2));
    EXPECT_EQ(alignof(rocrand_state_threefry4x32_20), alignof(uint4));
    EXPECT_EQ(alignof(rocrand_state_threefry4x64_20), alignof(ulonglong4));
}

TEST(DropInFields, ShowXorwowsWordsThroughACast) {
    hipRandState_t state;
    hiprand_init(1234, 5, 7, &state);
    const auto* fields = reinterpret_cast<const hiprandStateXORWOW_t::xorwow_state*>(&state);
    const unsigned* x = fields->x;
    auto copy = wd::xorwow::from_state({{x[0], x[1], x[2], x[3], x[4], fields->d}});
    EXPECT_EQ(copy(), 1032277022U);
}

TEST(DropInFields, AreOpenToASubclass) {
    struct subclass : rocrand_device::philox4x32_10_engine {
        using philox4x32_10_engine::philox4x32_10_engine;
        philox4x32_10_state fields() const { return m_state; }
    };
    const auto fields = subclass(0x100000002, 3, 4 * 5 + 1).fields();
    EXPECT_EQ(words_of(fields.counter), (std::vector{5U, 0U, 3U, 0U}));
    EXPECT_EQ(words_of(fields.result), words_of(curand_Philox4x32_10(fields.counter, {2, 1})));
    EXPECT_EQ(fields.substate, 1U);
}

TEST(DropInFields, SetByHandGivePhiloxsStream) {
    curandStatePhilox4_32_10_t state{};
    state.ctr = {~0U, ~0U, ~0U, 6};
    state.key = {2, 1};
    state.output = {10, 11, 12, 13};
    state.STATE = 3;
    const uint4 next = curand_Philox4x32_10({0, 0, 0, 7}, state.key);
    EXPECT_EQ(words_of(curand4(&state)), (std::vector{13U, next.x, next.y, next.z}));
    EXPECT_EQ(words_of(state.ctr), (std::vector{0U, 0U, 0U, 7U}));
    EXPECT_EQ(words_of(state.output), words_of(next));
}

// The counter's lower half carries into the subsequence after 2^64 blocks, or 2^32 for 2x32.
template <class State>
void expect_native_outputs_across_a_carry() {
    using engine = wd::compat::engine_of<State>;
    auto words = engine(0x123456789abcdef, 5).state();
    for (std::size_t i = 2; i < 2 + (words.size() - 3) / 2; ++i) words[i] = ~0U;
    auto native = engine::from_state(words);
    State state;
    state.set_engine(native);
    for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(state.next(), native());
        EXPECT_EQ(state.next2().y, native.template next<2>()[1]);
        EXPECT_EQ(state.next4().z, native.template next<4>()[2]);
    }
}

TEST(DropInFields, CarryAsTheNativeEnginesDo) {
    expect_native_outputs_across_a_carry<rocrand_state_philox4x32_10>();
    expect_native_outputs_across_a_carry<rocrand_state_threefry2x32_20>();
    expect_native_outputs_across_a_carry<rocrand_state_threefry2x64_20>();
    expect_native_outputs_across_a_carry<rocrand_state_threefry4x32_20>();
    expect_native_outputs_across_a_carry<rocrand_state_threefry4x64_20>();
}

TEST(DropInFields, MayPointToSharedVectors) {
    const auto directions = wd::sobol_directions<unsigned>(2);
    rocrand_device::scrambled_sobol32_engine<true> state(directions.data() + 32, 0xabc, 3);
    EXPECT_LT(sizeof(state), 32U);
    state.discard_stride(64);
    EXPECT_EQ(state(), wd::sobol32(directions.data() + 32, 67)() ^ 0xabc);
}

// A word stands for the middle of its cell, and the normal CDF is erfc(-z / sqrt 2) / 2.
TEST(DropInStateless, InvertsTheNormalCdfInDoubles) {
    const auto cdf = [](double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; };
    EXPECT_NEAR(cdf(_curand_normal_icdf_double(1U << 30)), 0.25 + 0x1p-33, 1e-14);
    EXPECT_NEAR(cdf(_curand_normal_icdf_double(7ULL << 61)), 0.875, 1e-14);
    EXPECT_NEAR(cdf(rocrand_device::detail::normal_distribution_double(7ULL << 61)), 0.875, 1e-14);
    EXPECT_NEAR(cdf(rocrand_device::detail::normal_distribution(1U << 30)), 0.25, 1e-6);
}

template <class State>
void expect_resumes(const char* name, const std::string& hex, float normal, double log_normal,
                    unsigned long long raw_hash) {
    SCOPED_TRACE(name);
    ASSERT_EQ(hex.size(), 2 * wd::compat::size_in_version_0_1<State>);
    std::vector<unsigned char> misaligned(1);
    for (std::size_t i = 0; i < hex.size(); i += 2)
        misaligned.push_back(static_cast<unsigned char>(std::stoul(hex.substr(i, 2), nullptr, 16)));
    auto state = wd::compat::from_version_0_1<State>(&misaligned[1]);
    EXPECT_EQ(rocrand_normal(&state), normal);
    EXPECT_EQ(rocrand_log_normal_double(&state, 1, 0.5), log_normal);
    unsigned long long hash = 0;
    for (int i = 0; i < 9; ++i) hash = hash * 31 + rocrand(&state);
    EXPECT_EQ(hash, raw_hash);
}

TEST(DropInUpgrade, ResumesTheStatesOfTheFirstRelease) {
#define SAVED(State, ...) expect_resumes<State>(#State, __VA_ARGS__);
#include "saved_by_0_1.inc"
}

}  // namespace
