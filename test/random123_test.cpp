// Compares our engines with Random123. It is included first, since its macros have the same names
// as our engines.
#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <gtest/gtest.h>

#include <wavedice/wavedice.hpp>

namespace {

template <unsigned Rounds>
void expect_same_blocks() {
    wavedice::mwc128x random(Rounds);
    for (int trial = 0; trial < 1000; ++trial) {
        const r123::Philox4x32::ctr_type counter{{random(), random() >> 2, random(), random()}};
        const r123::Philox4x32::key_type key{{random(), random()}};
        using wavedice::detail::join;
        wavedice::philox4x32_engine<Rounds> rng(join(key[0], key[1]), join(counter[2], counter[3]),
                                                4 * join(counter[0], counter[1]));
        for (const auto word : r123::Philox4x32_R<Rounds>()(counter, key)) ASSERT_EQ(rng(), word);
    }
}

TEST(Random123, PhiloxAgreesAtEachNumberOfRounds) {
    expect_same_blocks<1>();
    expect_same_blocks<7>();
    expect_same_blocks<10>();
    expect_same_blocks<16>();
}

// Key word i is the seed shifted by 64 i / words, and the subsequence is the counter's upper half.
template <class Engine, class Peer>
void expect_same_threefry() {
    using word = typename Engine::result_type;
    constexpr std::size_t words = Peer::ctr_type::static_size;
    constexpr std::size_t limb_words = std::min(8 / sizeof(word), words / 2);
    wavedice::mwc128x random(1);
    const wavedice::bits_distribution<std::uint64_t> bits;
    for (int trial = 0; trial < 1000; ++trial) {
        const std::uint64_t seed = trial == 0 ? 0 : bits(random);
        constexpr bool has_short_limbs = limb_words * sizeof(word) == 4;
        const std::uint64_t subsequence =
            trial == 0 ? 0 : bits(random) >> (has_short_limbs ? 32 : 0);
        const std::uint64_t block = trial == 0 ? 0 : bits(random) >> (has_short_limbs ? 32 : 2);
        typename Peer::ctr_type counter{};
        typename Peer::key_type key{};
        for (std::size_t i = 0; i < words; ++i) key[i] = static_cast<word>(seed >> 64 / words * i);
        for (std::size_t i = 0; i < limb_words; ++i) {
            counter[i] = static_cast<word>(block >> 32 * i);
            counter[words / 2 + i] = static_cast<word>(subsequence >> 32 * i);
        }
        Engine rng(seed, subsequence, words * block);
        for (const auto output : Peer()(counter, key)) ASSERT_EQ(rng(), output);
    }
}

TEST(Random123, ThreefryAgrees) {
    expect_same_threefry<wavedice::threefry2x32, r123::Threefry2x32>();
    expect_same_threefry<wavedice::threefry2x64, r123::Threefry2x64>();
    expect_same_threefry<wavedice::threefry4x32, r123::Threefry4x32>();
    expect_same_threefry<wavedice::threefry4x64, r123::Threefry4x64>();
    expect_same_threefry<wavedice::threefry_engine<4, std::uint64_t, 13>,
                         r123::Threefry4x64_R<13>>();
}

}  // namespace
