// A cached value belongs to the engine that made it. schedule_test.cpp has the kernels.
#include <random>

#include "support/engine_list.hpp"
#include "support/fills.hpp"

namespace {

using namespace support;

using caching_normal = wd::normal_distribution<float, wd::portable>;

template <class Engine>
wd::array<float, 2> get_first_pair(Engine rng) {
    return wd::draw<2>(caching_normal(), rng);
}

// make_engine(k) gives a different engine for each k. The second normal must survive up to
// max_gap_words other words.
template <class MakeEngine>
void expect_cache_follows_its_engine(MakeEngine make_engine, int max_gap_words) {
    const auto start = make_engine(1);
    SCOPED_TRACE(typeid(start).name());
    const auto pair = get_first_pair(start);
    const wd::bits_distribution<> word;
    for (int gap = 0; gap <= max_gap_words; ++gap) {
        caching_normal normal;
        auto rng = start;
        ASSERT_EQ(normal(rng), pair[0]);
        for (int i = 0; i < gap; ++i) word(rng);
        EXPECT_EQ(normal(rng), pair[1]) << "after " << gap << " words";
    }
    // Engine 1 is the same engine, rewound. The others may have drawn words of their own.
    for (const unsigned other : {1U, 0U, 2U, 129U, 257U, 385U, 513U, 65537U}) {
        for (int word_count = 0; word_count < (other == 1 ? 1 : 5); ++word_count) {
            caching_normal normal;
            auto rng = start;
            normal(rng);
            rng = make_engine(other);
            for (int i = 0; i < word_count; ++i) word(rng);
            const float expected = get_first_pair(rng)[0];
            EXPECT_EQ(normal(rng), expected) << "engine " << other << " after " << word_count;
        }
    }
}

template <class Engine>
void expect_cache_follows_seed_and_subsequence() {
    const int max_gap_words = wd::detail::engine_traits<Engine>::is_counter_based ? 9 : 2;
    expect_cache_follows_its_engine([](unsigned k) { return Engine(7, k, k % 3); }, max_gap_words);
    expect_cache_follows_its_engine([](unsigned k) { return Engine(7, k); }, max_gap_words);
    expect_cache_follows_its_engine([](unsigned k) { return Engine(k, 0, 3); }, max_gap_words);
}

TEST(CachedValues, ReachOnlyTheirEngine) {
#define EXPECT_FOR_ENGINE(name, bytes) expect_cache_follows_seed_and_subsequence<wd::name>();
    FOR_EACH_PSEUDO_RANDOM_ENGINE(EXPECT_FOR_ENGINE)
    expect_cache_follows_its_engine([](unsigned k) { return wd::keyed(7, k, 1); }, 9);
    expect_cache_follows_its_engine([](unsigned k) { return wd::keyed(7, 1, k); }, 9);
}

// A bit generator with no operator==. With a 32-bit Extra, it has padding.
template <class Extra>
struct bare_generator {
    std::uint64_t state;
    Extra increment;

    HOST_DEVICE static constexpr std::uint32_t min() { return 0; }
    HOST_DEVICE static constexpr std::uint32_t max() { return ~0U; }
    HOST_DEVICE std::uint32_t operator()() {
        return wd::detail::high(wd::detail::mix_bits(state += increment));
    }
};

// nvcc warns of an engine that only the host can call.
#if !defined(__NVCC__)
TEST(CachedValues, ReachOnlyTheirStandardEngine) {
    expect_cache_follows_its_engine([](unsigned k) { return std::mt19937(k); }, 2);
    expect_cache_follows_its_engine([](unsigned k) { return std::mt19937_64(k); }, 2);
    expect_cache_follows_its_engine([](unsigned k) { return std::minstd_rand(k + 1); }, 1);
}

// Its copies share their state, so reading outputs from a copy would consume them.
struct engine_reference {
    std::mt19937* engine;

    static constexpr std::uint32_t min() { return 0; }
    static constexpr std::uint32_t max() { return ~0U; }
    std::uint32_t operator()() const { return static_cast<std::uint32_t>((*engine)()); }
    void discard(unsigned count) const { engine->discard(count); }
    bool operator==(const engine_reference& other) const { return *engine == *other.engine; }
};

TEST(CachedValues, ConsumeNoOutputsOfAnAdapter) {
    std::mt19937 direct(1);
    std::mt19937 adapted(1);
    engine_reference reference{&adapted};
    caching_normal first;
    caching_normal second;
    for (int i = 0; i < 6; ++i) EXPECT_EQ(first(direct), second(reference));
    EXPECT_TRUE(direct == adapted && reference == engine_reference{&direct});
    reference.discard(1);
    EXPECT_FALSE(direct == adapted);
}
#endif

TEST(CachedValues, ReachOnlyTheirBitGenerator) {
    expect_cache_follows_its_engine(
        [](unsigned k) { return bare_generator<std::uint64_t>{k * 1000ULL, 1}; }, 0);
    expect_cache_follows_its_engine(
        [](unsigned k) { return bare_generator<std::uint32_t>{k * 1000ULL, 1}; }, 0);
}

template <class Engine>
void expect_cache_survives_any_discard() {
    for (const std::uint64_t offset : {1ULL, 2ULL, ~0ULL}) {
        Engine rng(3, 4);
        rng.discard(offset);
        const Engine start = rng;
        caching_normal normal;
        normal(rng);
        caching_normal copy = normal;
        rng.discard(std::uint64_t{1} << 31);
        EXPECT_EQ(normal(rng), get_first_pair(start)[1]);
        rng = start;
        EXPECT_EQ(copy(rng), get_first_pair(start)[0]);
    }
}

TEST(CachedValues, SurviveAnyGapOnACounterBasedEngine) {
    expect_cache_survives_any_discard<wd::philox4x32>();
    expect_cache_survives_any_discard<wd::threefry4x64>();
}

TEST(CachedValues, OfNarrowBitsSurviveAGapBetweenEachTwo) {
    wd::mwc128x rng(1);
    const std::uint32_t word = wd::mwc128x(rng)();
    wd::bits_distribution<std::uint8_t> bytes;
    for (int i = 0; i < 4; ++i, rng.discard(2)) EXPECT_EQ(bytes(rng), word >> 8 * i & 0xff);
}

struct draws_after_the_host {
    caching_normal normal;
    wd::mwc128x host_engine;

    HOST_DEVICE float operator()(unsigned id) const {
        caching_normal own = normal;
        wd::mwc128x rng = id == 0 ? host_engine : wd::mwc128x(1, id);
        return own(rng);
    }
};

TEST(CachedValues, FromTheHostReachOnlyTheThreadThatHasTheirEngine) {
    draws_after_the_host draws{{}, wd::mwc128x(1, 0)};
    draws.normal(draws.host_engine);
    EXPECT_EQ(on_device(64, draws), on_host(64, [](unsigned id) {
                  return get_first_pair(wd::mwc128x(1, id))[id == 0 ? 1 : 0];
              }));
}

TEST(CachedValues, AreNotKeptByAConstOrTemporaryFunctor) {
    wd::mwc128x twin(1);
    const auto all = wd::draw<10>(caching_normal(), twin);
    wd::mwc128x rng(1);
    caching_normal used;
    EXPECT_EQ(used(rng), all[0]);
    wd::mwc128x after_first = rng;
    const caching_normal& constant = used;
    EXPECT_EQ(constant(rng), all[2]);
    EXPECT_EQ(wd::draw<3>(constant, rng)[2], all[6]);
    EXPECT_EQ(caching_normal(used)(rng), all[8]);
    EXPECT_EQ(used(after_first), all[1]);
}

struct thermal_normal : caching_normal {
    HOST_DEVICE explicit thermal_normal(float temperature) : caching_normal(0, 2 * temperature) {}
};
struct six_sided : wd::uniform_int_distribution<int> {
    HOST_DEVICE six_sided() : uniform_int_distribution(1, 6) {}
};

template <class Derived>
void expect_one_sequence_of(Derived derived) {
    const wd::stream<> s(1);
    auto rng = s.engine();
    std::vector<typename Derived::result_type> drawn(9);
    for (auto& value : drawn) value = derived(rng);
    EXPECT_EQ(at_on_host(s, derived, 9), drawn);
    EXPECT_EQ(filled(s, derived, 9), drawn);
}

TEST(Subclass, AgreesWithItsDraws) {
    expect_one_sequence_of(thermal_normal(2));
    expect_one_sequence_of(six_sided());
    const wd::stream<> s(1);
    EXPECT_EQ(filled(s, wd::per_element<thermal_normal>(2.0f), 9),
              at_on_host(s, thermal_normal(2), 9));
}

struct folded_normal : caching_normal {
    template <class Engine>
    HOST_DEVICE float operator()(Engine& rng) const {
        return wd::detail::absolute(caching_normal::operator()(rng));
    }
};

TEST(Subclass, KeepsItsOwnOperator) {
    for (const float x : filled(wd::stream<>(1), folded_normal(), 99)) ASSERT_GE(x, 0);
}

}  // namespace
