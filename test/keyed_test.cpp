// Engines for labels, and children of engines.
#include <set>
#include <sstream>

#include <wavedice/io.hpp>

#include "support/fills.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

static_assert(std::is_trivially_copyable_v<wd::keyed> &&
              std::is_trivially_default_constructible_v<wd::keyed>);
static_assert(!std::is_constructible_v<wd::keyed, int, int, double>);

// Four words of each of 8 blocks, from keys that differ by 1 in the seed or in one label.
struct neighbouring_keys {
    unsigned varied;

    HOST_DEVICE std::uint32_t operator()(unsigned k) const {
        const unsigned key = k / 32;
        wd::keyed rng(varied == 0 ? key : 0, varied == 1 ? key : 0, varied == 2 ? key : 0);
        rng.discard(k % 32);
        return rng();
    }
};

TEST(Keyed, NeighbouringKeysAreIndependent) {
    for (unsigned varied = 0; varied < 3; ++varied)
        EXPECT_TRUE(are_independent_words(on_device(1 << 16, neighbouring_keys{varied}), 64))
            << varied;
}

TEST(Keyed, DrawsNeverMeetAnotherKeysOrPhiloxs) {
    std::set<std::uint64_t> seen;
    const wd::bits_distribution<std::uint64_t> bits;
    for (unsigned key = 0; key < 512; ++key) {
        wd::keyed rng(key / 64, key / 8 % 8, key % 8);
        wd::philox4x32 plain(key / 64, key % 64);
        for (int i = 0; i < 32; ++i) seen.insert({bits(rng), bits(plain)});
    }
    EXPECT_EQ(seen.size(), 512U * 64);
}

TEST(Keyed, SkipsBatchesAndSavedStatesFollowItsDraws) {
    wd::keyed stepped(5, ~std::uint64_t{0}, 7);
    for (unsigned n = 0; n < 20; ++n, stepped()) {
        wd::keyed skipped(5, ~std::uint64_t{0}, 7);
        skipped.discard(n / 2);
        skipped.discard(n - n / 2);
        EXPECT_EQ(skipped, stepped);
        std::stringstream text;
        wd::keyed loaded(0);
        text << stepped;
        ASSERT_TRUE(text >> loaded);
        for (const std::uint32_t word : skipped.next<6>()) EXPECT_EQ(loaded(), word);
    }
    std::stringstream released;
    released << wd::keyed(1, 2, 3);
    EXPECT_EQ(released.str(),
              "wavedice-1:0000000e:00000001:00000000:00000002:00000000:00000003:00000000:00000000:"
              "00000000:a7b7dc0e");
    wd::keyed wrapped = stepped;
    wrapped.discard(std::uint64_t{1} << 58);
    EXPECT_EQ(wrapped, stepped);
    EXPECT_EQ(wrapped.next<9>(), stepped.next<9>());
}

TEST(Keyed, ACachedValueStaysWithItsKey) {
    wd::normal_distribution<float> shared;
    for (unsigned key = 0; key < 27; ++key) {
        wd::keyed rng(key % 3, key / 3 % 3, key / 9);
        const float fresh = wd::normal_distribution<float>()(wd::keyed(rng));
        EXPECT_EQ(shared(rng), fresh);
    }
}

TEST(UnorderedPair, IsSymmetricAndTellsPairsApart) {
    const std::uint64_t numbers[] = {0, 1, 2, 0xffffffff, 1ULL << 32, (1ULL << 32) + 1, ~0ULL};
    std::set<std::uint64_t> labels;
    for (const std::uint64_t i : numbers) {
        for (const std::uint64_t j : numbers) {
            EXPECT_EQ(wd::unordered_pair(i, j), wd::unordered_pair(j, i));
            labels.insert(wd::unordered_pair(i, j));
        }
    }
    EXPECT_EQ(labels.size(), 28U);
    EXPECT_EQ(wd::unordered_pair(7, 3U), wd::unordered_pair(std::size_t{3}, std::size_t{7}));
}

// The first words of a parent's two children, of a grandchild, and of the parent afterwards.
template <class Engine>
struct family {
    HOST_DEVICE wd::array<std::uint32_t, 4> operator()(unsigned id) const {
        Engine parent(id);
        Engine first = wd::split(parent);
        Engine second = wd::split(parent);
        const wd::bits_distribution<std::uint32_t> bits;
        return {{bits(wd::split(first)), bits(first), bits(second), bits(parent)}};
    }
};

template <class Engine>
void expect_independent_family() {
    const auto families = on_device(1 << 13, family<Engine>());
    EXPECT_TRUE(are_same(families, on_host(1 << 13, family<Engine>())));
    EXPECT_TRUE(are_independent_words(
        on_host(1 << 15, [&](unsigned k) { return families[k / 4][k % 4]; }), 8));
}

TEST(Split, ChildrenAreIndependent) {
    expect_independent_family<wd::keyed>();
    expect_independent_family<wd::philox4x32>();
    expect_independent_family<wd::mwc128x>();
    expect_independent_family<wd::xorwow>();
#if !defined(SHORT_BUILD)
    expect_independent_family<wd::threefry2x32>();
    expect_independent_family<wd::threefry4x64>();
    expect_independent_family<wd::mrg32k3a>();
    expect_independent_family<wd::mrg31k3p>();
    expect_independent_family<wd::lfsr113>();
    expect_independent_family<wd::taus_lcg>();
#endif
}

// The first words of two kinds of engine from neighbouring keys, and of the keys' own engines.
struct engines_from_keys {
    HOST_DEVICE wd::array<std::uint32_t, 4> operator()(unsigned id) const {
        wd::keyed source(7, id / 64, id % 64);
        const std::uint32_t first_word = wd::keyed(source)();
        auto recurrence = wd::make_engine<wd::mwc128x>(source);
        return {
            {first_word, recurrence(), recurrence(), wd::make_engine<wd::philox4x32>(source)()}};
    }
};

TEST(MakeEngine, IsIndependentOfItsSourceAndOfOtherKeys) {
    const auto words = on_device(1 << 13, engines_from_keys());
    EXPECT_TRUE(are_same(words, on_host(1 << 13, engines_from_keys())));
    EXPECT_TRUE(are_independent_words(
        on_host(1 << 15, [&](unsigned k) { return words[k / 4][k % 4]; }), 8));
}

TEST(MakeEngine, TakesFourWordsAsSplitDoes) {
    wd::threefry2x64 source(3);
    wd::threefry2x64 parent = source;
    EXPECT_EQ(wd::make_engine<wd::threefry2x64>(source), wd::split(parent));
    EXPECT_EQ(source, wd::threefry2x64(3, 0, 2));
    EXPECT_EQ(wd::make_engine<wd::mwc128x>(wd::keyed(1, 2, 3)).state(),
              (wd::array<std::uint32_t, 4>{{0x34472889, 0x36c04d3f, 0x69f470a0, 0xd6c501f2}}));
}

}  // namespace
