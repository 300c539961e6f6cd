// The pseudo-random states of all three APIs, in kernels.
struct curandStateXORWOW;  // real code declares these before, or without, the headers
struct hiprandStateXORWOW;
struct rocrand_state_xorwow;

#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/rocrand_kernel.h>

#include <climits>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>

#include "../support/kernels.hpp"
#include "../support/statistics.hpp"

namespace support {

using std::uint64_t;
using six_outputs = wd::array<uint64_t, 6>;

// A state brings its own vendor's streams, so one spelling serves for all.
template <class State>
HOST_DEVICE State started(uint64_t seed, uint64_t subsequence, uint64_t offset) {
    State state;
    if constexpr (std::is_same_v<State, rocrand_state_lfsr113>) {
        const auto word = [=](int shift, unsigned least) {
            return static_cast<unsigned>(seed >> shift) | least;
        };
        rocrand_init(uint4{word(0, 2), word(8, 8), word(16, 16), word(32, 128)},
                     static_cast<unsigned>(subsequence), offset, &state);
    } else {
        rocrand_init(seed, subsequence, offset, &state);
    }
    return state;
}

template <class State>
struct six_from {
    uint64_t seed, subsequence, offset;

    HOST_DEVICE six_outputs operator()(unsigned /*id*/) const {
        auto state = started<State>(seed, subsequence, offset);
        return {{rocrand(&state), rocrand(&state), rocrand(&state), rocrand(&state),
                 rocrand(&state), rocrand(&state)}};
    }
};

// One of each kind of call, by each thread.
struct mixed_values {
    wd::array<double, 3> uniform;
    wd::array<double, 8> normal;
    wd::array<double, 3> log_normal;
    wd::array<double, 1> poisson;
};

template <class State>
struct mixed_draws {
    HOST_DEVICE mixed_values operator()(unsigned id) const {
        auto state = started<State>(0x1234567890abcdef, id, 1);
        const float2 pair = rocrand_normal2(&state);
        const double2 wide_pair = rocrand_normal_double2(&state);
        return {
            {{rocrand_uniform(&state), rocrand_uniform_double(&state), rocrand_uniform2(&state).y}},
            {{pair.x, pair.y, wide_pair.x, wide_pair.y, rocrand_normal(&state),
              rocrand_normal(&state), rocrand_normal_double(&state),
              rocrand_normal_double(&state)}},
            {{rocrand_log_normal(&state, 1, 0.25f), rocrand_log_normal(&state, 1, 0.25f),
              rocrand_log_normal_double(&state, 1, 0.25)}},
            {{static_cast<double>(rocrand_poisson(&state, 4001))}}};
    }
};

namespace {

template <class State>
six_outputs outputs(uint64_t seed, uint64_t subsequence, uint64_t offset) {
    return on_device(1, six_from<State>{seed, subsequence, offset})[0];
}

TEST(DropIn, GivesTheRecordedStreams) {
    struct recorded {
        std::string engine;
        uint64_t seed, subsequence, offset;
        six_outputs expected;
    };
    const std::vector<recorded> rows = {
#include "../data/vendor_outputs.inc"
    };
    const std::map<std::string, decltype(&outputs<curandState>)> engines{
        {"curand_philox4x32_10", outputs<curandStatePhilox4_32_10_t>},
        {"curand_xorwow", outputs<curandStateXORWOW_t>},
        {"curand_mrg32k3a", outputs<curandStateMRG32k3a_t>},
        {"rocrand_philox4x32_10", outputs<rocrand_state_philox4x32_10>},
        {"rocrand_xorwow", outputs<rocrand_state_xorwow>},
        {"rocrand_mrg32k3a", outputs<rocrand_state_mrg32k3a>},
        {"rocrand_mrg31k3p", outputs<rocrand_state_mrg31k3p>},
        {"rocrand_lfsr113", outputs<rocrand_state_lfsr113>},
        {"rocrand_threefry2x32_20", outputs<rocrand_state_threefry2x32_20>},
        {"rocrand_threefry2x64_20", outputs<rocrand_state_threefry2x64_20>}};
    ASSERT_EQ(rows.size(), 240U);
    for (const recorded& row : rows) {
        EXPECT_EQ(engines.at(row.engine)(row.seed, row.subsequence, row.offset), row.expected)
            << row.engine << " " << row.seed;
    }
}

TEST(DropIn, GivesThePublishedFourWordThreefry) {
    EXPECT_EQ(outputs<rocrand_state_threefry4x32_20>(0, 0, 0)[0], 0x9c6ca96a);
    EXPECT_EQ(outputs<rocrand_state_threefry4x64_20>(0, 0, 0)[0], 0x09218ebde6c85537U);
}

TEST(DropIn, GivesHiprandThePlatformsStreams) {
#if defined(__CUDACC__)
    EXPECT_EQ(outputs<hiprandState>(1234, 5, 7)[0], 3351265907U);
#else
    EXPECT_EQ(outputs<hiprandState>(1234, 5, 7)[0], 1032277022U);
#endif
}

TEST(DropIn, GivesThePhiloxBlock) {
    const uint4 block = curand_Philox4x32_10(make_uint4(0, 0, 0, 0), make_uint2(0, 0));
    EXPECT_EQ((std::vector{block.x, block.y, block.z, block.w}),
              (std::vector{1713891541U, 3781805453U, 3159862348U, 2600524760U}));
}

TEST(DropIn, KeepsCurandsLayout) {
    EXPECT_EQ(sizeof(curandStateXORWOW), 48U);
    EXPECT_EQ(sizeof(curandStateMRG32k3a), 48U);
    EXPECT_EQ(sizeof(curandStatePhilox4_32_10), 64U);
    EXPECT_EQ(offsetof(curandStateXORWOW, v), 4U);
    EXPECT_EQ(offsetof(curandStateMRG32k3a, s2), 12U);
    EXPECT_EQ(offsetof(curandStateXORWOW, boxmuller_extra_double), 40U);
    EXPECT_TRUE(std::is_trivial_v<curandStateXORWOW> &&
                std::is_trivial_v<curandStatePhilox4_32_10>);

    curandState state{7, {1, 0, 0, 0, 0}, 0, 0, 0, 0};
    EXPECT_EQ(curand(&state), 3U + 7 + 362437);
    curand_normal(&state);
    EXPECT_EQ(state.boxmuller_flag, 1);
    const float spare = state.boxmuller_extra;
    EXPECT_EQ(curand_normal(&state), spare);
}

TEST(DropIn, GivesALogNormalsSpareTheNewParameters) {
    auto state = started<curandState>(1, 0, 0);
    auto twin = state;
    curand_log_normal(&state, 0, 1);
    EXPECT_EQ(curand_log_normal(&state, 10, 2), curand_log_normal2(&twin, 10, 2).y);
}

TEST(DropIn, CountsNothingAtANegativeRate) {
    auto state = started<curandStatePhilox4_32_10>(1, 0, 0);
    for (const double rate : {-1e-3, -1e9, -HUGE_VAL}) {
        EXPECT_EQ(curand_poisson(&state, rate), 0U);
        EXPECT_EQ(curand_poisson4(&state, rate).w, 0U);
    }
    EXPECT_EQ(curand_poisson(&state, NAN), UINT_MAX);
}

template <class State>
testing::AssertionResult is_healthy(State state) {
    std::vector<std::uint32_t> words(1 << 14);
    for (auto& word : words)
        word = static_cast<std::uint32_t>(rocrand_uniform_double(&state) * 0xffff) * 0x10001;
    return are_independent_words(words, 16);
}

TEST(DropIn, RepairsTheSeedsThatZeroAState) {
    EXPECT_TRUE(is_healthy(started<curandStateMRG32k3a>(0xAAAAAAAA55555555, 0, 0)));
    EXPECT_TRUE(is_healthy(started<rocrand_state_mrg32k3a>(0xAAAAAAAA55555555, 0, 0)));
    EXPECT_TRUE(is_healthy(started<rocrand_state_mrg31k3p>(0xAAAAAAAA55555555, 0, 0)));
    rocrand_state_lfsr113 state;
    rocrand_init(uint4{1, 2, 3, 4}, 0, &state);
    EXPECT_TRUE(is_healthy(state));
}

template <class State>
class DropInState : public testing::Test {};
using states = testing::Types<curandStateXORWOW, curandStateMRG32k3a, curandStatePhilox4_32_10,
                              rocrand_state_xorwow, rocrand_state_mrg32k3a, rocrand_state_mrg31k3p,
                              rocrand_state_philox4x32_10, rocrand_state_lfsr113,
                              rocrand_state_threefry2x32_20, rocrand_state_threefry2x64_20,
                              rocrand_state_threefry4x32_20, rocrand_state_threefry4x64_20>;
TYPED_TEST_SUITE(DropInState, states);

template <int N>
void expect_law(const std::vector<mixed_values>& threads, wd::array<double, N> mixed_values::* kind,
                const law& expected) {
    for (int i = 0; i < N; ++i) {
        std::vector<double> values;
        values.reserve(threads.size());
        for (const mixed_values& thread : threads) values.push_back((thread.*kind)[i]);
        EXPECT_TRUE(is_in_support(values, expected)) << "call " << i;
        EXPECT_TRUE(fits(values, expected)) << "call " << i;
    }
}

TYPED_TEST(DropInState, FollowsTheExactLaws) {
    EXPECT_TRUE(std::is_trivially_copyable_v<TypeParam>);
    const auto threads = on_device(1 << 16, mixed_draws<TypeParam>{});
    expect_law(threads, &mixed_values::uniform, uniform_law(0, 1));
    expect_law(threads, &mixed_values::normal, normal_law(0, 1));
    expect_law(threads, &mixed_values::log_normal, lognormal_law(1, 0.25));
    expect_law(threads, &mixed_values::poisson, poisson_law(4001));
    const auto is_float = [](const mixed_values& v) {
        return v.normal[7] == static_cast<float>(v.normal[7]);
    };
    EXPECT_LE(std::count_if(threads.begin(), threads.end(), is_float), 2);
}

TYPED_TEST(DropInState, DropsItsSpareNormalsInASkip) {
    for (const uint64_t distance : {1U, 3U, 5U, 1025U}) {
        auto state = started<TypeParam>(5, 6, 0);
        rocrand_normal(&state);
        rocrand_normal_double(&state);
        auto fresh = started<TypeParam>(0, 0, 0);
        fresh.set_engine(state.engine());
        for (uint64_t i = 0; i < distance; ++i) rocrand(&fresh);
        skipahead(distance, &state);
        EXPECT_EQ(rocrand_normal(&state), rocrand_normal(&fresh));
        EXPECT_EQ(rocrand_normal_double(&state), rocrand_normal_double(&fresh));
    }
}

}  // namespace
}  // namespace support
