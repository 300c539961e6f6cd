#include <sstream>
#include <stdexcept>

#include <wavedice/io.hpp>

#include "support/engines.hpp"

namespace support {

template <class Word>
struct two_points {
    const Word* directions;
    std::uint64_t offset;

    // Thread id reads dimension id.
    HOST_DEVICE wd::array<Word, 2> operator()(unsigned id) const {
        wd::sobol_engine<Word> points(directions + 8 * sizeof(Word) * id, offset);
        return {{points(), points()}};
    }
};

namespace {

template <class Word>
auto points_from(std::uint64_t offset, std::size_t dimensions) {
    const device_vector<Word> directions(wd::sobol_directions<Word>(dimensions));
    return on_device(dimensions, two_points<Word>{directions.data(), offset});
}

template <class Word>
std::uint64_t checksum_of_all_directions() {
    std::uint64_t sum = 0;
    for (const Word word : wd::sobol_directions<Word>(21201)) sum = sum * 1000003 + word;
    return sum;
}

// The checksums and the points are those of scipy.stats.qmc.Sobol.
TEST(Sobol, HasJoeAndKuosDirections) {
    EXPECT_EQ(checksum_of_all_directions<std::uint32_t>(), 6574473047184733605U);
    EXPECT_EQ(checksum_of_all_directions<std::uint64_t>(), 6727206912927622431U);
}

TEST(Sobol, StartsWithTheKnownPoints) {
    const unsigned eighths[8][4] = {{0, 0, 0, 0}, {4, 4, 4, 4}, {6, 2, 2, 2}, {2, 6, 6, 6},
                                    {3, 3, 5, 7}, {7, 7, 1, 3}, {5, 1, 7, 5}, {1, 5, 3, 1}};
    for (unsigned n = 0; n < 8; ++n) {
        const auto narrow = points_from<std::uint32_t>(n, 4);
        const auto wide = points_from<std::uint64_t>(n, 4);
        for (unsigned d = 0; d < 4; ++d) {
            EXPECT_EQ(narrow[d][0], eighths[n][d] << 29);
            EXPECT_EQ(wide[d][0], std::uint64_t{eighths[n][d]} << 61);
        }
    }
}

TEST(Sobol, PutsOnePointInEachCellOfEveryDimension) {
    const auto directions = wd::sobol_directions<std::uint32_t>(wd::sobol_max_dimensions);
    for (std::size_t d = 0; d < wd::sobol_max_dimensions; ++d) {
        wd::sobol32 points(&directions[32 * d], 256 * d);
        std::vector<bool> filled(256);
        for (int i = 0; i < 256; ++i) filled[points() >> 24] = true;
        ASSERT_EQ(filled, std::vector<bool>(256, true)) << "dimension " << d;
    }
}

TEST(Sobol, CountsPast32Bits) {
    EXPECT_EQ(points_from<std::uint64_t>(1ULL << 32, 1)[0][0], 0x180000000U);
    EXPECT_EQ(points_from<std::uint64_t>(0xffffffff, 1)[0][1], 0x180000000U);
}

TEST(Sobol, RestartsAtTheEndOfItsPeriod) {
    for (const auto& pair : points_from<std::uint32_t>(0xffffffff, 50)) EXPECT_EQ(pair[1], 0U);
    for (const auto& pair : points_from<std::uint64_t>(~0ULL, 50)) EXPECT_EQ(pair[1], 0U);
    EXPECT_EQ(points_from<std::uint32_t>((5ULL << 32) + 77, 50),
              points_from<std::uint32_t>(77, 50));
}

TEST(Sobol, StateDoesNotLoadIntoAnEngineWithNoDirections) {
    const auto directions = wd::sobol_directions<std::uint32_t>(1);
    std::stringstream text;
    text << wd::sobol32(directions.data(), 5);
    wd::sobol32 engine{};
    EXPECT_TRUE((text >> engine).fail());
    EXPECT_EQ(engine.index(), 0);
}

TEST(Sobol, RefusesDimensionsThatItLacks) {
    EXPECT_TRUE(wd::sobol_directions<std::uint32_t>(0).empty());
    EXPECT_THROW(wd::sobol_directions<std::uint32_t>(21202), std::invalid_argument);
    EXPECT_THROW(wd::sobol_directions<std::uint64_t>(~std::size_t{0}), std::invalid_argument);
}

}  // namespace
}  // namespace support
