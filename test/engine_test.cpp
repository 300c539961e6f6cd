// The requirements that every engine must meet.
#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "support/engines.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace support {

template <class Engine>
struct neighbours {
    bool by_seed;

    HOST_DEVICE auto operator()(unsigned id) const {
        Engine rng = by_seed ? Engine(id) : Engine(0, id);
        return wd::draw<8>(wd::bits_distribution<>(), rng);
    }
};

template <class Engine>
testing::AssertionResult is_healthy(Engine rng) {
    std::vector<std::uint32_t> words(1 << 14);
    for (std::uint32_t& word : words) word = wd::bits_distribution<>()(rng);
    return are_independent_words(words, 16);
}

template <class Engine>
__device__ Engine global_engine;

template <class Engine>
__global__ void draw_from_global(engine_maker<Engine> make, typename Engine::result_type* out) {
    global_engine<Engine> = make(3);
    *out = global_engine<Engine>();
}

template <class Case>
class Engine : public testing::Test {
protected:
    auto make(std::uint64_t offset = 0) const { return source_.host(0, offset)(3); }
    const auto& source() const { return source_; }

private:
    engine_source<typename Case::type> source_;
};
TYPED_TEST_SUITE(Engine, all_engines, case_names);

TYPED_TEST(Engine, IsSmallAndTrivial) {
    using engine = typename TypeParam::type;
    EXPECT_LE(sizeof(engine), TypeParam::most_bytes);
    EXPECT_TRUE(std::is_trivially_copyable_v<engine>);
    EXPECT_TRUE(std::is_trivially_default_constructible_v<engine>);
    const device_vector<typename engine::result_type> out(1);
    launch(draw_from_global<engine>, 1, 1, this->source().device(0, 9), out.data());
    EXPECT_EQ(out.to_host()[0], this->make(9)());
}

TYPED_TEST(Engine, DiscardsAsItDrawsFromEveryPhase) {
    for (const unsigned phase : {0U, 1U, 2U, 3U}) {
        auto drawn = this->make(phase);
        for (unsigned n = 0; n <= 1030; ++n) {
            auto skipped = this->make(phase);
            skipped.discard(n);
            ASSERT_TRUE(skipped == drawn) << phase << " + " << n;
            ASSERT_TRUE(this->make(phase + n) == drawn);
            ASSERT_EQ(first_outputs(skipped), first_outputs(drawn));
            drawn();
            ASSERT_TRUE(skipped != drawn);
        }
    }
}

// Together with the test above, this proves every jump by induction, since each distance is the sum
// of two smaller ones.
TYPED_TEST(Engine, AddsUpItsSkips) {
    for (int shift = 0; shift < 64; ++shift) {
        for (std::uint64_t digit = 1; digit < 32 && digit << shift >> shift == digit; ++digit) {
            auto in_parts = this->make((digit << shift) - 1);
            in_parts();
            ASSERT_TRUE(in_parts == this->make(digit << shift)) << digit << " << " << shift;
            ASSERT_EQ(first_outputs(in_parts), first_outputs(this->make(digit << shift)));
        }
    }
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const std::uint64_t a = random() >> (1 + trial % 63);
        const std::uint64_t b = random() >> 1;
        auto in_parts = this->make(a);
        in_parts.discard(b);
        ASSERT_EQ(first_outputs(in_parts), first_outputs(this->make(a + b))) << a << " + " << b;
    }
}

TYPED_TEST(Engine, ResumesFromAByteCopy) {
    auto original = this->make(5);
    original();
    unsigned char bytes[sizeof(original)];
    std::memcpy(bytes, &original, sizeof(bytes));
    typename TypeParam::type copy;
    std::memcpy(&copy, bytes, sizeof(bytes));
    EXPECT_TRUE(copy == original);
    EXPECT_EQ(first_outputs(copy), first_outputs(original));
}

TYPED_TEST(Engine, GivesBatchesAsItDrawsFromEveryPhase) {
    using bits = wd::bits_distribution<typename TypeParam::type::result_type>;
    for (const std::uint64_t offset : {0x0ULL, 0x1ULL, 0xfffffffdULL, 0xfffffffffffffffeULL}) {
        auto batched = this->make(offset);
        auto single = batched;
        for (const auto output : wd::draw<7>(bits(), batched))
            ASSERT_EQ(output, bits()(single)) << offset;
        EXPECT_TRUE(batched == single);
    }
}

template <class Case>
class SeededEngine : public testing::Test {};
TYPED_TEST_SUITE(SeededEngine, pseudo_random_engines, case_names);

struct batch_matches_steps {
    HOST_DEVICE bool operator()(unsigned id) const {
        wd::mwc128x batched(1, id);
        wd::mwc128x stepped = batched;
        bool is_equal = true;
        for (const std::uint32_t output : batched.next<7>()) is_equal &= output == stepped();
        return is_equal && batched == stepped;
    }
};

TEST(Mwc128x, ABatchGivesItsSteps) {
    EXPECT_EQ(on_device(4096, batch_matches_steps()), std::vector<unsigned char>(4096, 1));
}

TYPED_TEST(SeededEngine, KeepsItsSavedForm) {
    using engine = typename TypeParam::type;
    constexpr std::uint64_t subsequence = 0xfedcba9876543210;
    engine rng(0x0123456789abcdef, subsequence, 6);
    if constexpr (subsequence > wd::detail::engine_traits<engine>::last_subsequence) {
        EXPECT_TRUE(is_golden(TypeParam::name() + " past the last subsequence", {rng(), rng()}));
        rng = engine(0x0123456789abcdef, 0, 6);
        rng.discard_subsequences(subsequence);
    }
    std::vector<std::uint32_t> words(sizeof(rng) / 4);
    std::memcpy(words.data(), &rng, sizeof(rng));
    if (!std::has_unique_object_representations_v<decltype(rng)>) words.pop_back();  // padding
    EXPECT_TRUE(is_golden(TypeParam::name() + "_bytes", to_bits(words)));
}

TYPED_TEST(SeededEngine, UsesEveryBitOfItsArguments) {
    using engine = typename TypeParam::type;
    std::set<std::uint64_t> seen;
    const auto is_new = [&](engine rng) {
        return seen.insert(wd::bits_distribution<std::uint64_t>()(rng)).second;
    };
    EXPECT_TRUE(is_new(engine(0)));
    for (std::uint64_t bit = 1; bit != 0; bit <<= 1) {
        EXPECT_TRUE(is_new(engine(bit))) << bit;
        EXPECT_TRUE(is_new(engine(3, 0, bit))) << bit;
        EXPECT_TRUE(is_new(engine(0, bit))) << bit;
    }
}

TYPED_TEST(SeededEngine, HasIndependentNeighbouringSeedsAndSubsequences) {
    for (const bool by_seed : {true, false}) {
        const auto threads = on_device(65536, neighbours<typename TypeParam::type>{by_seed});
        for (int output = 0; output < 8; ++output) {
            std::vector<std::uint32_t> words;
            words.reserve(threads.size());
            for (const auto& thread : threads) words.push_back(thread[output]);
            EXPECT_TRUE(are_independent_words(words, 512))
                << (by_seed ? "seeds" : "subsequences") << ", output " << output;
        }
    }
}

TYPED_TEST(SeededEngine, HasNoDegenerateSeed) {
    for (const std::uint64_t seed : {0x0ULL, 0xAAAAAAAA55555555ULL, 0xffffffffffffffffULL}) {
        typename TypeParam::type rng(seed, seed);
        EXPECT_TRUE(is_healthy(rng)) << seed;
    }
}

// A draw from an uninitialised engine must not hang. An all-zero state stops the program: see
// checks_test.cpp.
TYPED_TEST(SeededEngine, CannotHangWhenUnassigned) {
    for (const int byte : {0x01, 0xff, 0x5a}) {
        typename TypeParam::type rng;
        std::memset(static_cast<void*>(&rng), byte, sizeof(rng));
        rng.discard(~std::uint64_t{0});
        EXPECT_LE(wd::uniform_int_distribution<unsigned>(0, 3'000'000'000)(rng), 3'000'000'000U);
        EXPECT_LT(wd::poisson_distribution<>(50)(rng), 200U);
    }
}

TYPED_TEST(SeededEngine, DrivesTheStandardLibrary) {
    typename TypeParam::type rng(1);
    std::normal_distribution<double> normal;
    std::vector<double> values(1 << 16);
    for (double& value : values) value = normal(rng);
    EXPECT_TRUE(fits(values, normal_law(0, 1)));
}

template <class Case>
class RecurrenceEngine : public testing::Test {};
using recurrence_engines = testing::Types<mwc128x, xorwow, mrg32k3a, taus_lcg, mrg31k3p, lfsr113>;
TYPED_TEST_SUITE(RecurrenceEngine, recurrence_engines, case_names);

TYPED_TEST(RecurrenceEngine, RebuildsFromItsStateWords) {
    using engine = typename TypeParam::type;
    engine rng(9, 9);
    for (int i = 0; i < 1000; ++i, rng()) ASSERT_TRUE(engine::from_state(rng.state()) == rng);
}

TYPED_TEST(RecurrenceEngine, RepairsDegenerateStateWords) {
    using engine = typename TypeParam::type;
    // Among them are the MRG's moduli and the MWC's fixed point.
    for (const std::uint32_t fill :
         {0U, 1U, 4294967087U, 4294944443U, 2147483647U, 2147462579U, 0xffffffffU}) {
        for (const std::uint32_t fourth : {fill, 0xffcccc65U, 0xffcccc66U}) {
            typename engine::state_type state;
            std::fill(state.begin(), state.end(), fill);
            state[3] = fourth;
            auto rng = engine::from_state(state);
            auto skipped = rng;
            skipped.discard(1000);
            for (int i = 0; i < 1000; ++i) rng();
            EXPECT_TRUE(skipped == rng);
            EXPECT_TRUE(is_healthy(rng)) << fill << ", " << fourth;
        }
    }
}

template <class Case>
class SpacedEngine : public testing::Test {};
using spaced_engines = testing::Types<philox4x32, xorwow, mrg32k3a, mrg31k3p, lfsr113, threefry2x32,
                                      threefry2x64, threefry4x32>;
TYPED_TEST_SUITE(SpacedEngine, spaced_engines, case_names);

TYPED_TEST(SpacedEngine, AddsUpItsSubsequenceSkips) {
    using engine = typename TypeParam::type;
    for (int shift = 0; shift < 64; ++shift) {
        for (std::uint64_t digit = 1; digit < 128 && digit << shift >> shift == digit; ++digit) {
            if (digit << shift > wd::detail::engine_traits<engine>::last_subsequence) break;
            engine in_parts(1, (digit << shift) - 1, 3);
            in_parts.discard_subsequences(1);
            ASSERT_EQ(first_outputs(in_parts), first_outputs(engine(1, digit << shift, 3)));
        }
    }
}

TYPED_TEST(SpacedEngine, RunsIntoTheNextSubsequence) {
    using engine = typename TypeParam::type;
    const std::map<std::string, int> spacing_bits{
        {"philox4x32", 66}, {"xorwow", 67},       {"mrg32k3a", 76},     {"mrg31k3p", 72},
        {"lfsr113", 55},    {"threefry2x32", 33}, {"threefry2x64", 65}, {"threefry4x32", 66}};
    engine rng(1, 7);
    const int bits = spacing_bits.at(TypeParam::name());
    const std::uint64_t part = std::uint64_t{1} << std::min(bits, 63);
    for (int i = 0; i < 1 << std::max(bits - 63, 0); ++i) rng.discard(part - (i == 0 ? 6 : 0));
    for (int i = 0; i < 5; ++i) rng();
    rng.discard(0);
    rng();
    EXPECT_TRUE(rng == engine(1, 8));
    EXPECT_EQ(first_outputs(rng), first_outputs(engine(1, 8)));
}

template <class Case>
class Mrg : public testing::Test {};
using mrg_engines = testing::Types<mrg32k3a, mrg31k3p>;
TYPED_TEST_SUITE(Mrg, mrg_engines, case_names);

TYPED_TEST(Mrg, AddsUpItsSequenceSkips) {
    using engine = typename TypeParam::type;
    const auto after = [](std::uint64_t sequences, engine rng) {
        rng.discard_sequences(sequences);
        return rng;
    };
    const int subsequence_bits = std::is_same_v<engine, wd::mrg32k3a> ? 127 - 76 : 134 - 72;
    EXPECT_TRUE(after(1, engine(1)) == engine(1, std::uint64_t{1} << subsequence_bits));
    for (std::uint64_t n = 1; n >> 63 == 0; n *= 2)
        ASSERT_TRUE(after(n, after(n, engine(1))) == after(2 * n, engine(1)));
}

}  // namespace support
