// A generator never gives the same numbers twice.
#include <set>
#include <sstream>

#include <wavedice/io.hpp>

#include "support/fills.hpp"
#include "support/golden.hpp"

namespace {

using namespace support;
using wide_bits = wd::bits_distribution<std::uint64_t>;

template <class Engine, class... More>
std::vector<std::uint64_t> next_values(wd::generator<Engine>& gen, std::size_t n, More... more) {
    return written<std::uint64_t>(
        n, 0, [&](std::uint64_t* out) { gen.fill(wd::gpu{}, wide_bits(), out, n, more...); });
}

TEST(Generator, GoesOnWhereItsLastFillStopped) {
    wd::generator<> gen(7);
    EXPECT_EQ(next_values(gen, 5), at_on_host(wd::stream<>(7), wide_bits(), 5));
    std::vector<std::uint64_t> matrix(12);
    gen.fill(wd::cpu{}, wide_bits(), matrix.data(), wd::matrix_layout{2, 3, 4});
    EXPECT_EQ(matrix[9], wd::at(wd::stream<>(7), wide_bits(), 10));
    EXPECT_EQ(next_values(gen, 5), at_on_host(wd::stream<>(7), wide_bits(), 5, 11));
}

// Among so few values of 64 bits, a repeat has probability 1e-11.
TEST(Generator, SharesNothingBetweenCallsOrRanks) {
    std::vector<std::uint64_t> all;
    const auto add = [&](const std::vector<std::uint64_t>& more) {
        all.insert(all.end(), more.begin(), more.end());
    };
    for (unsigned rank = 0; rank < 4; ++rank) {
        wd::generator<> gen(7, rank);
        for (int round = 0; round < 2; ++round) {
            add(next_values(gen, 101));
            add(at_on_host(gen.split(), wide_bits(), 100));
            add(next_values(gen, 100, 50U));
            auto states = written<wd::philox4x32>(
                1000, 0, [&](auto* out) { gen.seed_states(wd::gpu{}, out, 1000); });
            for (auto& rng : states) all.push_back(wide_bits()(rng));
        }
    }
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
    EXPECT_TRUE(is_golden("generator", all));
}

TEST(Generator, KeepsShardsInStep) {
    wd::generator<> left(7);
    wd::generator<> right(7);
    auto joined = next_values(left, 3, 0U);
    for (const auto value : next_values(right, 6, 3U)) joined.push_back(value);
    EXPECT_EQ(joined, at_on_host(wd::stream<>(7), wide_bits(), 9));
    EXPECT_TRUE(left == right);
}

TEST(Generator, StaysPutWhenItRefuses) {
    wd::generator<> gen(7);
    std::uint64_t* const no_values = nullptr;
    wd::philox4x32* const no_states = nullptr;
    EXPECT_THROW(gen.fill(wd::gpu{}, wide_bits(), no_values, 5), std::invalid_argument);
    EXPECT_THROW(gen.seed_states(wd::gpu{}, no_states, 5), std::invalid_argument);
    EXPECT_TRUE(gen == wd::generator<>(7));
}

TEST(Generator, SavesAndLoadsAsItsStream) {
    wd::generator<> gen(7);
    gen.split();
    std::stringstream text;
    text << gen << ' ' << gen.current();
    wd::stream<> as_stream(0);
    wd::generator<> loaded;
    ASSERT_TRUE(text >> as_stream >> loaded);
    EXPECT_TRUE(loaded == gen && as_stream == gen.current());
}

TEST(Subsequences, PastTheLastAreRefusedUnlessHashed) {
    using short_stream = wd::stream<wd::threefry2x32>;
    const auto fill = [](auto s) { return filled(s, wide_bits(), 3); };
    EXPECT_NO_THROW(fill(short_stream(1, 0xffffffff)));
    EXPECT_THROW(fill(short_stream(1, 1ULL << 32)), std::invalid_argument);
    EXPECT_THROW(fill(short_stream(1, 1ULL << 32).after(wide_bits(), 5)), std::invalid_argument);
    EXPECT_THROW(fill(wd::stream<wd::lfsr113>(1, 1ULL << 58)), std::invalid_argument);
    wd::threefry2x32 states[2];
    EXPECT_THROW(wd::seed_states(wd::cpu{}, short_stream(1, 0xffffffff), states, 2),
                 std::invalid_argument);

    const short_stream folded = short_stream(1).fold_in(2).after(wide_bits(), 5);
    std::stringstream text;
    short_stream loaded(0);
    ASSERT_TRUE(text << folded && text >> loaded);
    EXPECT_EQ(fill(loaded), fill(folded));
}

}  // namespace
